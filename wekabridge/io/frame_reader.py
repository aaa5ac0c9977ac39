"""The reader of in-memory data: a DataFrame, an array, a sparse matrix, a list of rows, or any of them with y."""

from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from wekabridge.errors import DataError
from wekabridge.io.column_types import ColumnRole, ColumnSpec, ColumnTypes
from wekabridge.io.series_reader import has_distinct_keys, mask_declared_values, read_series
from wekabridge.messages import format_suggestion, quote_value
from wekabridge.name_matching import map_similar_texts
from wekabridge.schema import DEFAULT_RELATION, Attribute, Table

# The X or the y of scikit-learn's conventions. The supported types have no common interface.
ArrayLike: TypeAlias = Any


class FrameContent(NamedTuple):
    """A Table, with notes on its conversion, and the row and column labels if the source was dense."""

    table: Table
    roles: list[ColumnRole]
    notes: list[str]
    row_labels: pd.Index | None = None
    column_labels: pd.Index | None = None


def is_sparse_matrix(X: object) -> bool:
    """Return whether `X` is a scipy sparse matrix or array, without importing scipy."""
    return type(X).__module__.startswith("scipy.sparse")


def create_feature_names(count: int) -> list[str]:
    """Return scikit-learn's default feature names: x0, x1 and so on."""
    return [f"x{index}" for index in range(count)]


def convert_to_series(y: ArrayLike) -> pd.Series:
    """Convert a one-dimensional `y`, or one with a single column."""
    if isinstance(y, pd.DataFrame) and y.shape[1] == 1:
        return y.iloc[:, 0]
    if np.ndim(y) == 2 and np.shape(y)[1] == 1:
        y = np.asarray(y)[:, 0]
    if np.ndim(y) != 1:
        raise DataError(f"y must have one value for each row; got the shape {np.shape(y)}.")
    return y if isinstance(y, pd.Series) else pd.Series(y)


def _assign_positional_names(column_count: int, column_types: ColumnTypes) -> list[str]:
    """Name unnamed columns. In test data, they are the training columns in order, with or without the target."""
    if not column_types.training_header:
        return create_feature_names(column_count)
    names = [attribute.name for attribute in column_types.training_header]
    feature_names = [name for name in names if name != column_types.training_target_name]
    if column_count not in (len(feature_names), len(names)):
        raise DataError(
            f"The rows have {column_count} columns, and the training data has {len(feature_names)} features."
        )
    return feature_names if column_count == len(feature_names) else names


def _check_record_keys(records: list[dict[object, object]], column_types: ColumnTypes) -> None:
    """pandas would fill an absent or misspelled key with a missing value."""
    if not all(isinstance(record, dict) for record in records):
        raise DataError("If one row is a dict, every row must be.")
    required_keys = set().union(*records)
    if column_types.training_header:
        feature_names = {attribute.name for attribute in column_types.training_header} - column_types.optional_names
        similar_names = map_similar_texts(list(map(str, required_keys)), list(feature_names))
        required_keys = {key for key in required_keys if str(key) in feature_names or str(key) in similar_names}
    for index, record in enumerate(records):
        if absent_keys := required_keys - record.keys():
            key = min(map(str, absent_keys))
            unused_keys = [str(other_key) for other_key in record if other_key not in required_keys]
            raise DataError(
                f"Record {index} has no key {quote_value(key)}, which other records have."
                f"{format_suggestion(key, unused_keys).replace('Did you mean', 'Is it misspelled as')} For a missing "
                "value, use None."
            )


def _convert_to_frame(X: ArrayLike, column_types: ColumnTypes) -> pd.DataFrame:
    if isinstance(X, pd.DataFrame):
        return X
    if column_types.training_header and isinstance(X, pd.Series):  # one row, such as frame.loc[label]
        return pd.DataFrame([X.to_dict()], index=None if X.name is None else [X.name])
    if column_types.training_header and isinstance(X, dict):
        has_columns = any(np.ndim(value) for value in X.values())
        return pd.DataFrame(X if has_columns else [X])
    if isinstance(X, list) and X and isinstance(X[0], dict):
        _check_record_keys(X, column_types)
        return pd.DataFrame(X)
    array = X if isinstance(X, np.ndarray) else np.array(X, dtype=object)
    if array.ndim != 2:
        raise DataError(f"The rows must form a 2-D table, even if there is only one; got the shape {array.shape}.")
    return pd.DataFrame(array, columns=_assign_positional_names(array.shape[1], column_types)).infer_objects()


def _create_target_series(X: ArrayLike, y: ArrayLike, feature_names: list[str], column_types: ColumnTypes) -> pd.Series:
    """Verify that `y` is aligned with `X`, and give it a name that no feature has."""
    series = convert_to_series(y)
    if len(series) != X.shape[0]:
        raise DataError(f"X has {X.shape[0]:,} rows, and y has {len(series):,}. They must have the same number.")
    are_both_indexed = isinstance(X, pd.DataFrame) and isinstance(y, pd.Series | pd.DataFrame)
    if are_both_indexed and not X.index.equals(series.index) and set(X.index) == set(series.index):
        raise DataError("X and y have the same index in different orders. Use y.loc[X.index], or y.to_numpy().")
    name = column_types.training_target_name or ("class" if series.name is None else str(series.name))
    while name in feature_names:
        name += "_"
    return series.rename(name)


def _read_sparse_matrix(X: ArrayLike, y: ArrayLike, column_types: ColumnTypes) -> FrameContent:
    from scipy.sparse import csr_array, hstack

    feature_names = _assign_positional_names(X.shape[1], column_types)
    target = None if y is None else _create_target_series(X, y, feature_names, column_types)
    notes: list[str] = []
    specs = column_types.create_specs(feature_names if target is None else [*feature_names, target.name], notes)
    has_non_numeric_feature = any(spec.kind not in (None, "numeric") for spec in specs[: len(feature_names)])
    if has_non_numeric_feature and not column_types.training_header:
        raise DataError("The columns of a sparse matrix are numeric. Use a DataFrame for labels or text.")
    attributes = [Attribute(name) for name in feature_names]
    cells = csr_array(X, dtype=float, copy=True)
    if target is not None:
        attribute, target_cells = read_series(specs[-1], target)
        attributes.append(attribute)
        cells = hstack([cells, csr_array(target_cells[:, None])], format="csr")
    cells.sum_duplicates()
    cells.eliminate_zeros()
    table = Table(DEFAULT_RELATION, tuple(attributes), cells, np.ones(cells.shape[0]))
    return FrameContent(table, [spec.role for spec in specs], notes)


def _read_sparse_frame(frame: pd.DataFrame, specs: list[ColumnSpec]) -> Table:
    from scipy.sparse import csc_array

    attributes, stored_values, stored_rows = [], [], []
    for spec, (_, series) in zip(specs, frame.items(), strict=True):
        attribute, cells = read_series(spec, series)
        row_indices = np.flatnonzero(cells)
        attributes.append(attribute)
        stored_values.append(cells[row_indices])
        stored_rows.append(row_indices)
    column_offsets = np.cumsum([0, *map(len, stored_rows)])
    columns = csc_array((np.concatenate(stored_values), np.concatenate(stored_rows), column_offsets), shape=frame.shape)
    return Table(DEFAULT_RELATION, tuple(attributes), columns.tocsr(), np.ones(len(frame)))


def _read_dense_frame(frame: pd.DataFrame, specs: list[ColumnSpec]) -> Table:
    columns = [read_series(spec, series) for spec, (_, series) in zip(specs, frame.items(), strict=True)]
    attributes, cells = zip(*columns, strict=True)
    return Table(DEFAULT_RELATION, attributes, np.array(cells).T, np.ones(len(frame)))


def _check_integer_target(frame: pd.DataFrame, target: object) -> None:
    is_integer = isinstance(target, int) and not isinstance(target, bool)
    if is_integer and target in frame.columns and list(frame.columns).index(target) != target:
        raise DataError(
            f"target={target} is ambiguous: it is a column's name and an index. For the name, use '{target}'."
        )


def read_frame(source: ArrayLike, column_types: ColumnTypes, na_values: tuple[str, ...] | None) -> FrameContent:
    """Convert `source`, which is X or the tuple (X, y). The Table shares no memory with it."""
    X, y = source if isinstance(source, tuple) else (source, None)
    if is_sparse_matrix(X):
        if na_values:
            raise DataError("na_values= does not apply to a sparse matrix. Store NaN for a missing value.")
        return _read_sparse_matrix(X, y, column_types)
    frame = _convert_to_frame(X, column_types)
    if y is None:
        _check_integer_target(frame, column_types.target)
    else:
        target = _create_target_series(frame, y, list(map(str, frame.columns)), column_types)
        frame = pd.concat([frame, target.set_axis(frame.index)], axis=1)
        if column_types.target is None:  # y is the target, even if its name resembles an ID's
            column_types = replace(column_types, target=-1)
    if na_values:
        frame = frame.apply(mask_declared_values, na_values=na_values)
    notes: list[str] = []
    names = list(map(str, frame.columns))
    specs = column_types.create_specs(names, notes, lambda index: has_distinct_keys(frame.iloc[:, index]))
    is_sparse = any(isinstance(dtype, pd.SparseDtype) for dtype in frame.dtypes)
    table = _read_sparse_frame(frame, specs) if is_sparse else _read_dense_frame(frame, specs)
    roles = [spec.role for spec in specs]
    return FrameContent(table, roles, notes, frame.index.copy(deep=True), frame.columns.copy(deep=True))
