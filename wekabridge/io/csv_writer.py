"""The writer of CSV and TSV files."""

import csv
import re

import numpy as np

from wekabridge import files
from wekabridge.errors import DataError
from wekabridge.io import arrow, cell_formatting, class_codes, literals, missing_words
from wekabridge.io.cell_formatting import CellFormatter
from wekabridge.messages import format_list, quote_value
from wekabridge.predictors.records import MISSING_LITERALS
from wekabridge.schema import Attribute, FloatArray, Table, convert_to_datetimes

# Unquoted, a leading space or apostrophe would be lost, and these characters could be detected as the separator.
_REQUIRES_QUOTES = re.compile(r"^[ ']|[;|\t]")
_LABEL_SAMPLE_SIZE = 20


def _format_iso_dates(milliseconds: FloatArray) -> list[str]:
    texts = np.datetime_as_string(convert_to_datetimes(milliseconds)).tolist()
    short_texts = [text.removesuffix("000").removesuffix(".000") for text in texts]
    return cell_formatting.mask_missing_values(short_texts, milliseconds)


def _create_formatter(attribute: Attribute) -> CellFormatter:
    if attribute.is_indexed:
        return cell_formatting.create_label_formatter(attribute.values)
    return _format_iso_dates if attribute.kind == "date" else cell_formatting.format_numbers


def _list_used_values(attribute: Attribute, cells: FloatArray) -> list[str]:
    """Return the values that occur, in order of first appearance."""
    return [attribute.values[int(index)] for index in dict.fromkeys(cells[~np.isnan(cells)].tolist())]


def _check_numeric_labels(name: str, labels: list[str]) -> None:
    """Reject labels that would merge, or become missing, because their column would be read as numbers."""
    texts = arrow.create_string_array(labels)
    is_missing_word = literals.find_missing_numbers(texts)
    is_number = literals.find_numbers(texts)
    if not is_number.any() or not (is_number | is_missing_word).all():
        return
    if is_missing_word.any():
        problem = f"{quote_value(labels[int(is_missing_word.argmax())])} would be read back as a missing value"
    elif not literals.find_codes(texts).any() and (equal_labels := class_codes.find_equal_numbers(labels, ".")):
        problem = f"{' and '.join(map(quote_value, equal_labels))} would be read back as the same number"
    else:
        return
    raise DataError(f"CSV cannot store the labels of column {name!r}: {problem}. Save as .arff.")


def _check_round_trip(table: Table) -> list[str]:
    """Reject cells that would read back differently. Return notes on the declarations that are lost."""
    if (table.weights != 1).any():
        raise DataError("CSV cannot store row weights. Save as .arff, or use to_frame(weights='weight').")
    changed_columns = []
    notes = []
    for index, attribute in enumerate(table.attributes):
        if not attribute.is_indexed:
            continue
        is_nominal = attribute.kind == "nominal"
        used_values = _list_used_values(attribute, table.get_column(index))
        for value in used_values:
            if value.strip() in MISSING_LITERALS or (is_nominal and value != value.strip()):
                raise DataError(
                    f"Column {attribute.name!r} has {quote_value(value)}, which CSV cannot store. Save as .arff."
                )
        if is_nominal:
            _check_numeric_labels(attribute.name, used_values)
            if words := sorted(missing_words.AMBIGUOUS_WORDS.intersection(used_values)):
                notes.append(f"Column {attribute.name!r} has the label {words[0]!r}. Load the file with na_values='?'.")
        has_numeric_labels = literals.count_numbers(used_values[:_LABEL_SAMPLE_SIZE]) > 0
        if is_nominal and (tuple(used_values) != attribute.values or has_numeric_labels):
            changed_columns.append(attribute.name)
    if changed_columns:
        notes.append(
            f"CSV stores every cell, but not the declared labels and their order ({format_list(changed_columns)}), "
            "which can change Weka's results. ARFF stores them."
        )
    if "weka.filters." in table.relation:
        notes.append("CSV does not record the data's filters, so their leakage cannot be detected later. ARFF does.")
    return notes


def write_csv(table: Table, path: files.PathLike, separator: str) -> list[str]:
    """Write `table`, and return notes on the declarations that the format loses."""
    notes = _check_round_trip(table)
    texts = (text for attribute in table.attributes for text in (attribute.name, *attribute.values))
    requires_quotes = any(map(_REQUIRES_QUOTES.search, texts))
    formatters = [_create_formatter(attribute) for attribute in table.attributes]
    with files.write_text_atomically(path) as file:
        writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL if requires_quotes else csv.QUOTE_MINIMAL)
        writer.writerow(table.names)
        writer.writerows(cell_formatting.iter_formatted_rows(table, formatters))
    return notes
