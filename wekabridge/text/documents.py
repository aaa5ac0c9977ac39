"""The text of a dataset's rows, and its positive class."""

import re

from wekabridge.data.state import DatasetState
from wekabridge.errors import DataError, InputError
from wekabridge.evaluation.options import find_class_index
from wekabridge.messages import format_list
from wekabridge.schema import decode_cells

WORD = re.compile(r"\w+(?:['’-]\w+)*")

_POSITIVE_LABELS = ("pos", "positive", "good", "1", "+1", "+", "true", "yes")


def extract_documents(data: DatasetState) -> list[str]:
    """Return the text columns of each row, joined and in lower case."""
    feature_indices = data.feature_indices
    text_indices = [index for index in feature_indices if data.attributes[index].kind == "string"]
    if len(feature_indices) == 1 and data.attributes[feature_indices[0]].is_indexed:
        text_indices = feature_indices  # short documents may have been read as labels
    if not text_indices:
        raise DataError("The data has no text column. Select it with text=, and the class with target=.")
    columns = [decode_cells(data.table.get_column(index), data.attributes[index].values, "") for index in text_indices]
    return [" ".join(texts).lower() for texts in zip(*columns, strict=True)]


def infer_positive_label(labels: list[str]) -> str | None:
    """Return the only label with a conventional name for the positive class."""
    candidates = [label for label in labels if label.lower() in _POSITIVE_LABELS]
    is_lowest_rating = candidates == ["1"] and not set(labels) <= {"1", "0", "-1"}
    return candidates[0] if len(candidates) == 1 and not is_lowest_rating else None


def find_positive_index(labels: list[str], positive: object) -> int:
    """Return the index of `positive`, or of the inferred positive class if it is None."""
    if positive is None:
        positive = infer_positive_label(labels)
    if positive is None:
        raise InputError(f"The positive class is ambiguous among {format_list(labels)}. Select it with positive=.")
    return find_class_index(positive, labels)
