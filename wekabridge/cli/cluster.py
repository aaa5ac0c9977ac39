"""The ``cluster`` command."""

import click

from wekabridge.cli import model_options
from wekabridge.cli.common_options import select_single_value
from wekabridge.cli.data_options import DataOptions, data_options
from wekabridge.cli.java_options import JavaOptions, java_options
from wekabridge.cli.short_run import is_short_run
from wekabridge.cli.split_options import SplitOptions
from wekabridge.cli.tab_output import TabOutput, output_options


@click.command("cluster")
@click.argument("data")
@click.option(
    "-c",
    "--clusterer",
    required=True,
    multiple=True,
    callback=select_single_value,
    metavar="LINE",
    help="A Weka clusterer with its options.",
)
@click.option("--ignore", multiple=True, metavar="COLUMN", help="Do not cluster this column.")
@click.option("--percent", "--train-percent", type=int, help="Train on this percentage, and evaluate the other rows.")
@click.option("--test", metavar="FILE", help="Evaluate these rows.")
@model_options.prefiltered_option
@click.option(
    "--classes/--no-classes",
    default=None,
    help="Compare the clusters with the class, instead of clustering it.  [default: if --target is set]",
)
@click.option("-o", "--output", "--model", "model_path", metavar="FILE", help="Save the clusterer as a .model file.")
@output_options
@data_options
@java_options
def run_cluster_command(
    data: str,
    clusterer: str,
    ignore: tuple[str, ...],
    percent: int | None,
    test: str | None,
    prefiltered: bool,
    classes: bool | None,
    model_path: str | None,
    output: TabOutput,
    data_options: DataOptions,
    java_options: JavaOptions,
) -> None:
    """Cluster rows, as the Explorer's Cluster tab does.

    Every column is clustered, except for ID columns, --ignore and --target. --format csv gives each row's cluster.

    \b
    Example:
      wekabridge cluster arff_data/iris.arff -c "SimpleKMeans -N 3" --target class
    """
    from wekabridge.clustering.model import ClusterModel
    from wekabridge.clustering.runner import run_clusterer
    from wekabridge.clustering.task import create_task
    from wekabridge.clustering.view import ClusteringView
    from wekabridge.data.dataset import get_state
    from wekabridge.io.column_types import ColumnToken
    from wekabridge.weka.class_lookup import CLUSTERERS
    from wekabridge.weka.schemes import parse_scheme

    if prefiltered and not test:
        raise click.UsageError("--prefiltered requires --test.")
    output.check_paths([data, test], model_path)
    java_options.configure_jvm(is_short_run([data, test] if test else [data], [clusterer], (), SplitOptions()))
    scheme = parse_scheme(clusterer, CLUSTERERS)
    dataset = get_state(data_options.load_dataset(data) if classes else data_options.load_unlabelled_dataset(data))
    uses_classes = dataset.target_index is not None if classes is None else classes
    target = dataset.target.name if uses_classes else None
    task = create_task(dataset, list(map(ColumnToken, ignore)), target, percent, test, prefiltered)
    run = run_clusterer(scheme, task, progress=None)
    if model_path:
        ClusterModel(run.model).save(model_path)
    output.write_outputs(ClusteringView(run))
