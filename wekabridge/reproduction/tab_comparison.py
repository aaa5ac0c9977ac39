"""Comparison of a tab's reported lines with the lines of its reproduction."""

import difflib
import re
from collections import Counter
from collections.abc import Collection

from wekabridge.reproduction.model_text import TextComparison, mask_non_ascii_text
from wekabridge.reproduction.verification import Difference

_MAX_SIMILARITY_SEARCH_COUNT = 20
_MAX_CANDIDATE_COUNT = 2_000
_MAX_COMPARED_LENGTH = 300
_MAX_NAME_WORD_COUNT = 5
_SIGNIFICANT_DIGIT_COUNT = 10
_ATTRIBUTE_STATISTIC = re.compile(r"mean |std\. dev\. |Normal Distribution|Discrete Estimator")
_UNCOMPARED_LINE = re.compile(r"==|Time taken|Elapsed time|[-=]+$")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_UNROUNDED_NUMBER = re.compile(r"(?<!\d)\d{1,20}\.\d{11,20}")  # its last digits depend on the order of a sum
_PADDING = re.compile(r"(?<=[(\[]) | (?=[%)\]])|(?<=\+-) |[<>]")
_RULE_METRICS = re.compile(r" lift:\(.*")


def _normalize_line(line: str) -> str:
    line = _UNROUNDED_NUMBER.sub(lambda match: f"{float(match[0]):.{_SIGNIFICANT_DIGIT_COUNT}g}", line)
    return mask_non_ascii_text(_PADDING.sub("", _DECIMAL_COMMA.sub(".", line)))


def _create_keys(lines: list[str], names: Collection[str]) -> list[str]:
    """A statistic of EM or of a density is prefixed with the attribute that precedes it."""
    keys = []
    attribute_line = ""
    for line in lines:
        if line in names or line.startswith("Attribute: "):
            attribute_line = line
        keys.append(_normalize_line(f"{attribute_line} {line}" if _ATTRIBUTE_STATISTIC.match(line) else line))
    return keys


def _count_keys(keys: list[str]) -> Counter[str]:
    # Weka 3.6 ends a rule after its confidence.
    return Counter(keys) + Counter(_RULE_METRICS.sub("", key) for key in keys if _RULE_METRICS.search(key))


def _starts_with_name(line: str, names: Collection[str]) -> bool:
    return any(" ".join(line.split(" ", count)[:count]) in names for count in range(1, _MAX_NAME_WORD_COUNT + 1))


def _list_value_lines(lines: list[str], names: Collection[str]) -> list[str]:
    """A line has a value if it has a digit, starts with an attribute's name, or states that no rule was found."""
    return [
        line
        for line in lines
        if not _UNCOMPARED_LINE.match(line)
        and (line in names or re.search(r"\d|^No .*found", line) or _starts_with_name(line, names))
    ]


def compare_lines(reported_lines: list[str], computed_lines: list[str], names: Collection[str]) -> TextComparison:
    """Look up each reported line that has a value. The output may omit lines, and have comments before or after."""
    reported_lines, computed_lines = _list_value_lines(reported_lines, names), _list_value_lines(computed_lines, names)
    computed_keys = _create_keys(computed_lines, names)
    unused_counts = _count_keys(computed_keys)
    matched_indices: list[int] = []
    absent_indices: list[int] = []
    for index, key in enumerate(_create_keys(reported_lines, names)):
        unused_counts[key] -= 1
        (absent_indices if unused_counts[key] < 0 else matched_indices).append(index)
    pairs = zip(computed_lines, computed_keys, strict=True)
    unused_lines = [line[:_MAX_COMPARED_LENGTH] for line, key in pairs if unused_counts[key] > 0]
    differences = []
    for count, index in enumerate(absent_indices):
        line = reported_lines[index][:_MAX_COMPARED_LENGTH]
        candidates = unused_lines[:_MAX_CANDIDATE_COUNT] if count < _MAX_SIMILARITY_SEARCH_COUNT else []
        similar_lines = difflib.get_close_matches(line, candidates, n=1)
        is_outside = bool(matched_indices) and not matched_indices[0] < index < matched_indices[-1]
        is_prose = len(re.findall(r"(?:^| )[^\W\d_]+\b(?!=)", line)) > 2 and "==>" not in line
        if similar_lines or not (is_outside and is_prose):
            differences.append(
                Difference(f"Value line {index + 1}", line, similar_lines[0] if similar_lines else "none")
            )
    comment_count = len(absent_indices) - len(differences)
    return TextComparison(len(reported_lines) - comment_count, differences, comment_count)
