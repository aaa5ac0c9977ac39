"""Parsing of missing values and of localized numbers. Every function processes a whole column."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pyarrow.compute as pc

from wekabridge.io import arrow
from wekabridge.io.arrow import StringArray
from wekabridge.predictors.records import MISSING_LITERALS, MISSING_NUMBER_LITERALS
from wekabridge.schema import BoolArray, FloatArray

UNIT_SYMBOLS = "%$€£¥"

_THOUSANDS_SEPARATORS = {".": ", '\u00a0\u202f", ",": ". '\u00a0\u202f"}
# By first byte. "i" can start "inf".
_IS_WORD_START = np.array([bytes([code]).isalpha() and code not in b"iI" for code in range(256)])
_MINUS_SIGN = "\u2212"
_SPACE = r"[\s\p{Zs}]"
# Digits that a float would not preserve: a leading zero, as in a postcode, or more than 16 of them.
_CODE_PATTERN = r"0\d{3,}|\d{17,}"


@cache
def _build_number_pattern(decimal: str) -> str:
    integer = rf"(?:[1-9]\d{{0,2}}(?:[{_THOUSANDS_SEPARATORS[decimal]}]\d{{3}})+|\d+)"
    mantissa = rf"(?:{integer}(?:[{decimal}]\d*)?|[{decimal}]\d+)"
    sign = f"[-+{_MINUS_SIGN}]?"
    magnitude = rf"(?:{mantissa}(?:e{sign}\d+)?|inf(?:inity)?)"
    unit = f"[{UNIT_SYMBOLS}]"
    prefix = f"(?:{sign}{unit}{_SPACE}?|{unit}{_SPACE}?{sign})"
    pattern = f"{sign}{magnitude}(?:{_SPACE}?{unit})?|{prefix}{magnitude}"
    return pattern.replace(r"\d", r"\p{Nd}")  # in pyarrow, \d excludes the digits of other scripts


def find_missing_numbers(texts: StringArray) -> BoolArray:
    """Return whether each text is a missing value in a column of numbers or dates."""
    literals = arrow.create_string_array([*MISSING_LITERALS, *MISSING_NUMBER_LITERALS])
    return arrow.convert_to_mask(pc.is_in(pc.ascii_lower(texts), value_set=literals))


def find_numbers(texts: StringArray, decimal_marks: str = ".,") -> BoolArray:
    """Return whether each text is a number with any of `decimal_marks`."""
    # Compiling the pattern takes longer than reading a column of labels, so words are excluded first.
    is_number: BoolArray = ~_IS_WORD_START[arrow.get_edge_bytes(texts, is_last=False)]
    if is_number.any():
        pattern = "|".join(map(_build_number_pattern, decimal_marks))
        is_number[is_number] = arrow.match_pattern(arrow.filter_strings(texts, is_number), pattern)
    return is_number


def count_numbers(texts: Sequence[str]) -> int:
    """Return how many of `texts` are numbers, with either decimal mark."""
    return int(find_numbers(arrow.create_string_array(texts)).sum())


def find_codes(texts: StringArray) -> BoolArray:
    """Return whether each text is a string of digits that conversion to a number would change."""
    return arrow.match_pattern(texts, _CODE_PATTERN)


def parse_numbers(texts: StringArray, decimal: str) -> FloatArray:
    """Parse numbers with thousands separators and a percent or currency symbol. Any other text gives NaN."""
    is_number = find_numbers(texts, decimal)
    numbers = np.full(len(texts), np.nan)
    if not is_number.any():
        return numbers
    digits = arrow.filter_strings(texts, is_number)
    digits = pc.replace_substring_regex(digits, f"[+{UNIT_SYMBOLS}{_THOUSANDS_SEPARATORS[decimal]}]|{_SPACE}", "")
    digits = pc.replace_substring(digits, _MINUS_SIGN, "-")
    digits = pc.replace_substring(digits, decimal, ".")
    if pc.all(pc.string_is_ascii(digits)).as_py():
        numbers[is_number] = arrow.cast_to_floats(digits)
    else:
        numbers[is_number] = [float(text) for text in digits.to_pylist()]
    return numbers
