"""The type of a column whose source declares none. CSV files and DataFrames share these rules."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np

from wekabridge.errors import DataError
from wekabridge.io.column_types import ColumnSpec
from wekabridge.messages import format_list, quote_value
from wekabridge.schema import Attribute, FloatArray

Column: TypeAlias = tuple[Attribute, FloatArray]
Value = TypeVar("Value", bound=Hashable)

_MAX_INTEGER_CLASS_COUNT = 20
_MAX_INTEGER_LABEL = 1e15
_TEXT_SAMPLE_SIZE = 500
_MAX_SMALL_LABEL_COUNT = 20


class _TextThresholds(NamedTuple):
    """The mean sizes from which a column's values are documents."""

    word_count: int
    length: int
    word_count_with_many_values: int


_DEFAULT_THRESHOLDS = _TextThresholds(word_count=8, length=50, word_count_with_many_values=3)
# The only feature is more probably a document, and is one above these sizes even if its values repeat.
_ONLY_FEATURE_THRESHOLDS = _TextThresholds(word_count=3, length=15, word_count_with_many_values=2)
_ONLY_FEATURE_REPEATED_LENGTH = 30


def format_label(value: object) -> str:
    """Convert a label to text, so that 1.0 and 1 are the same label."""
    if isinstance(value, float | np.floating) and float(value).is_integer() and abs(float(value)) < _MAX_INTEGER_LABEL:
        return str(int(value))
    return str(value)


def encode_values(values: Sequence[Value]) -> tuple[list[Value], FloatArray]:
    """Return the distinct values in order of first appearance, and each value's index among them."""
    indices = {value: index for index, value in enumerate(dict.fromkeys(values))}
    return list(indices), np.fromiter(map(indices.__getitem__, values), float, len(values))


def has_integer_classes(distinct_numbers: FloatArray, value_count: int) -> bool:
    """Return whether a target with these distinct values is read as classes."""
    class_count = len(distinct_numbers)
    has_repeats = class_count < value_count or class_count <= 2
    is_small = 0 < class_count <= _MAX_INTEGER_CLASS_COUNT
    return is_small and has_repeats and all(number.is_integer() for number in distinct_numbers.tolist())


def _describe_integer_target(name: str, distinct_numbers: FloatArray, is_classification: bool) -> list[str]:
    if not len(distinct_numbers) or (distinct_numbers != np.trunc(distinct_numbers)).any():
        return []
    description = f"The target {name!r} has {len(distinct_numbers):,} distinct integers"
    if is_classification:
        return [f"{description}, so the task is classification. If it is a quantity, use numeric={name!r}."]
    return [f"{description}, so the task is regression. If they are classes, use nominal={name!r}."]


def convert_numbers(spec: ColumnSpec, numbers: FloatArray) -> Column:
    """Return a numeric column, or a nominal one if `spec` requires that or it is a target with few integers.

    The labels are in ascending order, as in Weka's NumericToNominal.
    """
    may_be_nominal = spec.kind in ("nominal", "string") or (spec.kind is None and spec.is_target)
    if not may_be_nominal:
        return Attribute(spec.name), numbers
    is_present = ~np.isnan(numbers)
    distinct_numbers = np.unique(numbers[is_present])
    if spec.kind is None:
        is_classification = has_integer_classes(distinct_numbers, int(is_present.sum()))
        spec.notes.extend(_describe_integer_target(spec.name, distinct_numbers, is_classification))
        if not is_classification:
            return Attribute(spec.name), numbers
    labels = tuple(int(number) if number.is_integer() else number for number in distinct_numbers.tolist())
    attribute = Attribute(spec.name, spec.kind or "nominal", tuple(map(str, labels)), original_values=labels)
    return attribute, np.where(is_present, np.searchsorted(distinct_numbers, numbers), np.nan)


def is_free_text(spec: ColumnSpec, distinct_texts: Sequence[str], row_count: int) -> bool:
    """Return whether a column of text holds documents instead of labels."""
    if spec.kind or spec.is_target or not distinct_texts:
        return spec.kind == "string"
    sample = distinct_texts[:_TEXT_SAMPLE_SIZE]
    mean_length = sum(map(len, sample)) / len(sample)
    mean_word_count = sum(len(text.split()) for text in sample) / len(sample)
    is_high_cardinality = len(distinct_texts) > row_count / 2
    has_many_values = len(distinct_texts) > _MAX_SMALL_LABEL_COUNT
    thresholds = _ONLY_FEATURE_THRESHOLDS if spec.is_only_feature else _DEFAULT_THRESHOLDS
    has_many_words = mean_word_count >= thresholds.word_count
    if spec.is_only_feature and (has_many_words or mean_length >= _ONLY_FEATURE_REPEATED_LENGTH):
        return True
    is_long = has_many_words or mean_length >= thresholds.length
    has_many_phrases = has_many_values and mean_word_count >= thresholds.word_count_with_many_values
    return is_high_cardinality and (is_long or has_many_phrases)


def _normalize_label(label: str) -> str:
    folded_label = unicodedata.normalize("NFKC", label).casefold()
    return "".join(folded_label.split()).rstrip(".")


def _list_similar_labels(labels: Iterable[str]) -> list[str]:
    labels_by_normal_form = defaultdict(list)
    for label in labels:
        labels_by_normal_form[_normalize_label(label)].append(label)
    return [" / ".join(map(quote_value, group)) for group in labels_by_normal_form.values() if len(group) > 1]


def check_similar_labels(spec: ColumnSpec, labels: Collection[str]) -> None:
    """Reject an inferred target in which one class seems to have two spellings. For a feature, add a note."""
    # Single letters, as in character recognition, are distinct classes in either case.
    groups = _list_similar_labels(label for label in labels if len(label) > 1)
    if groups and spec.is_target and spec.kind is None:
        raise DataError(
            f"The target {spec.name!r} has labels that differ only in case, spacing or punctuation: "
            f"{format_list(groups, 3)}. Write them identically. If they are distinct, use nominal={spec.name!r}."
        )
    spec.notes.extend(describe_similar_labels(spec.name, labels))


def describe_similar_labels(column_name: str, labels: Iterable[str]) -> list[str]:
    """Return a note on the labels that differ only in case, spacing or a final period, if there are any."""
    groups = _list_similar_labels(labels)
    if not groups:
        return []
    return [
        f"Column {column_name!r} has labels that differ only in case, spacing or punctuation, and they remain "
        f"distinct: {format_list(groups, 3)}. If they are the same label, write them identically."
    ]
