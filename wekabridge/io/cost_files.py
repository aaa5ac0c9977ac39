"""The readers of cost matrices."""

import math

from wekabridge import files
from wekabridge.errors import DataError
from wekabridge.io.csv_options import CsvOptions
from wekabridge.messages import quote_value


def _parse_cost(text: str, path: files.PathLike) -> float:
    try:
        cost = float(text.replace(",", ".").replace("\u2212", "-"))
    except ValueError:
        cost = math.nan
    if not math.isfinite(cost):
        raise DataError(f"{path} has {quote_value(text)} instead of a cost. Each cost must be a number.")
    return cost


def read_weka_costs(path: files.PathLike) -> tuple[tuple[float, ...], ...]:
    """Read Weka's .cost format: comments, the numbers of rows and columns, and a line for each actual class."""
    lines = [line.split() for line in files.read_text(path, None).splitlines() if not line.lstrip().startswith("%")]
    size, *rows = [tuple(_parse_cost(text, path) for text in line) for line in lines if line] or [()]
    if size != (len(rows), len(rows)) or any(len(row) != len(rows) for row in rows):
        raise DataError(f"{path} must have the numbers of rows and columns, and then a square matrix of that size.")
    return tuple(rows)


def read_labelled_costs(path: files.PathLike) -> dict[tuple[str, str], float]:
    """Read delimited text with the actual classes in its first column, and the predicted classes in its header."""
    from wekabridge.io.csv_table import parse_table  # imports pyarrow

    table = parse_table(
        files.read_text(path, None, newline=""), str(path), CsvOptions(header=True), keeps_row_index=True
    )
    actual_labels, *columns = ([cell.strip() for cell in column.to_pylist()] for column in table.columns)
    if not columns or not actual_labels or len(set(actual_labels)) < len(actual_labels):
        raise DataError(f"{path} must have a row for each actual class, and a column for each predicted class.")
    return {
        (actual, predicted): _parse_cost(text, path)
        for predicted, column in zip(table.names[1:], columns, strict=True)
        for actual, text in zip(actual_labels, column, strict=True)
        if text
    }
