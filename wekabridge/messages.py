"""Formatting of users' values for error messages, notes and labels."""

from collections import Counter
from collections.abc import Iterable, Sequence

_MAX_VALUE_LENGTH = 60
_MAX_COMPARED_LENGTH = 100


def quote_value(value: object) -> str:
    """Return `value` as quoted text, truncated to a length that suits a message."""
    text = str(value)
    if len(text) > _MAX_VALUE_LENGTH:
        text = text[: _MAX_VALUE_LENGTH - 3] + "..."
    return repr(text)


def format_list(items: Iterable[object], max_count: int = 8) -> str:
    """Join the first `max_count` items with commas, and state how many are omitted."""
    texts = [str(item)[:_MAX_VALUE_LENGTH] for item in items]
    joined_text = ", ".join(texts[:max_count])
    omitted_count = len(texts) - max_count
    return f"{joined_text} and {omitted_count:,} more" if omitted_count > 0 else joined_text


def format_suggestion(name: str, valid_names: Iterable[str]) -> str:
    """Return " Did you mean ...?" with the `valid_names` that resemble `name`, or "" if none does."""
    import difflib

    names_by_lower_case = {valid_name.lower(): valid_name for valid_name in valid_names}
    matches = difflib.get_close_matches(name[:_MAX_COMPARED_LENGTH].lower(), names_by_lower_case, n=3)
    if not matches:
        return ""
    return f" Did you mean {' or '.join(names_by_lower_case[match] for match in matches)}?"


def deduplicate_names(names: Sequence[str]) -> list[str]:
    """Append its position to each name that occurs more than once."""
    name_counts = Counter(names)
    return [f"{name} #{number}" if name_counts[name] > 1 else name for number, name in enumerate(names, start=1)]
