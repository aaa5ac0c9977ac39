"""The ``associate`` command."""

import click

from wekabridge.cli.common_options import select_single_value
from wekabridge.cli.data_options import DataOptions, data_options
from wekabridge.cli.java_options import JavaOptions, java_options
from wekabridge.cli.tab_output import TabOutput, output_options


@click.command("associate")
@click.argument("data")
@click.option(
    "-c",
    "--associator",
    default=["Apriori"],
    show_default=True,
    multiple=True,
    callback=select_single_value,
    metavar="LINE",
    help="A Weka associator with its options.",
)
@output_options
@data_options
@java_options
def run_associate_command(
    data: str, associator: str, output: TabOutput, data_options: DataOptions, java_options: JavaOptions
) -> None:
    """Find association rules, as the Explorer's Associate tab does.

    \b
    Example:
      wekabridge associate arff_data/weather.nominal.arff -c "Apriori -N 5"
    """
    from wekabridge.association.api import mine_rules
    from wekabridge.tabs.result import get_view

    output.check_paths([data])
    java_options.configure_jvm()
    output.write_outputs(get_view(mine_rules(associator, data_options.load_unlabelled_dataset(data))))
