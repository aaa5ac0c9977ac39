"""A fast path for predicting a few rows in memory, which avoids pandas.

It accepts only rows that need no interpretation: the training names, numbers, known labels and missing values. Any
other input is left to `alignment`, which has all rules and messages.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from wekabridge.data.origin import EXPORT_ATTRIBUTE
from wekabridge.io.type_inference import format_label
from wekabridge.schema import FloatArray, Header

_MAX_ROW_COUNT = 20
_MAX_EXACT_INTEGER = 2**53
_FLOAT_TYPES = (float, np.float64)
_INTEGER_TYPES = (int, np.int64, np.int32)
_LABEL_TYPES = (str, bool, np.str_, np.bool_, *_FLOAT_TYPES, *_INTEGER_TYPES)


def _encode_number(value: Any) -> float | None:
    if type(value) in _FLOAT_TYPES or (type(value) in _INTEGER_TYPES and abs(value) < _MAX_EXACT_INTEGER):
        return float(value)
    return math.nan if value is None else None


def _encode_label(value: object, label_indices: Mapping[str, float]) -> float | None:
    if value is None or (type(value) in _FLOAT_TYPES and value != value):
        return math.nan
    return label_indices.get(format_label(value)) if type(value) in _LABEL_TYPES else None


class SmallInputEncoder:
    """Encodes the features of a training header, which are all its columns except the target and `id_names`."""

    def __init__(self, header: Header, id_names: Sequence[str]) -> None:
        self.feature_indices = [
            index
            for index, attribute in enumerate(header.attributes)
            if index != header.target_index and attribute.name not in id_names
        ]
        features = tuple(header.attributes[index] for index in self.feature_indices)
        self._names = [attribute.name for attribute in features]
        self._label_indices = [
            {label: float(index) for index, label in enumerate(attribute.values)} if attribute.is_indexed else None
            for attribute in features
        ]
        self._is_supported = all(attribute.kind in ("numeric", "nominal") for attribute in features)

    def _select_features(self, records: Sequence[Mapping[Any, object]]) -> list[list[object]]:
        try:
            return [[record[name] for name in self._names] for record in records]
        except KeyError:
            return []

    def _list_pandas_rows(self, source: Any) -> list[list[object]]:
        names = (source.index if source.ndim == 1 else source.columns).tolist()
        is_small = source.ndim == 1 or len(source) <= _MAX_ROW_COUNT
        may_be_filtered = "relation" in source.attrs.get(EXPORT_ATTRIBUTE, {})
        if not is_small or may_be_filtered or len(set(names)) < len(names):
            return []
        rows = [source.tolist()] if source.ndim == 1 else source.to_numpy(dtype=object).tolist()
        return self._select_features([dict(zip(names, row, strict=True)) for row in rows])

    def _list_rows(self, source: Any) -> list[list[object]]:
        """Return each row's features, or no row if `source` is not supported."""
        if type(source) is dict:
            return self._select_features([source])
        if hasattr(source, "iloc"):
            return self._list_pandas_rows(source)
        if type(source) is np.ndarray and source.ndim == 2 and len(source) <= _MAX_ROW_COUNT:
            source = source.tolist() if source.dtype.kind in "fiuOU" else []
        if type(source) is not list or len(source) > _MAX_ROW_COUNT:
            return []
        if all(type(row) is dict for row in source):
            return self._select_features(source)
        return source if all(type(row) is list and len(row) == len(self._names) for row in source) else []

    def encode(self, source: object) -> FloatArray | None:
        """Return a column for each feature, or None if `source` needs the general path."""
        rows = self._list_rows(source) if self._is_supported else []
        cells = [
            _encode_number(value) if label_indices is None else _encode_label(value, label_indices)
            for row in rows
            for value, label_indices in zip(row, self._label_indices, strict=True)
        ]
        return np.array(cells).reshape(len(rows), -1) if cells and None not in cells else None
