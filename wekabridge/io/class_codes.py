"""A target whose cells look like numbers, but which would lose a class if it were parsed as numbers."""

from collections.abc import Callable

import numpy as np
import pyarrow.compute as pc

from wekabridge.errors import DataError
from wekabridge.io import arrow, literals, type_inference
from wekabridge.io.arrow import StringArray

_MAX_CODE_COUNT = 100
_CLASS_WORD_PATTERN = "none|nil|-"  # missing values among numbers, but also common names of a class


def find_equal_numbers(texts: list[str], decimal: str) -> tuple[str, str] | None:
    """Return two distinct `texts` that parse to the same number."""
    numbers = literals.parse_numbers(arrow.create_string_array(texts), decimal).tolist()
    texts_by_number: dict[float, str] = {}
    for text, number in zip(texts, numbers, strict=True):
        if not np.isnan(number) and texts_by_number.setdefault(number, text) != text:
            return texts_by_number[number], text
    return None


def requires_labels(
    name: str, cells: StringArray, decimal: str, has_na_values: bool, locate_row: Callable[[int], str]
) -> bool:
    """Return whether the target `name` must be read as labels. Raise DataError if that is ambiguous."""
    texts, indices = arrow.encode_strings(pc.utf8_trim_whitespace(cells))
    if len(texts) > _MAX_CODE_COUNT or len(texts) == len(cells) > 3:
        return False
    numbers = literals.parse_numbers(texts, decimal)
    is_number = ~np.isnan(numbers)
    if not (is_number | literals.find_missing_numbers(texts)).all():
        return False
    text_list = texts.to_pylist()
    has_classes = type_inference.has_integer_classes(np.unique(numbers[is_number]), int(is_number[indices].sum()))
    is_class_word = arrow.match_pattern(texts, _CLASS_WORD_PATTERN)
    if has_classes and is_class_word.any():
        if has_na_values:
            return True
        word = text_list[int(is_class_word.argmax())]
        raise DataError(
            f"{locate_row(int(is_class_word[indices].argmax()))}: the target {name!r} has "
            f"{word!r} among numbers. If it is a class, use nominal={name!r}. If it is a missing value, use "
            f"na_values={word!r}."
        )
    equal_texts = find_equal_numbers(text_list, decimal)
    if equal_texts is None:
        return False
    if arrow.match_pattern(texts, r"\d+")[is_number].all():  # they differ in leading zeros, which only codes have
        return True
    if not has_classes and 2 * len(texts) > len(cells):  # values that rarely repeat are measurements
        return False
    first_text, second_text = equal_texts
    row_index = int((indices == text_list.index(second_text)).argmax())
    raise DataError(
        f"{locate_row(row_index)}: the target {name!r} has both {first_text!r} and {second_text!r}. If they are "
        f"distinct classes, use nominal={name!r}; for regression, numeric={name!r}. Otherwise write them identically."
    )
