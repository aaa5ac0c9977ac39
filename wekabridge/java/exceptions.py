"""Translation of Java exceptions into errors that are readable and picklable."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import jpype

from wekabridge.errors import HeapError, JavaError, WekaBridgeError
from wekabridge.java import runtime
from wekabridge.java.classes import JavaObject, get_class

Output = TypeVar("Output")

_WRAPPER_EXCEPTIONS = ("java.lang.reflect.UndeclaredThrowableException", "java.util.concurrent.ExecutionException")
_MAX_MESSAGE_LENGTH = 600


def _get_class_name(exception: JavaObject) -> str:
    return str(exception.getClass().getName())


def _format_message(exception: JavaObject) -> str:
    class_name = _get_class_name(exception)
    if class_name == "java.lang.StackOverflowError":
        return "the model is nested too deeply; prune it or limit its depth"
    message = " ".join(str(exception.getMessage() or "").split())[:_MAX_MESSAGE_LENGTH]
    if "filter status: REJECTED" in message:  # Weka keeps only the text of the InvalidClassException
        return "a model file that the scheme names contains a class that is not on the allow-list"
    is_from_weka_or_io = class_name.startswith(("weka.", "java.io."))
    is_generic = class_name.endswith((".Exception", "ArgumentException"))
    if message and (is_from_weka_or_io or is_generic):
        return message
    return f"{class_name.rpartition('.')[2]} {message}".strip()


def _create_heap_error() -> HeapError:
    heap_megabytes = runtime.ensure_jvm().max_heap_bytes >> 20
    doubled_gigabytes = heap_megabytes // 512 + 1
    return HeapError(
        f"Java ran out of memory with a heap of {heap_megabytes:,} MB. Use less data, or increase the heap before "
        f"the first use of Java, with wb.start(heap='{doubled_gigabytes}g')."
    )


def _convert_exception(
    exception: JavaObject, out_of_memory_class: type, error_type: type[WekaBridgeError], prefix: str
) -> WekaBridgeError:
    cause = exception
    while not isinstance(cause, out_of_memory_class):
        if _get_class_name(cause) not in _WRAPPER_EXCEPTIONS or cause.getCause() is None:
            error = error_type(prefix + _format_message(cause))
            error.java_trace = str(cause.stacktrace())
            error.java_class_name = _get_class_name(cause)
            return error
        cause = cause.getCause()
    return _create_heap_error()


@contextmanager
def translate_exceptions(error_type: type[WekaBridgeError], prefix: str = "") -> Iterator[None]:
    """Raise `error_type`, with `prefix` and Java's message, for any Java exception in the block."""
    out_of_memory_class = get_class("java.lang.OutOfMemoryError")  # cannot be loaded once the heap is full
    try:
        yield
    except jpype.JException as exception:
        error = _convert_exception(exception, out_of_memory_class, error_type, prefix)
        try:
            raise error from None
        finally:
            error.__context__ = None  # Dask pickles the context too, and a Java exception is not picklable


def call_java(function: Callable[..., Output], *args: object) -> Output:
    """Call `function` on this thread, and translate any Java exception. The call is not interruptible."""
    try:
        with translate_exceptions(JavaError):
            return function(*args)
    except HeapError as error:
        message = str(error)
    # The traceback and the arguments would keep the partial model or data alive, and the heap full.
    del args
    gc.collect()
    raise HeapError(message)
