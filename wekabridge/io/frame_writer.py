"""Conversion of a Table to a DataFrame. A column that came from a DataFrame gets its original dtype."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from wekabridge.schema import Attribute, FloatArray, Table, convert_to_datetimes, convert_to_indices, decode_cells


def _convert_dates(attribute: Attribute, milliseconds: FloatArray) -> pd.api.extensions.ExtensionArray:
    datetimes = pd.DatetimeIndex(convert_to_datetimes(milliseconds))
    if attribute.dtype is None:
        return datetimes.array
    if isinstance(attribute.dtype, pd.DatetimeTZDtype):
        datetimes = datetimes.tz_localize("UTC")
    return datetimes.astype(attribute.dtype).array


def create_categorical(attribute: Attribute, cells: FloatArray) -> pd.Categorical:
    """Convert the cells of a nominal column, with the labels in their original types."""
    categories = pd.Index(attribute.typed_values, tupleize_cols=False)
    return pd.Categorical.from_codes(convert_to_indices(cells), categories, validate=False)


def convert_column(attribute: Attribute, cells: FloatArray) -> object:
    """Return a new array or Series with the dtype of the column's source."""
    dtype = attribute.dtype
    if attribute.kind == "numeric":
        numbers = cells.copy()
        return numbers if dtype is None or dtype == numbers.dtype else pd.Series(numbers).astype(dtype).array
    if attribute.kind == "date":
        return _convert_dates(attribute, cells)
    if isinstance(dtype, pd.CategoricalDtype) and len(dtype.categories) == len(attribute.values):
        return pd.Categorical.from_codes(convert_to_indices(cells), dtype=dtype)
    if dtype is None and attribute.kind == "nominal":
        return pd.Categorical.from_codes(convert_to_indices(cells), pd.Index(attribute.values), validate=False)
    series = pd.Series(decode_cells(cells, attribute.typed_values), dtype=object)
    return series.infer_objects() if dtype is None else series.astype(dtype)


def _convert_sparse_columns(table: Table) -> list[object]:
    columns: list[object] = []
    matrix = table.cells.tocsc()
    for index, attribute in enumerate(table.attributes):
        cells = pd.arrays.SparseArray.from_spmatrix(matrix[:, index : index + 1])
        is_plain_number = attribute.kind == "numeric" and attribute.dtype is None
        columns.append(cells if is_plain_number else convert_column(attribute, cells.to_dense()))
    return columns


def create_index(labels: pd.Index | Sequence[str]) -> pd.Index:
    """Return row or column labels as an Index that shares no memory with them."""
    return labels.copy(deep=True) if isinstance(labels, pd.Index) else pd.Index(labels)


def create_frame(
    table: Table, row_labels: pd.Index | Sequence[str] | None = None, column_labels: pd.Index | None = None
) -> pd.DataFrame:
    """Return a DataFrame that shares no memory with its arguments."""
    if table.is_sparse:
        columns = _convert_sparse_columns(table)
    else:
        columns = list(map(convert_column, table.attributes, np.ascontiguousarray(table.cells.T)))
    frame = pd.DataFrame(dict(enumerate(columns)), copy=False)
    frame.columns = create_index(table.names if column_labels is None else column_labels)
    if row_labels is not None:
        frame.index = create_index(row_labels)
    return frame
