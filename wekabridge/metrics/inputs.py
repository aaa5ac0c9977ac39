"""Conversion of the array-like arguments of the scoring functions, without importing numpy or pandas."""

import math
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations
from numbers import Real
from typing import Any, TypeAlias

from wekabridge.errors import InputError
from wekabridge.messages import quote_value

Label: TypeAlias = Hashable
Columns: TypeAlias = Sequence[Sequence[float]]  # one for each label


def is_missing(value: object) -> bool:
    """Return whether `value` is None, NaN, NaT or pandas.NA."""
    if type(value) is int or type(value) is str:
        return False
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def convert_to_list(name: str, values: Any, expected_length: int | None = None) -> list[Any]:
    """Convert the argument `name`, which is a list, an array, a Series, a DataFrame or any iterable."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InputError(f"{name} must be a list, an array or a Series; got {quote_value(values)}.")
    if hasattr(values, "columns") and hasattr(values, "to_numpy"):
        values = values.to_numpy()
    # Always a copy, because metrics are computed on first use, and the caller may modify its list before that.
    items: list[Any] = values.tolist() if hasattr(values, "tolist") else list(values)
    if expected_length is not None and len(items) != expected_length:
        raise InputError(f"{name} must have one item for each of the {expected_length:,} rows; got {len(items):,}.")
    return items


def convert_to_columns(name: str, rows: Any, row_count: int, labels: Sequence[Label] | None) -> Columns | None:
    """Transpose the argument `name`, which has a value for each row and label. Without labels, it has no use."""
    if rows is None:
        return None
    if hasattr(rows, "to_numpy"):
        rows = rows.to_numpy()
    is_float_array = type(rows).__name__ == "ndarray" and rows.dtype.kind == "f"
    if labels is not None and is_float_array and rows.shape == (row_count, len(labels)):
        columns: Columns = rows.T.copy()  # an array takes a quarter of the memory of lists
        return columns
    row_list = convert_to_list(name, rows, row_count)
    if labels is None:
        return []
    if any(not hasattr(row, "__len__") or len(row) != len(labels) for row in row_list):
        raise InputError(f"Each row of {name} must have {len(labels)} values, one for each of labels.")
    return list(zip(*row_list, strict=True)) or [()] * len(labels)


def convert_weights(weights: Iterable[float] | None, row_count: int) -> list[float] | None:
    """Convert and validate row weights."""
    if weights is None:
        return None
    weight_list = convert_to_list("weights", weights, row_count)
    if not all(isinstance(weight, Real) and 0 <= float(weight) < math.inf for weight in set(weight_list)):
        raise InputError("weights must be finite numbers of 0 or more.")
    return list(map(float, weight_list))


def convert_to_numbers(name: str, values: Iterable[float], expected_length: int | None = None) -> list[float]:
    """Convert the argument `name`, in which each item is a number or a missing value."""
    items = convert_to_list(name, values, expected_length)
    if set(map(type, items)) <= {float}:
        return items
    for item in items:
        if not isinstance(item, Real) and not is_missing(item):
            raise InputError(f"{name} must contain numbers; got {quote_value(item)}.")
    return [math.nan if is_missing(item) else float(item) for item in items]


def check_index_order(**arguments: Any) -> None:
    """Reject pandas objects whose rows would be paired differently by position and by index."""
    indices = {name: argument.index for name, argument in arguments.items() if hasattr(argument, "iloc")}
    for (first_name, first_index), (name, index) in combinations(indices.items(), 2):
        if not first_index.equals(index) and set(first_index) == set(index):
            raise InputError(
                f"{first_name} and {name} have the same index in different orders. Use {name}.loc[{first_name}.index]."
            )
