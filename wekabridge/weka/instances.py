"""Weka's Instances: conversion to and from `Table`, copies and subsets."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from wekabridge.java import bulk, serialization, threads
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.schema import Attribute, FloatArray, RowIndices, Table, compute_offsets
from wekabridge.weka.attributes import create_java_attribute
from wekabridge.weka.handles import InstancesHandle, InstancesListHandle

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_DATE_TYPE_CODE = 3
_MAX_ROWS_WITHOUT_HEAP_RESERVE = 2_000
_CELLS_PER_BLOCK = 1 << 17  # dense data is transferred in blocks, so that the heap never holds two copies


def get_relation(instances: InstancesHandle) -> str:
    """Return the relation name."""
    return str(instances.relationName())


def count_columns(instances: InstancesHandle) -> int:
    """Return the number of attributes."""
    return int(instances.numAttributes())


def count_rows(instances: InstancesHandle) -> int:
    """Return the number of rows."""
    return int(instances.size())


def get_target_index(instances: InstancesHandle) -> int | None:
    """Return the class index, or None if it is not set."""
    class_index = int(instances.classIndex())
    return class_index if class_index >= 0 else None


def set_target_index(instances: InstancesHandle, target_index: int | None) -> None:
    """Set or unset the class index, in place."""
    instances.setClassIndex(-1 if target_index is None else target_index)


def create_header(relation: str, attributes: tuple[Attribute, ...], target_index: int | None) -> InstancesHandle:
    """Return Instances without rows."""
    java_attributes = get_class("java.util.ArrayList")([create_java_attribute(attribute) for attribute in attributes])
    header = InstancesHandle(get_class("weka.core.Instances")(relation, java_attributes, 0))
    set_target_index(header, target_index)
    return header


def create_empty_copy(instances: InstancesHandle, capacity: int = 0) -> InstancesHandle:
    """Return Instances without rows that share the attributes of `instances`."""
    return InstancesHandle(get_class("weka.core.Instances")(instances, capacity))


def append_rows(instances: InstancesHandle, rows: JavaObject) -> None:
    """Append a Java collection of rows."""
    if rows.size() < _MAX_ROWS_WITHOUT_HEAP_RESERVE:
        instances.addAll(rows)
    else:
        bulk.call_with_heap_reserve("java.util.List.addAll(java.util.Collection)", instances, rows)


def append_dense_rows(instances: InstancesHandle, cells: FloatArray, weights: FloatArray) -> None:
    """Append a DenseInstance for each row of `cells`."""
    rows_per_block = max(1, _CELLS_PER_BLOCK // cells.shape[1])
    for start in range(0, len(cells), rows_per_block):
        block = slice(start, start + rows_per_block)
        row_arrays = bulk.split_matrix(cells[block])
        signature = "weka.core.DenseInstance.new(double, double[])"
        append_rows(instances, bulk.map_method(signature, len(cells[block]), weights[block], row_arrays).toList())


def create_few_rows(header: InstancesHandle, cells: FloatArray) -> InstancesHandle:
    """Return Instances with so few rows that a call for each is faster than setting up a loop in Java."""
    instances = create_empty_copy(header, len(cells))
    for row_cells in cells:
        instances.add(get_class("weka.core.DenseInstance")(1.0, bulk.create_double_array(row_cells)))
    return instances


def _append_sparse_rows(instances: InstancesHandle, cells: "csr_array", weights: FloatArray) -> None:
    row_count, column_count = cells.shape
    rows = bulk.map_method(
        "weka.core.SparseInstance.new(double, double[], int[], int)",
        row_count,
        weights,
        bulk.split_array(bulk.create_double_array(cells.data), cells.indptr),
        bulk.split_array(bulk.create_int_array(cells.indices), cells.indptr),
        get_class("java.lang.Integer")(column_count),
    )
    append_rows(instances, rows.toList())


def create_instances(table: Table, target_index: int | None) -> InstancesHandle:
    """Copy `table` to Java."""
    instances = create_header(table.relation, table.attributes, target_index)
    if table.is_sparse:
        _append_sparse_rows(instances, table.cells, table.weights)
    else:
        append_dense_rows(instances, table.cells, table.weights)
    return instances


def read_column(instances: InstancesHandle, index: int) -> FloatArray:
    """Return the cells of one column."""
    return bulk.copy_to_numpy(instances.attributeToDoubleArray(index))


def read_weights(instances: InstancesHandle) -> FloatArray:
    """Return the row weights."""
    return bulk.collect_numbers(instances.stream(), "weka.core.Instance.weight()")


def _read_sparse_cells(instances: InstancesHandle) -> "csr_array":
    from scipy.sparse import csr_array

    stored_counts = bulk.collect_numbers(instances.stream(), "weka.core.Instance.numValues()").astype(np.int32)
    row_offsets = np.concatenate([[0], stored_counts.cumsum()]).astype(np.int32)
    # For each stored value: its row, and its index among that row's stored values.
    rows = bulk.select_elements(instances, np.repeat(np.arange(len(stored_counts)), stored_counts))
    indices_in_row = np.arange(row_offsets[-1]) - np.repeat(row_offsets[:-1], stored_counts)

    def read_stored_values(signature: str) -> FloatArray:
        return bulk.collect_numbers(bulk.map_method(signature, len(indices_in_row), rows.iterator(), indices_in_row))

    values = read_stored_values("weka.core.Instance.valueSparse(int)")
    column_indices = read_stored_values("weka.core.Instance.index(int)").astype(np.int32)
    cells = csr_array((values, column_indices, row_offsets), shape=(len(stored_counts), count_columns(instances)))
    cells.eliminate_zeros()
    return cells


def _read_dense_cells(instances: InstancesHandle) -> FloatArray:
    row_count, column_count = count_rows(instances), count_columns(instances)
    cells = np.empty((row_count, column_count), order="F")  # most readers take columns
    rows_per_block = max(1, _CELLS_PER_BLOCK // column_count)

    def copy_block(start: int) -> None:
        end = min(start + rows_per_block, row_count)
        rows = instances.subList(start, end).stream()
        row_arrays = rows.map(bulk.get_function("weka.core.Instance.toDoubleArray()"))
        cells[start:end] = bulk.concatenate_arrays(row_arrays).reshape(-1, column_count)

    if row_count <= rows_per_block:
        copy_block(0)
    else:
        threads.call_in_parallel([partial(copy_block, start) for start in range(0, row_count, rows_per_block)])
    return cells


def _has_sparse_rows(instances: InstancesHandle) -> bool:
    sparse_class = get_class("weka.core.SparseInstance").class_
    signature = "java.lang.Class.isInstance(java.lang.Object)"
    is_sparse = bulk.map_method(signature, instances.size(), sparse_class, instances.iterator())
    return bool(is_sparse.toList().contains(get_class("java.lang.Boolean").TRUE))


def read_cells(instances: InstancesHandle) -> "FloatArray | csr_array":
    """Return all cells; as a sparse array if any row is sparse."""
    return _read_sparse_cells(instances) if _has_sparse_rows(instances) else _read_dense_cells(instances)


def copy_instances(instances: InstancesHandle) -> InstancesHandle:
    """Return a copy that can be modified independently. Weka copies a row's cells when they are first written."""
    instances_copy = InstancesHandle(serialization.clone_object(create_empty_copy(instances)))
    append_rows(instances_copy, instances)
    return instances_copy


def copy_with_target(instances: InstancesHandle, target_index: int | None) -> InstancesHandle:
    """Return a shallow copy with another class index."""
    instances_copy = InstancesHandle(get_class("weka.core.Instances")(instances))
    set_target_index(instances_copy, target_index)
    return instances_copy


def copy_header(instances: InstancesHandle) -> InstancesHandle:
    """Return an independent header, without rows and without the values of string attributes."""
    return copy_instances(instances.stringFreeStructure())


def _create_private_header(instances: InstancesHandle) -> InstancesHandle:
    """Return a header for the calling thread, because a date attribute's SimpleDateFormat is not thread-safe."""
    if instances.checkForAttributeType(_DATE_TYPE_CODE):
        return InstancesHandle(serialization.clone_object(create_empty_copy(instances)))
    return instances


def select_rows(instances: InstancesHandle, row_indices: RowIndices) -> InstancesHandle:
    """Return new Instances that contain these rows, in this order."""
    subset = create_empty_copy(_create_private_header(instances), len(row_indices))
    append_rows(subset, bulk.select_elements(instances, row_indices))
    return subset


def select_subsets(instances: InstancesHandle, index_arrays: Sequence[RowIndices]) -> InstancesListHandle:
    """Return new Instances for each array of row indices."""
    row_counts = [len(row_indices) for row_indices in index_arrays]
    header = _create_private_header(instances)
    constructor_signature = "weka.core.Instances.new(weka.core.Instances, int)"
    subsets = bulk.map_method(constructor_signature, len(row_counts), header, np.array(row_counts)).toList()
    rows = bulk.select_elements(instances, np.concatenate(index_arrays))
    offsets = compute_offsets(row_counts)
    row_lists = bulk.map_method("java.util.List.subList(int, int)", len(row_counts), rows, offsets[:-1], offsets[1:])
    append_signature = "java.util.List.addAll(java.util.Collection)"
    appends = bulk.map_method(append_signature, len(row_counts), subsets.iterator(), row_lists.iterator())
    bulk.collect_with_heap_reserve(appends)
    return InstancesListHandle(subsets)


def split_rows(instances: InstancesHandle, row_counts: Sequence[int]) -> InstancesListHandle:
    """Return new Instances for consecutive blocks of rows."""
    signature = "weka.core.Instances.new(weka.core.Instances, int, int)"
    first_indices = compute_offsets(row_counts)[:-1]
    blocks = bulk.map_method(signature, len(row_counts), instances, first_indices, np.array(row_counts))
    return InstancesListHandle(blocks.toList())


def count_subset_rows(subsets: InstancesListHandle) -> list[int]:
    """Return the number of rows of each subset."""
    return list(bulk.collect_numbers(subsets.stream(), "java.util.List.size()").astype(int).tolist())


def clear_targets(instances: InstancesHandle) -> None:
    """Set the class value of every row to missing, in place, so that no model or filter can read it."""
    if get_target_index(instances) is not None:
        bulk.repeat_method("weka.core.Instance.setClassMissing()", instances.size(), instances.iterator())
