"""The ``select`` command."""

import click

from wekabridge.cli import common_options
from wekabridge.cli.common_options import select_single_value
from wekabridge.cli.data_options import DataOptions, data_options
from wekabridge.cli.java_options import JavaOptions, java_options
from wekabridge.cli.short_run import is_short_run
from wekabridge.cli.split_options import SplitOptions
from wekabridge.cli.tab_output import TabOutput, output_options


@click.command("select")
@click.argument("data")
@click.option(
    "-c",
    "-e",
    "--evaluator",
    default=["CfsSubsetEval"],
    show_default=True,
    multiple=True,
    callback=select_single_value,
    metavar="LINE",
    help="A Weka evaluator.",
)
@click.option("-s", "--search", metavar="LINE", help="The search method.  [default: Ranker, or BestFirst for subsets]")
@click.option("--folds", type=int, help="Cross-validate the selection, instead of searching all rows.")
@click.option("--seed", type=int, help="The random seed of the folds.  [default: 1]")
@common_options.jobs_option
@output_options
@data_options
@java_options
def run_select_command(
    data: str,
    evaluator: str,
    search: str | None,
    folds: int | None,
    seed: int | None,
    jobs: int | None,
    output: TabOutput,
    data_options: DataOptions,
    java_options: JavaOptions,
) -> None:
    """Rank or select features, as the Explorer's Select attributes tab does.

    \b
    Example:
      wekabridge select arff_data/iris.arff -c InfoGainAttributeEval --folds 10
    """
    from wekabridge.attribute_selection.api import select_attributes
    from wekabridge.splits.seeded import Stratified
    from wekabridge.tabs.result import get_view

    if folds is None and (seed is not None or jobs is not None):
        raise click.UsageError("--seed and --jobs require --folds.")
    splitter = None if folds is None else Stratified(folds, 1 if seed is None else seed)
    output.check_paths([data])
    java_options.configure_jvm(is_short_run([data], [evaluator], (), SplitOptions(folds=folds)))
    selection = select_attributes(evaluator, data_options.load_dataset(data), search, splitter, n_jobs=jobs)
    output.write_outputs(get_view(selection))
