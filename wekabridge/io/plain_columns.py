"""A fast path for the most common columns: plain numbers and ISO dates.

Any other column is left to `text_columns`, which gives the same values for these columns too.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wekabridge.io import arrow, literals
from wekabridge.io.arrow import StringArray
from wekabridge.schema import BoolArray, FloatArray

_SAMPLE_ROW_COUNT = 50
_MIN_DATE_MILLISECONDS = -30_610_224_000_000  # the year 1000; a smaller year can also be a day
_DATE_AND_HOUR_LENGTH = len("2021-01-31 12")  # which only Arrow accepts
_COMMA_TO_POINT = bytes.maketrans(b",.", b".#")  # a point is then invalid


class PlainColumn(NamedTuple):
    """Numbers, or milliseconds since 1970."""

    values: FloatArray
    is_date: bool


def _find_missing_cells(cells: StringArray) -> BoolArray:
    """No missing value ends in a digit, so only the other cells are compared."""
    last_bytes = arrow.get_edge_bytes(cells, is_last=True)
    is_missing: BoolArray = (last_bytes < ord("0")) | (last_bytes > ord("9"))
    if is_missing.any():
        is_missing[is_missing] = literals.find_missing_numbers(arrow.filter_strings(cells, is_missing))
    return is_missing


def _has_codes(cells: StringArray, numbers: FloatArray) -> bool:
    may_be_code = (arrow.get_edge_bytes(cells, is_last=False) == ord("0")) & (arrow.get_lengths(cells) > 3)
    may_be_code |= arrow.get_lengths(cells) > 16
    may_be_code &= numbers == np.trunc(numbers)
    return bool(may_be_code.any() and literals.find_codes(arrow.filter_strings(cells, may_be_code)).any())


def _parse_numbers(cells: StringArray, decimal: str) -> FloatArray | None:
    texts = cells if decimal == "." else arrow.translate_bytes(cells, _COMMA_TO_POINT)
    try:
        numbers = arrow.cast_to_floats(texts)
    except ValueError:
        return None
    return None if _has_codes(cells, numbers) else numbers


def _parse_dates(cells: StringArray) -> FloatArray | None:
    try:
        milliseconds = arrow.copy_integers(pc.cast(cells, pa.timestamp("us"))) / 1000
    except ValueError:
        return None
    is_unusual = (milliseconds < _MIN_DATE_MILLISECONDS) | (arrow.get_lengths(cells) == _DATE_AND_HOUR_LENGTH)
    return None if is_unusual.any() else milliseconds


def _parse_cells(cells: StringArray, parse: Callable[[StringArray], FloatArray | None]) -> FloatArray | None:
    # Arrow builds an error message for every invalid cell, so a sample is tried first.
    if len(cells) > 10 * _SAMPLE_ROW_COUNT and _parse_cells(cells[:_SAMPLE_ROW_COUNT], parse) is None:
        return None
    is_present = ~_find_missing_cells(cells)
    present_values = parse(arrow.filter_strings(cells, is_present))
    if present_values is None or is_present.all():
        return present_values
    values = np.full(len(cells), np.nan)
    values[is_present] = present_values
    return values


def parse_plain_column(cells: StringArray, decimal: str | None) -> PlainColumn | None:
    """Return None unless each cell is missing or has the same plain form. Without `decimal`, numbers are not plain."""
    if decimal and (numbers := _parse_cells(cells, partial(_parse_numbers, decimal=decimal))) is not None:
        return PlainColumn(numbers, is_date=False)
    milliseconds = _parse_cells(cells, _parse_dates)
    return None if milliseconds is None or np.isnan(milliseconds).all() else PlainColumn(milliseconds, is_date=True)
