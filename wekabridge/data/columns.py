"""Operations that select, replace or convert the columns of a Table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from wekabridge.errors import DataError
from wekabridge.io import type_inference
from wekabridge.io.column_types import ColumnSpec, ColumnTypes
from wekabridge.io.type_inference import Column
from wekabridge.schema import Attribute, FloatArray, Table, decode_cells


def select_columns(table: Table, indices: Sequence[int]) -> Table:
    """Return a copy of these columns, in this order."""
    attributes = tuple(table.attributes[index] for index in indices)
    return replace(table, attributes=attributes, cells=table.cells[:, list(indices)])


def _replace_sparse_cells(table: Table, new_cells: Mapping[int, FloatArray]) -> object:
    from scipy.sparse import csr_array

    entries = table.cells.tocoo()
    is_retained = ~np.isin(entries.col, list(new_cells))
    values, rows, columns = [entries.data[is_retained]], [entries.row[is_retained]], [entries.col[is_retained]]
    for column_index, cells in new_cells.items():
        row_indices = np.flatnonzero(cells)
        values.append(cells[row_indices])
        rows.append(row_indices)
        columns.append(np.full(len(row_indices), column_index))
    coordinates = (np.concatenate(rows), np.concatenate(columns))
    return csr_array((np.concatenate(values), coordinates), shape=table.cells.shape)


def replace_columns(
    table: Table, indices: Sequence[int], attributes: Sequence[Attribute], new_cells: Mapping[int, FloatArray]
) -> Table:
    """Select columns, give them `attributes`, and replace the cells at the output indices in `new_cells`."""
    output = replace(select_columns(table, indices), attributes=tuple(attributes))
    if output.is_sparse:
        return replace(output, cells=_replace_sparse_cells(output, new_cells))
    for column_index, cells in new_cells.items():
        output.cells[:, column_index] = cells
    return output


def _parse_labels_as_numbers(attribute: Attribute, cells: FloatArray, spec: ColumnSpec) -> Column:
    from wekabridge.io import arrow, text_columns

    texts = arrow.create_string_array(decode_cells(cells, attribute.values, "?").tolist())
    return text_columns.parse_column(spec, texts, text_columns.NumberFormat(), lambda index: f"Row {index + 1}")


def _convert_column(attribute: Attribute, cells: FloatArray, spec: ColumnSpec) -> Column:
    if attribute.kind == "date" and spec.kind != "numeric":
        raise DataError(f"Column {spec.name!r} has dates. Convert it in a DataFrame, or list it in numeric=.")
    if not attribute.is_indexed:
        return type_inference.convert_numbers(spec, cells)
    if spec.kind == "numeric":
        return _parse_labels_as_numbers(attribute, cells, spec)
    return replace(attribute, kind=spec.kind or attribute.kind, dtype=None), cells


def convert_types(table: Table, column_types: ColumnTypes) -> Table:
    """Convert the columns whose declared type `column_types` overrides."""
    attributes = list(table.attributes)
    new_cells = {}
    for index, spec in enumerate(column_types.create_specs(table.names, [])):
        if spec.kind not in (None, attributes[index].kind):
            attributes[index], new_cells[index] = _convert_column(attributes[index], table.get_column(index), spec)
    return replace_columns(table, range(len(attributes)), attributes, new_cells)
