"""The ``predict`` command."""

import click

from wekabridge.cli import model_options
from wekabridge.cli.common_options import create_format_option
from wekabridge.cli.data_options import DataOptions, data_options
from wekabridge.cli.java_options import JavaOptions, java_options
from wekabridge.cli.output import print_notes
from wekabridge.cli.short_run import are_small_files

_ALL_COLUMNS = "*"


def _select_columns(columns: dict[str, list[object]], selections: tuple[str, ...]) -> dict[str, list[object]]:
    from wekabridge.io.column_types import ColumnToken, find_column_index

    if _ALL_COLUMNS in selections:
        return columns
    names = list(columns)
    tokens = [token for text in selections for token in ([text] if text in names else text.split(","))]
    selected_names = [names[find_column_index(ColumnToken(token), names)] for token in tokens]
    return {name: columns[name] for name in selected_names}


@click.command("predict")
@click.argument("model")
@click.argument("data")
@create_format_option("csv", "json")
@click.option(
    "--keep-columns",
    multiple=True,
    is_flag=False,
    flag_value=_ALL_COLUMNS,
    metavar="[NAMES]",
    help="Copy these comma-separated input columns to the output, or all if none is named.",
)
@model_options.training_data_option
@model_options.prefiltered_option
@data_options
@java_options
def run_predict_command(
    model: str,
    data: str,
    output_format: str,
    keep_columns: tuple[str, ...],
    training_data: str | None,
    prefiltered: bool,
    data_options: DataOptions,
    java_options: JavaOptions,
) -> None:
    """Predict each row with a saved model.

    DATA is a file, or - for standard input. Columns are matched by name, and read with the model's types. The class
    column is optional.

    \b
    Example:
      wekabridge train arff_data/iris.arff -c J48 -o iris.model
      wekabridge predict iris.model arff_data/iris.arff --keep-columns class
    """
    from wekabridge.data.source_columns import read_text_columns
    from wekabridge.rendering.records import stream_csv, stream_json

    java_options.configure_jvm(training_data is None and are_small_files(model, data))
    rows, options = model_options.open_rows(data), data_options.csv_options
    model_state = model_options.load_model_state(model, training_data, rows, data_options)
    input_columns = _select_columns(read_text_columns(rows, options), keep_columns) if keep_columns else {}
    predictions = model_state.predict(rows, options, prefiltered)
    print_notes(predictions.notes)
    stream_blocks = stream_json if output_format == "json" else stream_csv
    for text in stream_blocks(predictions.iter_blocks(input_columns)):
        click.echo(text, nl=False)  # both formats escape control characters
