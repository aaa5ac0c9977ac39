"""Conversion of a pandas Series to a column."""

from dataclasses import replace
from uuid import UUID

import numpy as np
import pandas as pd
from pandas.api import types

from wekabridge.errors import DataError
from wekabridge.io import arrow, literals, type_inference
from wekabridge.io.column_types import ColumnSpec
from wekabridge.io.text_columns import NumberFormat, parse_column
from wekabridge.io.type_inference import Column
from wekabridge.messages import format_list, quote_value
from wekabridge.schema import Attribute, AttributeKind

_NUMERIC_OBJECT_TYPES = ("integer", "floating", "mixed-integer-float", "decimal", "empty")
_KEY_TYPES = ("integer", "floating", "mixed-integer-float", "string", "mixed-integer")
_MAX_EXACT_INTEGER = 2**53


def _has_numeric_dtype(series: pd.Series) -> bool:
    return bool(types.is_numeric_dtype(series.dtype) and not types.is_bool_dtype(series.dtype))


def _read_numbers(spec: ColumnSpec, series: pd.Series) -> Column:
    numbers = series.to_numpy(dtype=float, na_value=np.nan)
    if not types.is_float_dtype(series.dtype):
        large_values = series[np.abs(numbers) >= _MAX_EXACT_INTEGER].tolist()
        inexact_values = [value for value in large_values if isinstance(value, int) and float(value) != value]
        if inexact_values and spec.kind in ("nominal", "string"):
            return _read_labels(spec, series)
        if inexact_values:
            raise DataError(
                f"Column {spec.name!r} has {inexact_values[0]}, which has more digits than a 64-bit float holds. "
                f"Read it as labels with nominal={spec.name!r}, or convert it to float."
            )
    return type_inference.convert_numbers(spec, numbers)


def _read_dates(spec: ColumnSpec, series: pd.Series) -> Column:
    datetimes = pd.to_datetime(series, utc=True).dt.tz_localize(None).to_numpy()
    microseconds = datetimes.astype("datetime64[us]")
    is_present = ~np.isnat(datetimes)
    if (microseconds != datetimes)[is_present].any():
        spec.notes.append(f"Column {spec.name!r} has nanoseconds, which are dropped.")
    return Attribute(spec.name, "date"), np.where(is_present, microseconds.astype(np.int64) / 1000, np.nan)


def _describe_numeric_labels(spec: ColumnSpec, labels: tuple[str, ...]) -> list[str]:
    if spec.kind is None and len(labels) > 12 and literals.count_numbers(labels[:50]) > 10:
        if any("." in label or "," in label for label in labels[:50]):  # integers may be codes, but decimals are not
            raise DataError(
                f"Column {spec.name!r} has decimal numbers stored as text. Use numeric={spec.name!r} to read them as "
                f"numbers, or nominal={spec.name!r} to read them as labels."
            )
        return [
            f"Column {spec.name!r} has numbers stored as text, and is read as labels. If it is numeric, use "
            f"numeric={spec.name!r}."
        ]
    return []


def _read_labels(spec: ColumnSpec, series: pd.Series) -> Column:
    is_categorical = isinstance(series.dtype, pd.CategoricalDtype)
    indices, categories = (series.cat.codes.to_numpy(), series.cat.categories) if is_categorical else series.factorize()
    original_values = categories.tolist()
    if types.is_bool_dtype(series.dtype) and not is_categorical:
        original_values += [value for value in (False, True) if value not in original_values]
    labels = tuple(map(type_inference.format_label, original_values))
    if len(set(labels)) < len(labels):
        raise DataError(
            f"Column {spec.name!r} has distinct labels with the same text: {format_list(map(repr, original_values))}. "
            "Convert them to one type."
        )
    is_text = spec.kind == "string" or (not is_categorical and type_inference.is_free_text(spec, labels, len(series)))
    if not is_text and not is_categorical:
        type_inference.check_similar_labels(spec, labels)
        spec.notes.extend(_describe_numeric_labels(spec, labels))
    attribute = Attribute(spec.name, "string" if is_text else "nominal", labels, original_values=tuple(original_values))
    return attribute, np.where(indices < 0, np.nan, indices)


def _parse_texts(spec: ColumnSpec, series: pd.Series) -> Column:
    texts = series.astype(object).where(series.notna(), "").map(str).tolist()
    cells = arrow.create_string_array(texts)
    return parse_column(spec, cells, NumberFormat(), lambda row_index: f"Row {quote_value(series.index[row_index])}")


def _read_dense_series(spec: ColumnSpec, series: pd.Series) -> Column:
    is_object = series.dtype == object
    value_type = types.infer_dtype(series.dropna() if is_object else series.iloc[:0])
    if value_type == "complex" or types.is_timedelta64_dtype(series.dtype):
        raise DataError(
            f"Column {spec.name!r} has the dtype {series.dtype}, which Weka does not support. Convert it to numbers."
        )
    if _has_numeric_dtype(series) or (is_object and value_type in _NUMERIC_OBJECT_TYPES):
        return _read_numbers(spec, series)
    if spec.kind == "numeric" and value_type == "boolean":
        return Attribute(spec.name), series.to_numpy(dtype=float, na_value=np.nan)
    has_dates = types.is_datetime64_any_dtype(series.dtype) or value_type in ("datetime", "date")
    if has_dates and spec.kind not in ("nominal", "string"):
        return _read_dates(spec, series)
    mixes_numbers_and_text = value_type.startswith("mixed") and any(map(types.is_number, series.dropna()))
    is_inferred_feature = spec.kind is None and not spec.is_target
    if spec.kind in ("numeric", "date") or (mixes_numbers_and_text and is_inferred_feature):
        return _parse_texts(spec, series)
    return _read_labels(spec, series)


def _can_restore_dtype(spec: ColumnSpec, series: pd.Series, attribute: Attribute) -> bool:
    if spec.kind is not None:
        return _has_numeric_dtype(series) == (attribute.kind == "numeric")
    return bool(series.dtype != object or (attribute.is_indexed and attribute.original_values))


def has_distinct_keys(series: pd.Series) -> bool:
    """Return whether most rows have a value, and the values are distinct integers or strings."""
    keys = series.dropna().astype(object)
    if len(keys) < max(2, len(series) / 2):
        return False
    has_key_type = types.infer_dtype(keys) in _KEY_TYPES or isinstance(keys.iloc[0], UUID)
    if not has_key_type or not keys.is_unique:
        return False
    return not any(isinstance(key, float) and not key.is_integer() for key in keys)


def mask_declared_values(series: pd.Series, na_values: tuple[str, ...]) -> pd.Series:
    """Replace the values whose text is one of `na_values` with missing values."""
    declared_values = [value for value in series.dropna().unique() if type_inference.format_label(value) in na_values]
    if not declared_values:
        return series
    if isinstance(series.dtype, pd.CategoricalDtype):
        return series.cat.remove_categories(declared_values)
    return series.mask(series.isin(declared_values)).infer_objects()


def _select_id_kind(series: pd.Series) -> AttributeKind:
    """An ID is numeric only if a float preserves it."""
    is_exact = _has_numeric_dtype(series) and not (series.astype(float).abs() >= _MAX_EXACT_INTEGER).any()
    return "numeric" if is_exact else "string"


def read_series(spec: ColumnSpec, series: pd.Series) -> Column:
    """Convert `series`. The attribute records its dtype, unless the values are converted to another type."""
    if spec.role == "dropped":
        return Attribute(spec.name), np.full(len(series), np.nan)
    dense_series = series.sparse.to_dense() if isinstance(series.dtype, pd.SparseDtype) else series
    if spec.role == "id" and spec.kind is None:
        spec = replace(spec, kind=_select_id_kind(dense_series))
    try:
        attribute, cells = _read_dense_series(spec, dense_series)
    except (TypeError, OverflowError) as error:
        raise DataError(f"Column {spec.name!r} has values that are not numbers, text or dates ({error}).") from None
    if _can_restore_dtype(spec, dense_series, attribute):
        attribute = replace(attribute, dtype=series.dtype)
    return attribute, cells
