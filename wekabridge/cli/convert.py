"""The ``convert`` command."""

import click

from wekabridge.cli.common_options import check_output_paths
from wekabridge.cli.data_options import DataOptions, data_options
from wekabridge.cli.java_options import JavaOptions, java_options


@click.command("convert")
@click.argument("data")
@click.argument("output")
@data_options
@java_options
def run_convert_command(data: str, output: str, data_options: DataOptions, java_options: JavaOptions) -> None:
    """Convert data to .arff, .csv, .tsv, .xrff, .json, .libsvm or C4.5's .names, with full precision.

    \b
    Example:
      wekabridge convert arff_data/iris.arff iris.csv
    """
    check_output_paths([output], [data])
    java_options.configure_jvm()
    data_options.load_dataset(data).save(output)
