"""Formatting of numbers, and escaping of users' text, for every renderer."""

import math
import re

# Control characters except tab and newline, bidirectional overrides, and surrogates.
_UNPRINTABLE_CHARACTER = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MAX_FIXED_POINT_VALUE = 1e7


def escape_control_characters(text: str) -> str:
    """Replace the characters that a terminal would interpret with escape sequences. Tabs and newlines remain."""
    return _UNPRINTABLE_CHARACTER.sub(lambda match: ascii(match[0]).strip("'"), text)


def escape_to_single_line(text: str) -> str:
    """Like `escape_control_characters`, and also escape tabs and newlines."""
    return escape_control_characters(text).replace("\n", "\\n").replace("\t", "\\t")


def format_number(value: float, decimals: int = 4) -> str:
    """Format a metric value. NaN is "?", as in Weka."""
    if math.isnan(value):
        return "?"
    return f"{value:.{decimals}f}" if abs(value) < _MAX_FIXED_POINT_VALUE else f"{value:.{decimals}e}"
