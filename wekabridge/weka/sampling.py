"""Row orders from Weka's own shuffling and stratification, which run on two columns: row index and class."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import jpype
import numpy as np

from wekabridge.java import bulk
from wekabridge.java.classes import get_class
from wekabridge.schema import Attribute, FloatArray, IndexArray, RowIndices, compute_offsets
from wekabridge.weka import instances as instances_api
from wekabridge.weka.handles import InstancesHandle

# Stratification only compares class values, so the labels need not be declared.
_ATTRIBUTES = (Attribute("row"), Attribute("class", "nominal", ("any",)))
_ROWS_PER_BLOCK = 50_000


@cache
def _get_header() -> InstancesHandle:
    return instances_api.create_header("rows", _ATTRIBUTES, target_index=1)


def create_index_instances(row_indices: RowIndices, class_indices: FloatArray | None = None) -> InstancesHandle:
    """Return a row for each index."""
    row_count = len(row_indices)
    cells = np.column_stack([row_indices, np.zeros(row_count) if class_indices is None else class_indices])
    instances = instances_api.create_empty_copy(_get_header(), row_count)
    instances_api.append_dense_rows(instances, cells, np.ones(row_count))
    return instances


def _read_row_indices(instances: InstancesHandle) -> RowIndices:
    return instances_api.read_column(instances, 0).astype(np.int32)


class RowSampler:
    """A seeded java.util.Random, with the operations for which Weka uses it."""

    def __init__(self, seed: int) -> None:
        self._random = get_class("java.util.Random")(seed)

    def draw_uniform(self) -> float:
        """Return a number in [0, 1)."""
        return float(self._random.nextDouble())

    def shuffle_rows(self, row_indices: RowIndices) -> RowIndices:
        """Return `row_indices` in the order of Instances.randomize."""
        instances = create_index_instances(row_indices)
        instances.randomize(self._random)
        return _read_row_indices(instances)

    def iter_cross_validation(
        self, index_instances: InstancesHandle, fold_count: int, is_stratified: bool
    ) -> Iterator[tuple[RowIndices, RowIndices]]:
        """Yield the training and test rows of Evaluation.crossValidateModel, for rows of `create_index_instances`."""
        instances = get_class("weka.core.Instances")(index_instances)
        row_count = instances_api.count_rows(instances)
        instances.randomize(self._random)
        if is_stratified:
            instances.stratify(fold_count)
        # Instances.testCV cuts the rows into consecutive blocks, of which the first ones have any extra row.
        row_indices = _read_row_indices(instances)
        test_sizes = [row_count // fold_count + (index < row_count % fold_count) for index in range(fold_count)]
        test_arrays = [row_indices[begin:end] for begin, end in pairwise(compute_offsets(test_sizes).tolist())]
        folds_per_block = max(1, _ROWS_PER_BLOCK // row_count)
        for start in range(0, fold_count, folds_per_block):
            fold_indices = np.arange(start, min(start + folds_per_block, fold_count))
            train_arrays = self._read_training_rows(instances, fold_count, fold_indices)
            yield from zip(train_arrays, test_arrays[start:], strict=False)

    def _read_training_rows(
        self, instances: InstancesHandle, fold_count: int, fold_indices: IndexArray
    ) -> list[RowIndices]:
        signature = "weka.core.Instances.trainCV(int, int, java.util.Random)"
        arguments = (instances, jpype.JInt(fold_count), fold_indices, self._random)
        training_sets = bulk.map_method(signature, len(fold_indices), *arguments).iterator()
        signature = "weka.core.Instances.attributeToDoubleArray(int)"
        columns = bulk.map_method(signature, len(fold_indices), training_sets, jpype.JInt(0)).toArray()
        return [np.array(memoryview(column), dtype=np.int32) for column in columns]
