"""The reader of actual and predicted labels, from a CSV file or from the predictions that Weka prints."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from typing import TypeAlias

from wekabridge import files, validation
from wekabridge.errors import DataError
from wekabridge.io import missing_words
from wekabridge.io.csv_options import CsvOptions
from wekabridge.io.csv_table import CsvTable, parse_table
from wekabridge.io.type_inference import describe_similar_labels
from wekabridge.messages import format_list, quote_value
from wekabridge.predictors.records import MISSING_LITERALS

LabelColumn: TypeAlias = list[str | None]

_ACTUAL_NAMES = ("actual", "true", "truth", "y_true", "gold", "label", "class", "target", "observed", "expected")
_PREDICTED_NAMES = ("predicted", "prediction", "pred", "y_pred", "guess")
_WEKA_HEADER = re.compile(r"^[ \t]*+inst#[ ,\t]++actual[ ,\t]++predicted\b.*\n", re.MULTILINE)
# The row number, the actual and the predicted class, an optional error mark, and the probabilities.
_PLAIN_TEXT_ROW = re.compile(r" *+\d++ ++(\?|\d++:.*?) ++(\?|\d++:.*?)(?: ++\+)? ++(?:\?|[*\d][-*\d.,E]*+)(?: .*+)?")
_WEKA_CLASS = re.compile(r"\?$|\d+:")
_MAX_PLAIN_TEXT_ROW_LENGTH = 400
_INTEGRAL_FLOAT = re.compile(r"^(-?\d+)[.,]0+$")
_FRACTION = re.compile(r"-?\d*[.,]\d+")


@dataclass(frozen=True)
class LabelPairs:
    """The labels of each row, with None for a missing one, and notes on the assumptions of the reader."""

    actual: LabelColumn
    predicted: LabelColumn
    notes: list[str]


def _split_weka_row(line: str, separator: str | None) -> list[str]:
    """Return the actual and the predicted class as "number:name", or [] if `line` is not a prediction."""
    if separator is None:
        match = _PLAIN_TEXT_ROW.fullmatch(line[:_MAX_PLAIN_TEXT_ROW_LENGTH])
        return list(match.groups()) if match else []
    try:
        return next(csv.reader([line], delimiter=separator, quotechar="'", escapechar="\\"))[1:3]
    except csv.Error:
        return []


def _read_weka_cells(text: str, header: re.Match[str], path: files.PathLike) -> list[str]:
    """Return the actual and the predicted class of each row, alternating."""
    separator = next((character for character in ",\t" if f"inst#{character}actual" in header[0]), None)
    first_line_number = text.count("\n", 0, header.end()) + 1
    cells = []
    for line_number, line in enumerate(text[header.end() :].split("\n"), start=first_line_number):
        if line.lstrip().startswith("==="):
            break
        if not line.strip():
            continue
        row_cells = _split_weka_row(line.rstrip(), separator)
        if len(row_cells) != 2 or not all(map(_WEKA_CLASS.match, row_cells)):
            raise DataError(
                f"{path}, line {line_number}: {quote_value(line.strip())} is not a class prediction. The file must "
                "have Weka's complete predictions, for a nominal target."
            )
        cells += row_cells
    return cells


def _decode_weka_classes(cells: list[str]) -> LabelColumn:
    """Weka truncates long names, so a class is identified by its number. Names that collide keep the number."""
    class_numbers: LabelColumn = []
    names_by_number = {}
    for cell in cells:
        number, _, name = cell.partition(":")
        is_missing = "?" in (number, name.strip())
        class_numbers.append(None if is_missing else number)
        if not is_missing:
            names_by_number[number] = name.strip()
    name_counts = Counter(names_by_number.values())
    labels = {
        number: name if name_counts[name] == 1 else f"{number}:{name}" for number, name in names_by_number.items()
    }
    return [None if number is None else labels[number] for number in class_numbers]


def _read_weka_output(text: str, headers: list[re.Match[str]], path: files.PathLike) -> LabelPairs:
    labels = _decode_weka_classes(_read_weka_cells(text, headers[-1], path))
    notes = [f"The file has {len(headers)} lists of predictions; the last is scored."] if len(headers) > 1 else []
    return LabelPairs(labels[::2], labels[1::2], notes)


def _find_column(names: list[str], requested_name: str | None, default_names: tuple[str, ...]) -> int | None:
    if requested_name is not None:
        if requested_name not in names:
            raise DataError(f"There is no column {quote_value(requested_name)}. The columns are: {format_list(names)}.")
        return names.index(requested_name)
    normalized_names = [re.sub(r"[ _-](label|class)$", "", name.lower()) for name in names]
    return next((normalized_names.index(name) for name in default_names if name in normalized_names), None)


def _select_columns(
    names: list[str], actual: str | None, predicted: str | None, path: files.PathLike, notes: list[str]
) -> tuple[int, int]:
    actual_index = _find_column(names, actual, _ACTUAL_NAMES)
    predicted_index = _find_column(names, predicted, _PREDICTED_NAMES)
    if len(names) == 2 and None in (actual_index, predicted_index):
        is_reversed = actual_index == 1 or predicted_index == 0
        actual_index, predicted_index = (1, 0) if is_reversed else (0, 1)
        notes.append(
            f"Column {names[actual_index]!r} is read as the actual class, and {names[predicted_index]!r} as the "
            "predicted class."
        )
    if actual_index is None or predicted_index is None or actual_index == predicted_index:
        raise DataError(
            f"The columns to score in {path} are ambiguous: {format_list(names)}. Select them with actual= and "
            "predicted=."
        )
    return actual_index, predicted_index


def _normalize_labels(cells: list[str], na_values: tuple[str, ...]) -> LabelColumn:
    """Programs write an integer label as 1 or as 1.0."""
    labels_by_cell: dict[str, str | None] = {}
    for cell in set(cells):
        label = _INTEGRAL_FLOAT.sub(r"\1", cell.strip())
        labels_by_cell[cell] = None if label in (*MISSING_LITERALS, *na_values) else label
    return [labels_by_cell[cell] for cell in cells]


def _read_table(
    table: CsvTable, actual: str | None, predicted: str | None, options: CsvOptions, path: files.PathLike
) -> LabelPairs:
    notes = table.notes.copy()
    actual_index, predicted_index = _select_columns(table.names, actual, predicted, path, notes)
    actual_labels = _normalize_labels(table.columns[actual_index].to_pylist(), options.na_values or ())
    predicted_labels = _normalize_labels(table.columns[predicted_index].to_pylist(), options.na_values or ())
    distinct_labels = {label for label in (*actual_labels, *predicted_labels) if label is not None}
    ambiguous_words = sorted(distinct_labels & missing_words.AMBIGUOUS_WORDS)
    if ambiguous_words and options.na_values is None and not table.has_r_missing_values:
        raise DataError(
            f"{path} has {ambiguous_words[0]!r}, which may be a missing value or a label. For a missing value, set "
            f"na_values={ambiguous_words[0]!r}. For a label, set na_values='?'."
        )
    predicted_name = table.names[predicted_index]
    if options.header is None and {table.names[actual_index], predicted_name} <= distinct_labels:
        raise DataError(f"The first row of {path} looks like labels. Set header=False or header=True.")
    fraction_count = sum(bool(_FRACTION.fullmatch(label)) for label in distinct_labels)
    if fraction_count > max(5, len(distinct_labels) / 2):
        raise DataError(f"{path} has numbers or probabilities instead of classes. Select the labels with predicted=.")
    validation.check_class_count(predicted_name, len(distinct_labels), len(actual_labels))
    notes += describe_similar_labels(predicted_name, sorted(distinct_labels))
    return LabelPairs(actual_labels, predicted_labels, notes)


def read_predictions(
    path: files.PathLike, actual: str | None, predicted: str | None, options: CsvOptions
) -> LabelPairs:
    """Read a file of predictions. `actual` and `predicted` name the columns of a CSV file, or are detected."""
    text = files.read_text(path, options.encoding)
    if weka_headers := list(_WEKA_HEADER.finditer(text)):
        options.check_unused("Weka's output", "encoding")
        if actual or predicted:
            raise DataError("actual= and predicted= do not apply to Weka's output, whose columns are fixed. Omit them.")
        pairs = _read_weka_output(text, weka_headers, path)
    else:
        pairs = _read_table(parse_table(text, str(path), options), actual, predicted, options, path)
    missing_count = pairs.actual.count(None)
    if missing_count == len(pairs.actual):
        raise DataError(f"{path} has no row with an actual class, so it cannot be scored.")
    if missing_count:
        pairs.notes.append(f"Rows without an actual class are excluded: {missing_count:,}.")
    return pairs
