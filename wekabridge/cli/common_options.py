"""Single options that several commands share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from wekabridge.cli.option_groups import Decorator

if TYPE_CHECKING:
    from wekabridge.learners.base import Learner

classifier_option = click.option(
    "-c",
    "--classifier",
    "classifiers",
    multiple=True,
    metavar="LINE",
    help="A Weka classifier with its options, or text-words or text-chars.",
)
filter_option = click.option(
    "--filter", "filters", multiple=True, metavar="FILTER", help="A Weka filter, fitted to the training rows only."
)
average_option = click.option(
    "--average",
    type=click.Choice(["weighted", "macro", "micro"]),
    default="weighted",
    show_default=True,
    help="The average over classes.",
)
positive_option = click.option("--positive", metavar="LABEL", help="Score this class instead of an average.")
metrics_option = click.option(
    "--metrics",
    multiple=True,
    metavar="NAMES",
    callback=lambda context, parameter, values: tuple(" ".join(values).replace(",", " ").split()),
    help="The metrics, as in sensitivity,specificity,roc_auc.",
)
confidence_option = click.option(
    "--confidence-level", type=float, metavar="LEVEL", help="Add confidence intervals, as in 0.95."
)
undefined_option = click.option(
    "--undefined",
    type=click.Choice(["nan", "skip", "zero"]),
    default="nan",
    show_default=True,
    help="The treatment of a fold's 0/0 in the mean.",
)
test_option = click.option("--test", metavar="FILE", help="A supplied test set, instead of a split.")
groups_option = click.option("--groups", metavar="COLUMN", help="Keep the rows of each group in one fold.")
leakage_option = click.option(
    "--allow-leakage",
    is_flag=True,
    help="Split after a filter that has used all labels or added rows, as the Explorer does.",
)
jobs_option = click.option("--jobs", type=int, help="The number of parallel folds.  [default: one per core]")
plot_option = click.option("--plot", "plot_path", metavar="FILE", help="Write a chart: .png, .svg or .pdf.")
html_option = click.option("--html", "html_path", metavar="FILE", help="Write a self-contained HTML report.")


def select_single_value(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> str | None:
    """Reject a repeated option, of which click would keep the last value. The option must have ``multiple=True``."""
    if len(values) > 1:
        raise click.BadParameter("This command accepts one. Run it again for each other.")
    return values[0] if values else None


def create_format_option(*formats: str) -> Decorator:
    """Return a --format option whose default is the first of `formats`."""
    return click.option("--format", "output_format", type=click.Choice(formats), default=formats[0], show_default=True)


def check_output_paths(
    paths: Sequence[str | None], input_paths: Sequence[str | None], learners: Sequence["Learner"] = ()
) -> None:
    """Before any work starts, reject outputs that would overwrite an input, or a file that a learner's options name."""
    from wekabridge import files
    from wekabridge.weka.options import list_option_files

    if any(paths):
        option_paths = [path for learner in learners for path in list_option_files(learner.command)]
        files.check_output_paths(paths, [*input_paths, *option_paths])


def create_learners(classifiers: Sequence[str], filters: Sequence[str]) -> list["Learner"]:
    """Convert the values of --classifier and --filter."""
    from wekabridge.learners.conversion import convert_to_learner
    from wekabridge.learners.weka_learner import WekaLearner
    from wekabridge.text.commands import TEXT_CLASSIFIER_UNITS, naive_bayes

    if not classifiers:
        raise click.UsageError("Specify a classifier, as in -c J48. 'wekabridge classifiers' lists them.")
    learners = []
    for command in classifiers:
        if command in TEXT_CLASSIFIER_UNITS:
            scheme = WekaLearner.from_command(naive_bayes(TEXT_CLASSIFIER_UNITS[command])).scheme
            learners.append(convert_to_learner(WekaLearner(scheme, command), filters))
        else:
            learners.append(convert_to_learner(command, filters))
    return learners
