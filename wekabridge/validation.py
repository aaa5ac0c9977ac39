"""Argument checks and size limits. docs/reliability.md lists the limits."""

from collections.abc import Sequence
from numbers import Integral

from wekabridge.errors import DataError, InputError

MAX_FILE_BYTES = 2_000_000_000
MAX_LINE_LENGTH = 50_000_000
MAX_CLASS_COUNT = 2_000
MAX_SHEET_CELL_COUNT = 50_000_000
MAX_LIBSVM_CELL_COUNT = 250_000_000
MAX_LIBSVM_INDEX = 2_000_000
MAX_WEKA_OUTPUT_LENGTH = 5_000_000
MAX_REPRODUCED_RUN_COUNT = 200
MAX_MODEL_DEPTH = 50_000

_MAX_INTEGER = 2**62
_MAX_ROWS_WITH_UNIQUE_LABELS = 100


def check_choice(name: str, value: object, choices: Sequence[str]) -> None:
    """Raise InputError unless the parameter `name` has one of `choices`."""
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}; got {name}={value!r}.")


def check_integer(name: str, value: object, min_value: int, error_type: type[InputError] = InputError) -> None:
    """Raise `error_type` unless the parameter `name` is an integer of `min_value` or more."""
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < min_value:
        raise error_type(f"{name} must be an integer of {min_value:,} or more; got {name}={value!r}.")
    if int(value) >= _MAX_INTEGER:
        raise error_type(f"{name} must be below 2^62; got {name}={value!r}.")


def check_class_count(column_name: str, class_count: int, row_count: int) -> None:
    """Reject a target that has too many classes for a confusion matrix, or a different class in every row."""
    is_identifier = class_count >= row_count > _MAX_ROWS_WITH_UNIQUE_LABELS
    if class_count > MAX_CLASS_COUNT or is_identifier:
        raise DataError(
            f"The target {column_name!r} has {class_count:,} distinct labels in {row_count:,} rows. The limit is "
            f"{MAX_CLASS_COUNT:,}, and fewer than the rows. If it is an ID column, select another with target=."
        )
