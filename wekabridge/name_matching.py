"""Matching of column names and labels that differ only in ways that files and people introduce."""

from collections import Counter
from collections.abc import Sequence

# Weka's CSVLoader keeps a byte order mark in the first name, decoded as UTF-8 or as cp1252, and any quotes after it.
_BYTE_ORDER_MARKS = ("\ufeff", "\u00ef\u00bb\u00bf")
_UNNAMED_FIRST_COLUMN = "column1"


def _normalize_name(name: str) -> str:
    for mark in _BYTE_ORDER_MARKS:
        name = name.removeprefix(mark)
    return name.strip().strip('"').casefold() or _UNNAMED_FIRST_COLUMN


def map_similar_texts(texts: Sequence[str], expected_texts: Sequence[str]) -> dict[str, str]:
    """Map each text that is not expected to the only expected text that differs in just spacing and letter case."""
    expected_set = set(expected_texts)
    other_texts = [text for text in texts if text not in expected_set]
    if not other_texts:
        return {}
    form_counts = Counter(map(_normalize_name, expected_texts))
    expected_by_form = {_normalize_name(text): text for text in expected_texts}
    # A text that differs in spacing alone is matched even if another differs from it in letter case.
    stripped_counts = Counter(text.strip() for text in expected_texts)
    expected_by_stripped = {text.strip(): text for text in expected_texts}
    matches = {}
    for text in other_texts:
        if stripped_counts[text.strip()] == 1:
            matches[text] = expected_by_stripped[text.strip()]
        elif form_counts[_normalize_name(text)] == 1:
            matches[text] = expected_by_form[_normalize_name(text)]
    return matches


def match_names(names: Sequence[str], expected_names: Sequence[str]) -> list[str]:
    """Return `names`, with the expected spelling of each one that is the only match of an expected name."""
    matches = map_similar_texts(names, expected_names)
    claim_counts = Counter(matches.get(name, name) for name in names) if matches else Counter()
    return [matches[name] if name in matches and claim_counts[matches[name]] == 1 else name for name in names]
