"""Parsing of ISO, numeric and month-name dates, with optional times. Every function processes a whole column."""

from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wekabridge.io import arrow
from wekabridge.io.arrow import StringArray
from wekabridge.schema import BoolArray, FloatArray

DATE_ORDERS = ("ymd", "dmy", "mdy")

_DATE_PATTERNS = (
    r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}",  # 2021-01-31, 31.01.2021, 1/31/21
    r"\d{1,2}[- ][a-z]{3,9}\.?[- ]\d{2,4}",  # 31 Jan 2021
    r"[a-z]{3,9}\.? \d{1,2},? \d{4}",  # January 31, 2021
)
_TIME_PATTERN = (
    r"(?:[ t](?P<hour>\d{1,2}):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d{1,6})\d*)?)?"
    r" ?(?:(?P<meridiem>[ap]m)|z|(?P<offset>[-+]\d\d(?::?\d\d)?))?)?"
)
_FIELD_SEPARATOR = "[-/., ]+"
_FIELDS_PATTERN = rf"^(?P<field0>\w+){_FIELD_SEPARATOR}(?P<field1>\w+){_FIELD_SEPARATOR}(?P<field2>\d+){_TIME_PATTERN}$"
_SHORT_YEAR_PATTERN = rf"(?:(?:\d{{1,2}}|[a-z]+){_FIELD_SEPARATOR}){{2}}\d{{1,2}}(?:[ t].*)?"
_DOTTED_DATE_PATTERN = r"[\d/-]+\..*"
_MONTH_NAMES = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_FIRST_SHORT_YEAR = 1969  # as in POSIX strptime
_MICROSECONDS_PER_SECOND = 1_000_000


def _parse_integer(text: str) -> int:
    """Return 0, which is an invalid day, for an absent field or a word."""
    return int(text) if text.isdecimal() else 0


def _parse_year(text: str, allow_short: bool) -> int:
    if len(text) == 2 and allow_short:
        return _FIRST_SHORT_YEAR + (int(text) - _FIRST_SHORT_YEAR) % 100
    return _parse_integer(text) if len(text) == 4 else 0


def _parse_month(text: str) -> int:
    months = (number for number, name in enumerate(_MONTH_NAMES, start=1) if name.startswith(text))
    return next(months, _parse_integer(text))


def _parse_offset_minutes(text: str) -> int:
    digits = text[1:].replace(":", "").ljust(4, "0")
    minutes = 60 * int(digits[:2]) + int(digits[2:])
    return -minutes if text.startswith("-") else minutes


def _compute_times(fields: pa.StructArray) -> tuple[NDArray[np.int64], BoolArray]:
    """Return the microseconds since midnight UTC, and whether each time is valid."""
    hours, minutes, seconds = (
        arrow.map_to_integers(fields.field(name), _parse_integer) for name in ("hour", "minute", "second")
    )
    microseconds = arrow.map_to_integers(fields.field("fraction"), lambda text: int(text.ljust(6, "0")))
    offset_minutes = arrow.map_to_integers(fields.field("offset"), _parse_offset_minutes)
    is_twelve_hour = arrow.match_pattern(fields.field("meridiem"), "[ap]m")
    is_afternoon = arrow.match_pattern(fields.field("meridiem"), "pm")
    is_valid_hour = np.where(is_twelve_hour, (hours >= 1) & (hours <= 12), hours < 24)
    is_valid = is_valid_hour & (minutes < 60) & (seconds < 60) & (np.abs(offset_minutes) < 24 * 60)
    afternoon_offsets = np.where(is_afternoon, 12, 0)
    hours = np.where(is_twelve_hour, hours % 12 + afternoon_offsets, hours)
    total_seconds = (hours * 60 + minutes - offset_minutes) * 60 + seconds
    return total_seconds * _MICROSECONDS_PER_SECOND + microseconds, is_valid


def _compute_days(fields: pa.StructArray, order: str) -> tuple[NDArray[np.int64], BoolArray]:
    """Return the days since 1970, and whether each date is valid with its fields in `order`."""
    fields_by_unit = {unit: fields.field(f"field{index}") for index, unit in enumerate(order)}
    years = arrow.map_to_integers(fields_by_unit["y"], partial(_parse_year, allow_short=order != "ymd"))
    months = arrow.map_to_integers(fields_by_unit["m"], _parse_month)
    days = arrow.map_to_integers(fields_by_unit["d"], _parse_integer)
    calendar_months = ((years - 1970) * 12 + months - 1).astype("datetime64[M]")
    dates = calendar_months.astype("datetime64[D]") + (days - 1).astype("timedelta64[D]")
    is_within_month = dates.astype("datetime64[M]") == calendar_months
    is_valid = (years >= 1) & (months >= 1) & (months <= 12) & is_within_month
    return dates.astype(np.int64), is_valid


def parse_dates(texts: StringArray) -> dict[str, FloatArray]:
    """Return, for each of `DATE_ORDERS`, the milliseconds since 1970, or NaN. A time without a zone is UTC."""
    milliseconds_by_order = {order: np.full(len(texts), np.nan) for order in DATE_ORDERS}
    is_candidate = arrow.match_pattern(texts, f"(?:{'|'.join(_DATE_PATTERNS)}){_TIME_PATTERN}")
    if not is_candidate.any():
        return milliseconds_by_order
    candidates = pc.utf8_lower(arrow.filter_strings(texts, is_candidate))
    fields = pc.extract_regex(candidates, _FIELDS_PATTERN)
    times, is_valid_time = _compute_times(fields)
    for order, milliseconds in milliseconds_by_order.items():
        days, is_valid_date = _compute_days(fields, order)
        if order == "mdy":
            is_valid_date &= ~arrow.match_pattern(candidates, _DOTTED_DATE_PATTERN)  # no locale writes 01.31.2021
        microseconds = days * 86_400 * _MICROSECONDS_PER_SECOND + times
        milliseconds[is_candidate] = np.where(is_valid_date & is_valid_time, microseconds / 1000, np.nan)
    return milliseconds_by_order


def has_two_digit_years(texts: StringArray) -> bool:
    """Return whether any of the dates has a year of two digits."""
    return bool(arrow.match_pattern(texts, _SHORT_YEAR_PATTERN).any())


def get_pattern_order(pattern: str) -> str:
    """Return the order of year, month and day in a Java date pattern, such as "dmy"."""
    return "".join(dict.fromkeys(letter for letter in pattern if letter in "yMd")).lower()
