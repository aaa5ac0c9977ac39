"""`Dataset.apply_filter`: a filter on all rows, and the record of it in the origin of its output."""

import hashlib
from dataclasses import replace

import numpy as np

from wekabridge.data import filter_effects, identifiers
from wekabridge.data.filtering import fit_filter, pad_id_columns
from wekabridge.data.origin import FilterStep, FittedFilter, IdColumn
from wekabridge.data.state import DatasetState
from wekabridge.errors import LearnerError
from wekabridge.schema import IndexArray, Table
from wekabridge.weka import filters, introspection
from wekabridge.weka.schemes import Scheme


def _have_equal_cells(first: Table, second: Table) -> bool:
    if first.is_sparse != second.is_sparse or first.cells.shape != second.cells.shape:
        return False
    array_pairs = zip(first.list_arrays()[:-1], second.list_arrays()[:-1], strict=True)
    return all(np.array_equal(*pair, equal_nan=True) for pair in array_pairs)


def _trace_rows(scheme: Scheme, data: DatasetState, output: DatasetState) -> IndexArray | None:
    """Return the input index of each output row of a row filter, or None if that cannot be determined.

    The filter runs again with each row's number as its weight, which Weka copies to the output row.
    """
    if _have_equal_cells(data.table, output.table):
        return np.arange(len(data))
    if len(output) > len(data) and "Resample" not in scheme.command:
        return None  # a synthesized row has no input row, whatever its weight is
    padded_data = pad_id_columns(scheme, data)
    try:
        numbered_rows = filters.filter_numbered_rows(scheme, padded_data.instances)
    except LearnerError:
        return None
    numbered_output = identifiers.select_id_columns(DatasetState(numbered_rows, None), output.origin.id_names)
    row_numbers = numbered_output.weights
    are_numbers_valid = np.isin(row_numbers, np.arange(len(data)) + 1).all()
    if not (are_numbers_valid and _have_equal_cells(numbered_output.table, output.table)):
        return None
    return row_numbers.astype(np.intp) - 1


def _select_source_rows(
    data: DatasetState, new_filters: tuple[FittedFilter, ...], row_indices: IndexArray | None
) -> Table | None:
    if not data.origin.fitted_filters and not new_filters:
        return None
    source_rows = data.origin.source_rows if data.origin.fitted_filters else data.table
    if source_rows is None or row_indices is None:
        return None
    is_unchanged = np.array_equal(row_indices, np.arange(source_rows.row_count))
    return source_rows if is_unchanged else source_rows.select_rows(row_indices)


def _select_id_columns(
    scheme: Scheme, data: DatasetState, output: DatasetState, row_indices: IndexArray | None
) -> tuple[IdColumn, ...]:
    """Return the ID columns of `data` for the output rows, except those that the filter has removed by index."""
    if row_indices is None or not data.origin.id_columns:
        return ()
    positioned_data = output if introspection.uses_column_indices(scheme.command) else data
    indices_by_name = {name: index for index, name in identifiers.get_id_positions(positioned_data).items()}
    id_columns = [
        replace(column, cells=column.cells[row_indices], index=indices_by_name[column.attribute.name])
        for column in data.origin.id_columns
        if column.attribute.name in indices_by_name and column.attribute.name not in output.names
    ]
    return tuple(sorted(id_columns, key=lambda column: column.index))


def _restore_label_types(data: DatasetState, output: DatasetState) -> DatasetState:
    """Java has the labels as text. Give them back their type, wherever the filter has created no label."""
    typed_labels = {
        item.name: dict(zip(item.values, item.original_values, strict=True))
        for item in data.attributes
        if item.kind == "nominal" and item.typed_values != item.values
    }
    if not typed_labels:
        return output
    attributes = []
    for attribute in output.attributes:
        labels = typed_labels.get(attribute.name, {})
        is_retained = attribute.kind == "nominal" and labels.keys() >= set(attribute.values)
        original_values = tuple(labels[value] for value in attribute.values) if is_retained else ()
        attributes.append(replace(attribute, original_values=original_values))
    return DatasetState(replace(output.table, attributes=tuple(attributes)), output.target_index, output.origin)


def _create_step(scheme: Scheme, data: DatasetState, output: DatasetState) -> FilterStep:
    target_name = None if data.target_index is None else data.target.name
    fingerprint = hashlib.sha256(f"{scheme.command!a} {data.digest}".encode()).hexdigest()
    return FilterStep(scheme.parseable_command, data.relation, target_name, len(output) > len(data), fingerprint)


def _filter_with_visible_ids(scheme: Scheme, data: DatasetState) -> DatasetState:
    """A row filter may select rows by their IDs."""
    output = apply_filter(scheme, identifiers.restore_id_columns(data))
    return identifiers.select_id_columns(output, data.origin.id_names)


def apply_filter(scheme: Scheme, data: DatasetState) -> DatasetState:
    """Fit `scheme` to all rows, and return its output."""
    origin = data.origin
    if origin.id_columns and scheme.short_name in ("RemoveWithValues", "SubsetByExpression"):
        return _filter_with_visible_ids(scheme, data)
    new_filters, output = fit_filter(scheme, data)
    class_names = [class_name for class_name, _ in filter_effects.list_descriptions(scheme.command)]
    keeps_rows = len(output) == len(data) and not any(map(filter_effects.is_row_filter, class_names))
    row_indices = None
    if keeps_rows:
        row_indices = np.arange(len(data))
    elif origin.id_columns or origin.fitted_filters or new_filters:
        row_indices = _trace_rows(scheme, data, output)
    notes = origin.notes
    if origin.id_columns and row_indices is None:
        notes += (f"The rows that {scheme.short_name} returns cannot be traced to their IDs, so the IDs are dropped.",)
    output_origin = replace(
        origin,
        steps=(*origin.steps, _create_step(scheme, data, output)),
        fitted_filters=origin.fitted_filters + new_filters,
        source_rows=_select_source_rows(data, new_filters, row_indices),
        id_columns=_select_id_columns(scheme, data, output, row_indices),
        notes=notes,
        row_labels=origin.row_labels if keeps_rows else None,
        column_labels=None,
    )
    return _restore_label_types(data, output).replace_origin(output_origin)
