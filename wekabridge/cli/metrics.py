"""The ``metrics`` command."""

import click

from wekabridge.cli.common_options import create_format_option
from wekabridge.cli.data_options import encoding_option, header_option, na_values_option, separator_option
from wekabridge.cli.output import print_notes, print_report, print_text
from wekabridge.io.csv_options import CsvOptions


@click.command("metrics")
@click.argument("file")
@click.option("--actual", metavar="COLUMN", help="The column of actual labels.  [default: detected]")
@click.option("--predicted", metavar="COLUMN", help="The column of predicted labels.  [default: detected]")
@create_format_option("table", "json", "csv")
@header_option
@separator_option
@encoding_option
@na_values_option
def run_metrics_command(
    file: str,
    actual: str | None,
    predicted: str | None,
    output_format: str,
    header: bool | None,
    sep: str | None,
    encoding: str | None,
    na_values: tuple[str, ...],
) -> None:
    """Compute precision, recall and F1 from saved predictions, without Java.

    FILE is a CSV file of actual and predicted labels, or the predictions that Weka prints as plain text or CSV.
    The metrics are shown in both Weka's and scikit-learn's conventions.

    \b
    Example:
      wekabridge metrics arff_data/predictions.csv
    """
    from wekabridge.evaluation import prediction_report
    from wekabridge.io.prediction_files import read_predictions
    from wekabridge.rendering.records import render_csv, render_json

    pairs = read_predictions(
        file, actual, predicted, CsvOptions(header, sep, encoding=encoding, na_values=na_values or None)
    )
    document = prediction_report.build_document(pairs)
    if output_format == "json":
        print_text(render_json(document))
    elif output_format == "csv":
        print_text(render_csv(prediction_report.build_records(document)))
    else:
        print_report(prediction_report.build_report(document))
    print_notes(pairs.notes)
