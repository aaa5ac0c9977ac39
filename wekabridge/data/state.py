"""The content of a Dataset, as the other packages use it."""

import threading
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from wekabridge.data.digest import compute_digest
from wekabridge.data.origin import Origin
from wekabridge.errors import DataError
from wekabridge.java.exceptions import call_java
from wekabridge.schema import Attribute, FloatArray, Header, Table
from wekabridge.weka import attributes as attributes_api
from wekabridge.weka import instances as instances_api
from wekabridge.weka.handles import InstancesHandle

if TYPE_CHECKING:
    import pandas as pd

Value = TypeVar("Value")


def _copy_read_only(array: FloatArray) -> FloatArray:
    """An array that is backed by `bytes` cannot be made writeable again."""
    return np.frombuffer(array.tobytes(), dtype=np.float64)


class DatasetState:
    """Immutable data. It is held in Python or in Java, and copied to the other side when that first needs it.

    It takes ownership of `content`, which no other code may modify afterwards.
    """

    def __init__(
        self, content: Table | InstancesHandle, target_index: int | None, origin: Origin | None = None
    ) -> None:
        self.target_index = target_index
        self.origin = origin or Origin()
        self._table: Table | None = None
        self._instances: InstancesHandle | None = None
        self._conversion_lock = threading.RLock()
        if isinstance(content, Table):
            self._table = content
        else:
            instances_api.set_target_index(content, target_index)
            self._instances = content

    def __reduce__(self) -> tuple[object, ...]:
        return DatasetState, (self.table, self.target_index, self.origin)

    def __len__(self) -> int:
        return len(self.weights)

    def _read_from_java(self, read: Callable[..., Value], *arguments: object) -> Value:
        return call_java(read, self.instances, *arguments)

    @property
    def instances(self) -> InstancesHandle:
        """The data in Java. All folds share it, so it must not be modified."""
        with self._conversion_lock:
            if self._instances is None:
                self._instances = call_java(instances_api.create_instances, self._table, self.target_index)
            return self._instances

    @property
    def table(self) -> Table:
        """The data in Python. It must not be modified."""
        if self._table is None:
            relation, attributes, weights = self.relation, self.attributes, self.weights
            with self._conversion_lock:
                if self._table is None:
                    self._table = Table(relation, attributes, self._read_from_java(instances_api.read_cells), weights)
        return self._table

    @cached_property
    def relation(self) -> str:
        return self._table.relation if self._table else self._read_from_java(instances_api.get_relation)

    @cached_property
    def attributes(self) -> tuple[Attribute, ...]:
        return self._table.attributes if self._table else self._read_from_java(attributes_api.read_attributes)

    @property
    def names(self) -> list[str]:
        return [attribute.name for attribute in self.attributes]

    @property
    def header(self) -> Header:
        return Header(self.relation, self.attributes, self.target_index)

    @cached_property
    def column_count(self) -> int:
        """The number of columns, without reading a wide header from Java."""
        return len(self._table.attributes) if self._table else self._read_from_java(instances_api.count_columns)

    @property
    def feature_indices(self) -> list[int]:
        return [index for index in range(self.column_count) if index != self.target_index]

    @cached_property
    def weights(self) -> FloatArray:
        return _copy_read_only(self._table.weights if self._table else self._read_from_java(instances_api.read_weights))

    def require_target_index(self) -> int:
        """Return the index of the target, or raise DataError if there is none."""
        if self.target_index is None:
            raise DataError("The data has no target, and this operation requires one. Select it with target=.")
        return self.target_index

    @cached_property
    def target(self) -> Attribute:
        index = self.require_target_index()
        if self._table:
            return self._table.attributes[index]
        return self._read_from_java(attributes_api.read_attribute, index)

    @cached_property
    def target_values(self) -> FloatArray:
        """Each row's label index, or its number; NaN if it is missing."""
        index = self.require_target_index()
        if self._table:
            return _copy_read_only(self._table.get_column(index))
        return _copy_read_only(self._read_from_java(instances_api.read_column, index))

    @property
    def has_nominal_target(self) -> bool:
        return self.target_index is not None and self.target.kind == "nominal"

    @property
    def labels(self) -> list[str]:
        return list(self.target.values) if self.has_nominal_target else []

    @cached_property
    def digest(self) -> str:
        return compute_digest(self.table, self.target_index)

    def replace_target(self, target_index: int | None) -> "DatasetState":
        """Return the same data with another target, or with none."""
        if target_index == self.target_index:
            return self
        origin = self.origin.replace_target(False if target_index is None else self.names[target_index])
        content = self._table or self._read_from_java(instances_api.copy_with_target, target_index)
        return DatasetState(content, target_index, origin)

    def replace_origin(self, origin: Origin) -> "DatasetState":
        """Return the same data with another origin."""
        data = DatasetState(self._table or self.instances, self.target_index, origin)
        data._instances = self._instances
        return data

    def to_frame(self) -> "pd.DataFrame":
        """Return all columns, with the source's row and column labels."""
        from wekabridge.io.frame_writer import create_frame

        return create_frame(self.table, self.origin.row_labels, self.origin.column_labels)
