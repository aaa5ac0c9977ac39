"""Comparison of the model's text in Weka's output with that of the retrained model."""

import difflib
import re
from collections import Counter
from typing import NamedTuple

from wekabridge.reproduction.parser import remove_quoting
from wekabridge.reproduction.verification import Difference
from wekabridge.reproduction.weka_output import normalize_whitespace

_MAX_DIFFERENCE_COUNT = 10
_MAX_CANDIDATE_COUNT = 2_000
_MAX_COMPARED_LENGTH = 300
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_BYTE_ORDER_MARK = re.compile(r"\ufeff|\u00ef\u00bb\u00bf")
# Object addresses and the width of padded tables are not part of the model.
_IGNORED_TEXT = re.compile(r"@[0-9a-f]{5,8}\b|(?<=[-=_]{3})[-=_]+| ")
_NON_ASCII_TEXT = re.compile(r"[^\x00-\x7f]+|\?+")


class TextComparison(NamedTuple):
    """A reported line is unmatched if the model has no similar line, as with a comment or an omission mark."""

    compared_count: int
    differences: list[Difference]
    unmatched_count: int


def mask_non_ascii_text(line: str) -> str:
    """Remove byte order marks, and replace other non-ASCII text. Saved output often has another encoding."""
    return _NON_ASCII_TEXT.sub("?", _BYTE_ORDER_MARK.sub("", line))


def _normalize_line(line: str) -> str:
    return mask_non_ascii_text(_IGNORED_TEXT.sub("", _DECIMAL_COMMA.sub(".", line)))


def compare_model_text(reported_lines: list[str], computed_text: str) -> TextComparison:
    """Look up each reported line in `computed_text`. The output may omit any part of the model."""
    computed_lines = [
        line for text in computed_text.splitlines() if (line := normalize_whitespace(remove_quoting(text)))
    ]
    unused_counts = Counter(map(_normalize_line, computed_lines))
    absent_lines = []
    for line in reported_lines:
        unused_counts[_normalize_line(line)] -= 1
        if unused_counts[_normalize_line(line)] < 0:
            absent_lines.append(line)
    unused_lines = [line[:_MAX_COMPARED_LENGTH] for line in computed_lines if unused_counts[_normalize_line(line)] > 0]
    differences = []
    for line in absent_lines[:_MAX_DIFFERENCE_COUNT]:
        for similar_line in difflib.get_close_matches(
            line[:_MAX_COMPARED_LENGTH], unused_lines[:_MAX_CANDIDATE_COUNT], n=1
        ):
            differences.append(Difference("Model text", line, similar_line))
    unmatched_count = 0 if differences else len(absent_lines)
    return TextComparison(len(reported_lines) - unmatched_count, differences, unmatched_count)
