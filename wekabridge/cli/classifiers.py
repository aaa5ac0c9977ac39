"""The ``classifiers`` command."""

from collections.abc import Callable

import click

from wekabridge.cli.java_options import JavaOptions, java_options
from wekabridge.cli.output import print_text

_FAMILY_FLAGS = ("filters", "clusterers", "associators", "evaluators", "searches")


def _add_family_options(function: Callable[..., None]) -> Callable[..., None]:
    for name in reversed(_FAMILY_FLAGS):
        function = click.option(f"--{name}", is_flag=True, help=f"Show {name} instead of classifiers.")(function)
    return function


@click.command("classifiers")
@click.argument("name", required=False)
@_add_family_options
@java_options
def run_classifiers_command(name: str | None, java_options: JavaOptions, **family_flags: bool) -> None:
    """List Weka's classifiers or other schemes, or show the options (hyperparameters) of one.

    \b
    Examples:
      wekabridge classifiers J48
      wekabridge classifiers --clusterers
    """
    from wekabridge.text.commands import TEXT_CLASSIFIER_UNITS, naive_bayes
    from wekabridge.weka import class_lookup, introspection

    families = [getattr(class_lookup, flag.upper()) for flag, is_set in family_flags.items() if is_set]
    java_options.configure_jvm()
    if name is None:
        for family in families or [class_lookup.CLASSIFIERS]:
            print_text("\n".join(class_lookup.list_installed_classes(family)))
    elif name in TEXT_CLASSIFIER_UNITS:
        print_text(naive_bayes(TEXT_CLASSIFIER_UNITS[name]))
    else:
        for family in families or [class_lookup.find_family(name) or class_lookup.CLASSIFIERS]:
            print_text(introspection.format_help(name, family))
