"""The ``export`` command."""

import click

from wekabridge.cli import common_options, model_options
from wekabridge.cli.java_options import JavaOptions, java_options
from wekabridge.cli.output import print_text


@click.command("export")
@click.argument("model")
@click.argument("output", metavar="FILE.py")
@click.option("--data", metavar="FILE", help="Also compare the module with Weka on these rows.")
@model_options.training_data_option
@click.option("--prefiltered", is_flag=True, help="The module's records already have the Preprocess filters.")
@java_options
def run_export_command(
    model: str, output: str, data: str | None, training_data: str | None, prefiltered: bool, java_options: JavaOptions
) -> None:
    """Write a saved model as a Python module that needs neither Java nor any package.

    \b
    Example:
      wekabridge train arff_data/iris.arff -c J48 -o iris.model
      wekabridge export iris.model scorer.py
    """
    from wekabridge.inference.api import load_model
    from wekabridge.inference.model import Model, get_model_state
    from wekabridge.io.csv_options import CsvOptions
    from wekabridge.models.export.exporter import export_model

    java_options.configure_jvm()
    common_options.check_output_paths([output], [model, data, training_data])
    loaded_model = load_model(model, training_data)
    if not isinstance(loaded_model, Model):
        raise click.UsageError(f"{model} has a clusterer, and only a classifier can be exported.")
    summary = export_model(get_model_state(loaded_model), output, data, CsvOptions(), prefiltered)
    print_text(
        f"Wrote {output}. On {summary.row_count:,} rows, it differs from Weka by at most {summary.max_difference:.1g}."
    )
