"""The ``info`` command."""

import click

from wekabridge.cli.common_options import create_format_option
from wekabridge.cli.data_options import DataOptions, data_options
from wekabridge.cli.java_options import JavaOptions, java_options
from wekabridge.cli.output import ExitStatus, print_report, print_text


def _print_model_summary(path: str, output_format: str) -> None:
    from wekabridge.inference.api import get_any_state, load_model
    from wekabridge.inference.summary import build_model_report, summarize_model
    from wekabridge.rendering.records import render_json

    model = get_any_state(load_model(path))
    if output_format == "json":
        print_text(render_json(summarize_model(model)))
    else:
        print_report(build_model_report(model))


@click.command("info")
@click.argument("data")
@click.option("--compare-readers", is_flag=True, help="Check whether liac-arff reads the same cells as Weka.")
@create_format_option("table", "json")
@data_options
@java_options
def run_info_command(
    data: str, compare_readers: bool, output_format: str, data_options: DataOptions, java_options: JavaOptions
) -> int:
    """Show each column's type and statistics, and the class distribution.

    For a .model file, show its scheme, header and filters.

    \b
    Example:
      wekabridge info arff_data/labor.arff --compare-readers
    """
    from wekabridge import files
    from wekabridge.data import summary
    from wekabridge.data.dataset import get_state
    from wekabridge.rendering.records import render_json

    java_options.configure_jvm()
    if files.get_suffix(data) == ".model":
        if compare_readers or data_options.list_specified_flags():
            raise click.UsageError("The options for reading data do not apply to a model.")
        _print_model_summary(data, output_format)
        return ExitStatus.SUCCESS
    dataset = get_state(data_options.load_dataset(data))
    differences = summary.compare_arff_readers(data, data_options.encoding) if compare_readers else None
    if output_format == "json":
        print_text(render_json(summary.summarize_dataset(dataset) | {"reader_differences": differences}))
    else:
        report = summary.build_dataset_report(dataset)
        if differences is not None:
            report.blocks.extend(differences or ["liac-arff reads the same cells as Weka."])
        print_report(report)
    return ExitStatus.MISMATCH if differences else ExitStatus.SUCCESS
