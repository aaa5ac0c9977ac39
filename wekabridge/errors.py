"""The exceptions and the warning that wekabridge raises."""

import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class WekaBridgeError(Exception):
    """Base class of every wekabridge error.

    Attributes
    ----------
    java_trace : str
        Stack trace of the Java exception that caused the error; empty if there was none.
    java_class_name : str
        Class of that Java exception.
    """

    java_trace = ""
    java_class_name = ""


class InputError(WekaBridgeError, ValueError):
    """An argument, option or file is invalid."""


class DataError(InputError):
    """Data cannot be read, written, or aligned with the training data."""


class MissingTargetError(DataError):
    """Rows that are to be scored have no target."""


class SplitError(InputError):
    """The rows cannot be split as requested."""


class LeakageError(SplitError):
    """Preprocessing has let information about the test rows reach the training rows."""


class LearnerError(InputError):
    """A classifier or another scheme cannot be configured, or cannot process the data."""


class UnknownSchemeError(LearnerError):
    """Weka has no scheme with the requested name."""


class PackageError(InputError):
    """A Weka package cannot be installed or removed."""


class JavaError(WekaBridgeError, RuntimeError):
    """Java cannot start, or is unavailable in this process."""


class HeapError(JavaError):
    """Java ran out of memory."""


class CrossCheckError(WekaBridgeError):
    """Weka and the reference implementation disagree on a metric, or a fold tests on its training rows."""


class WekaBridgeWarning(UserWarning):
    """A condition that affects the interpretation of a result."""


def _count_library_frames() -> int:
    frame = sys._getframe(1)
    frame_count = 0
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("wekabridge."):
        frame = frame.f_back
        frame_count += 1
    return frame_count


def emit_warnings(messages: Iterable[str]) -> None:
    """Emit a WekaBridgeWarning for each message, attributed to the line that called into wekabridge."""
    for message in messages:
        warnings.warn(message, WekaBridgeWarning, stacklevel=_count_library_frames() + 1)


@contextmanager
def add_error_context(error_type: type[WekaBridgeError], prefix: str) -> Iterator[None]:
    """Prepend `prefix` to the message of any `error_type` in the block, keeping its type and its Java trace."""
    try:
        yield
    except error_type as error:
        error.args = (f"{prefix}{error}",)
        raise
