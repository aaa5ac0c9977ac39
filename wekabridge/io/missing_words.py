"""Words such as NA, which are missing values in some files and labels in others."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from wekabridge.errors import DataError
from wekabridge.io import arrow, literals
from wekabridge.io.arrow import StringArray
from wekabridge.io.type_inference import Column
from wekabridge.schema import Attribute, convert_to_indices

# What R, pandas, SQL and Excel write for a missing value. "None" and "-" are common labels, so they are not here.
AMBIGUOUS_WORDS = frozenset({"NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"})


def replace_declared_values(cells: StringArray, na_values: Sequence[str], decimal: str) -> StringArray:
    """Replace each of `na_values` with "?". A number also matches its other spellings, such as -999.0 for -999."""
    distinct_cells, indices = arrow.encode_strings(cells)
    texts = pc.utf8_trim_whitespace(distinct_cells)
    declared_texts = arrow.create_string_array(na_values)
    is_declared = arrow.convert_to_mask(pc.is_in(texts, value_set=declared_texts))
    declared_numbers = literals.parse_numbers(declared_texts, ".")
    if not np.isnan(declared_numbers).all():
        is_declared |= np.isin(literals.parse_numbers(texts, decimal), declared_numbers)
    if not is_declared.any():
        return cells
    replaced_cells = np.where(is_declared, "?", np.array(distinct_cells.to_pylist(), dtype=object))
    return arrow.create_string_array(replaced_cells[indices].tolist())


def _remove_labels(column: Column, labels: Sequence[str]) -> Column:
    attribute, cells = column
    is_retained = np.array([value not in labels for value in attribute.values])
    new_indices = np.where(is_retained, is_retained.cumsum() - 1, np.nan)
    values = tuple(value for value in attribute.values if value not in labels)
    return replace(attribute, values=values), np.append(new_indices, np.nan)[convert_to_indices(cells)]


def _is_mostly_numeric(attribute: Attribute) -> bool:
    other_values = [value for value in attribute.values if value not in AMBIGUOUS_WORDS]
    return 2 * literals.count_numbers(other_values) > len(other_values)


def _list_ambiguous_labels(attribute: Attribute) -> list[str]:
    return [value for value in attribute.values if value in AMBIGUOUS_WORDS]


def resolve_test_column(column: Column, training_attribute: Attribute | None) -> Column:
    """In test data, an ambiguous word or a missing value is a label only if the training data has that label."""
    if training_attribute is None or training_attribute.kind != "nominal":
        return column
    training_labels = {label.strip(): label for label in training_attribute.values}
    missing_words = [word for word in _list_ambiguous_labels(column[0]) if word not in training_labels]
    attribute, cells = _remove_labels(column, missing_words) if missing_words else column
    # After a comma and a space, Weka's CSVLoader reads a question mark as the label " ?".
    if training_labels.get("?", "?") != "?":
        cells = np.where(np.isnan(cells), len(attribute.values), cells)
        attribute = replace(attribute, values=(*attribute.values, training_labels["?"]))
    return attribute, cells


def resolve_column(
    column: Column, numeric_columns: Sequence[StringArray], locate_row: Callable[[int], str], notes: list[str]
) -> Column:
    """Treat an ambiguous word as missing if it also occurs among numbers. Otherwise, it is an error in labels."""
    attribute, cells = column
    missing_words = []
    for word in _list_ambiguous_labels(attribute):
        is_among_numbers = any(arrow.match_pattern(texts, rf" *\Q{word}\E *").any() for texts in numeric_columns)
        if is_among_numbers or (attribute.kind == "nominal" and _is_mostly_numeric(attribute)):
            missing_words.append(word)
            notes.append(
                f"{word!r} is a missing value in column {attribute.name!r}, as it is among the file's numbers."
            )
        elif attribute.kind == "nominal":
            row_index = int((cells == attribute.values.index(word)).argmax())
            raise DataError(
                f"{locate_row(row_index)}: column {attribute.name!r} has {word!r}, which may be a missing value or a "
                f"label. For a missing value, set na_values={word!r}. For a label, set na_values='?'."
            )
    return _remove_labels(column, missing_words) if missing_words else column
