"""ID columns: their separation from a dataset's features, and their restoration."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from wekabridge.data.columns import replace_columns, select_columns
from wekabridge.data.origin import IdColumn, Origin
from wekabridge.data.state import DatasetState
from wekabridge.schema import Attribute, Table, decode_cells

_blank_column_cache: WeakKeyDictionary[DatasetState, dict[tuple[tuple[int, str], ...], DatasetState]]
_blank_column_cache = WeakKeyDictionary()
_blank_column_cache_lock = Lock()


def separate_columns(
    table: Table, target_index: int | None, origin: Origin, id_indices: Sequence[int], dropped_indices: Collection[int]
) -> DatasetState:
    """Move columns of `table` to the ID columns, and drop others. `origin` must have no ID columns."""
    retained_indices = [index for index in range(len(table.attributes)) if index not in dropped_indices]
    data_indices = [index for index in retained_indices if index not in id_indices]
    labels = origin.column_labels
    id_columns = tuple(
        IdColumn(
            table.attributes[index],
            table.get_column(index).copy(),
            retained_indices.index(index),
            None if labels is None else labels[index],
        )
        for index in sorted(id_indices)
    )
    origin = replace(origin, id_columns=id_columns, column_labels=None if labels is None else labels[data_indices])
    new_target_index = None if target_index is None else data_indices.index(target_index)
    return DatasetState(select_columns(table, data_indices), new_target_index, origin)


def list_all_attributes(data: DatasetState) -> tuple[Attribute, ...]:
    """Return the attributes of `data` with those of its ID columns, in their original order."""
    attributes = list(data.attributes)
    for column in data.origin.id_columns:
        attributes.insert(column.index, column.attribute)
    return tuple(attributes)


def _insert_columns(data: DatasetState, columns: Sequence[IdColumn]) -> DatasetState:
    source_indices: list[int] = list(range(data.column_count))
    attributes = list(data.attributes)
    labels = data.origin.column_labels
    new_cells = {}
    for column in columns:
        index = min(column.index, len(attributes))
        source_indices.insert(index, 0)
        attributes.insert(index, column.attribute)
        new_cells[index] = column.cells
        if labels is not None:
            labels = labels.insert(index, column.attribute.name if column.label is None else column.label)
    table = replace_columns(data.table, source_indices, attributes, new_cells)
    target_index = None if data.target_index is None else table.names.index(data.target.name)
    return DatasetState(table, target_index, replace(data.origin, id_columns=(), column_labels=labels))


def restore_id_columns(data: DatasetState) -> DatasetState:
    """Return `data` with its ID columns as ordinary columns."""
    return _insert_columns(data, data.origin.id_columns) if data.origin.id_columns else data


def select_id_columns(data: DatasetState, names: Collection[str]) -> DatasetState:
    """Return `data` with exactly the columns `names` as its ID columns. Absent names are ignored."""
    id_names = {attribute.name for attribute in list_all_attributes(data) if attribute.name in names}
    if id_names == set(data.origin.id_names):
        return data
    full_data = restore_id_columns(data)
    id_indices = [index for index, name in enumerate(full_data.names) if name in id_names]
    target_index = None if full_data.target_index in id_indices else full_data.target_index
    return separate_columns(full_data.table, target_index, full_data.origin, id_indices, ())


def get_id_positions(data: DatasetState) -> dict[int, str]:
    """Return the name of the ID column at each index."""
    return {column.index: column.attribute.name for column in data.origin.id_columns}


def insert_blank_columns(data: DatasetState, names_by_index: Mapping[int, str]) -> DatasetState:
    """Insert columns of missing values, so that a scheme's column indices count the ID columns, as the user does."""
    if not names_by_index:
        return data
    key = tuple(names_by_index.items())
    with _blank_column_cache_lock:  # every fold needs the same data
        datasets = _blank_column_cache.setdefault(data, {})
        if key not in datasets:
            columns = [IdColumn(Attribute(name), np.full(len(data), np.nan), index) for index, name in key]
            datasets[key] = _insert_columns(data, columns)
        return datasets[key]


def decode_id_values(column: IdColumn) -> NDArray[np.generic]:
    """Return the IDs as integers or as objects, with None for a missing one."""
    if column.attribute.is_indexed:
        return decode_cells(column.cells, column.attribute.typed_values)
    has_integers = np.isfinite(column.cells).all() and (column.cells == np.trunc(column.cells)).all()
    return column.cells.astype(np.int64) if has_integers else column.cells.copy()


def decode_id_columns(origin: Origin, reserved_names: Collection[str]) -> dict[str, NDArray[np.generic]]:
    """Return the ID columns for a table of predictions, whose own columns are `reserved_names`."""
    columns = {}
    for column in origin.id_columns:
        name = column.attribute.name
        columns[f"{name}_id" if name in reserved_names else name] = decode_id_values(column)
    return columns
