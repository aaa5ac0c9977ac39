"""Matching of rows to a header: columns by name, and labels by text."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

import numpy as np

from wekabridge.data import label_matching
from wekabridge.data.columns import convert_types, replace_columns
from wekabridge.data.state import DatasetState
from wekabridge.errors import DataError, MissingTargetError
from wekabridge.io.column_types import ColumnTypes
from wekabridge.messages import format_list, format_suggestion, quote_value
from wekabridge.name_matching import match_names
from wekabridge.schema import Attribute, FloatArray, Header


def _check_column_exists(
    data: DatasetState, names: Collection[str], name: str, error_type: type[DataError] = DataError
) -> None:
    if name not in names:
        raise error_type(
            f"{data.origin.path or 'The test data'} is missing the column {quote_value(name)}, which the training "
            f"data has.{format_suggestion(name, data.names)} Its columns are: {format_list(data.names)}."
        )


def _check_column_type(expected: Attribute, actual: Attribute, cells: FloatArray) -> None:
    actual_kind = actual.kind
    is_compatible = expected.kind == actual.kind or (expected.is_indexed and actual.is_indexed)
    if (
        is_compatible
        and expected.kind == "nominal"
        and label_matching.has_label_type_mismatch(actual.values, expected.values)
    ):
        actual_kind, is_compatible = "numeric", False
    if not is_compatible and not np.isnan(cells).all():
        raise DataError(
            f"Column {expected.name!r} is {expected.kind} in the training data, but {actual_kind} here. It must have "
            "the same type in both."
        )


def match_columns(data: DatasetState, header: Header, blank_names: Collection[str], notes: list[str]) -> DatasetState:
    """Return `data` with `header`. The columns `blank_names` need not exist, and get missing values."""
    origin = replace(data.origin, column_labels=None, notes=())
    if header.target_index is None and data.attributes == header.attributes and set(blank_names).isdisjoint(data.names):
        return data.replace_target(None).replace_origin(origin)  # keeps any copy in Java
    table = data.table
    indices_by_name = {name: index for index, name in enumerate(table.names)}
    source_indices = []
    attributes = list(header.attributes)
    new_cells = {}
    for index, expected in enumerate(header.attributes):
        if expected.name in blank_names:
            source_indices.append(0)
            new_cells[index] = np.full(len(data), np.nan)
            continue
        _check_column_exists(data, indices_by_name, expected.name)
        source_indices.append(indices_by_name[expected.name])
        actual = table.attributes[source_indices[-1]]
        if actual == expected:
            continue
        cells = table.get_column(source_indices[-1])
        _check_column_type(expected, actual, cells)
        if expected.kind == "string":
            attributes[index] = replace(expected, values=actual.values, original_values=())
        elif expected.kind == "nominal":
            new_cells[index] = label_matching.recode_labels(cells, actual.values, expected.values)
            if unknown_labels := label_matching.list_unmatched_labels(cells, actual.values, new_cells[index]):
                notes.append(
                    f"Column {expected.name!r} has values that are not in the training data, which count as "
                    f"missing: {format_list(map(quote_value, unknown_labels))}."
                )
    matched_table = replace_columns(table, source_indices, attributes, new_cells)
    return DatasetState(matched_table, header.target_index, origin)


def convert_to_header_types(data: DatasetState, header: Header) -> DatasetState:
    """Repeat on a filter's output the type conversions that `wb.load` made on its output for the training rows."""
    kinds = {attribute.name: attribute.kind for attribute in header.attributes}
    changed_names = [
        attribute.name for attribute in data.attributes if kinds.get(attribute.name) not in (None, attribute.kind)
    ]
    if not changed_names:
        return data
    nominal, numeric, text = (
        [name for name in changed_names if kinds[name] == kind] for kind in ("nominal", "numeric", "string")
    )
    table = convert_types(data.table, ColumnTypes(False, nominal, numeric, text))
    return DatasetState(table, data.target_index, data.origin)


def match_target(data: DatasetState, expected: Attribute, notes: list[str]) -> tuple[Attribute, FloatArray]:
    """Return the training target with any new labels appended, and the actual target of each row."""
    _check_column_exists(data, data.names, expected.name, MissingTargetError)
    column_index = data.names.index(expected.name)
    actual, cells = data.attributes[column_index], data.table.get_column(column_index)
    _check_column_type(expected, actual, cells)
    if expected.kind != "nominal":
        return expected, cells
    recoded_cells = label_matching.recode_labels(cells, actual.values, expected.values)
    unknown_labels = label_matching.list_unmatched_labels(cells, actual.values, recoded_cells)
    if not unknown_labels:
        return expected, recoded_cells
    notes.append(
        "Classes that are not in the training data count as misclassified: "
        f"{format_list(map(quote_value, unknown_labels))}."
    )
    target = Attribute(expected.name, "nominal", (*expected.values, *unknown_labels))
    return target, label_matching.recode_labels(cells, actual.values, target.values)


def adapt_declarations(data: DatasetState, header: Header) -> DatasetState:
    """Give declared test data the training data's names, and its types for integer codes, as a CSV file would get."""
    names = match_names(data.names, header.names)
    if names != data.names:
        attributes = tuple(replace(item, name=name) for item, name in zip(data.attributes, names, strict=True))
        data = DatasetState(replace(data.table, attributes=attributes), data.target_index, data.origin)
    kinds = {attribute.name: attribute.kind for attribute in header.attributes}
    code_names = [item.name for item in data.attributes if (item.kind, kinds.get(item.name)) == ("numeric", "nominal")]
    number_names = [item.name for item in data.attributes if item.is_indexed and kinds.get(item.name) == "numeric"]
    if not code_names and not number_names:
        return data
    with suppress(DataError):  # `match_columns` then reports the different types
        table = convert_types(data.table, ColumnTypes(False, code_names, number_names))
        return DatasetState(table, data.target_index, data.origin)
    return data
