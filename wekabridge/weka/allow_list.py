"""The classes that a model file may contain. Java deserialization can run code, so no other class is read."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from wekabridge import validation
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.weka import external_classes

_ALLOWED_PATTERNS = (
    "weka.**",
    "no.uib.cipr.matrix.**",
    "java.io.File",
    "java.lang.*",
    "java.math.*",
    "java.text.*",
    "java.time.*",
    "java.util.*",
    "java.util.concurrent.**",
    "java.util.regex.Pattern",
    "sun.util.calendar.ZoneInfo",
)
_FILTER_INTERFACE = "java.io.ObjectInputFilter"
_installation_lock = threading.Lock()


def create_object_filter(max_array_length: int | None = None) -> JavaObject:
    """Return an ObjectInputFilter that accepts Weka's classes, those of its extensions, and a few of Java's."""
    limits = [f"maxdepth={validation.MAX_MODEL_DEPTH}"]
    if max_array_length is not None:
        limits.append(f"maxarray={max_array_length}")
    patterns = [*limits, *_ALLOWED_PATTERNS, *external_classes.list_extension_patterns(), "!*"]
    return get_class(f"{_FILTER_INTERFACE}$Config").createFilter(";".join(patterns))


def _create_dispatching_filter(thread_filter: JavaObject) -> JavaObject:
    """Return a filter that delegates to the filter in a ThreadLocal, or accepts everything if there is none."""
    handles = get_class("java.lang.invoke.MethodHandles")
    lookup = handles.publicLookup()
    object_class = get_class("java.lang.Object").class_
    filter_class = get_class(_FILTER_INTERFACE).class_
    get_filter = lookup.unreflect(get_class("java.lang.ThreadLocal").class_.getMethod("get")).bindTo(thread_filter)
    apply_default = get_class("java.util.Objects").class_.getMethod("requireNonNullElse", object_class, object_class)
    permissive_filter = get_class(f"{_FILTER_INTERFACE}$Config").createFilter("*")
    select_filter = handles.insertArguments(lookup.unreflect(apply_default), 1, permissive_filter)
    select_filter = handles.filterReturnValue(get_filter, select_filter)
    select_filter = select_filter.asType(select_filter.type().changeReturnType(filter_class))
    check_input = filter_class.getMethod("checkInput", get_class(f"{_FILTER_INTERFACE}$FilterInfo").class_)
    handle = handles.foldArguments(lookup.unreflect(check_input), select_filter)
    return get_class("java.lang.invoke.MethodHandleProxies").asInterfaceInstance(filter_class, handle)


@cache
def _install_dispatching_filter() -> tuple[JavaObject, JavaObject]:
    """Return the ThreadLocal of the process-wide filter, and the filter to store in it.

    A process has one such filter. It is per thread, so that other Java code in the process is not restricted.
    """
    thread_filter = get_class("java.lang.InheritableThreadLocal")()
    config = get_class(f"{_FILTER_INTERFACE}$Config")
    if config.getSerialFilter() is None:  # otherwise the user has configured a filter, which cannot be replaced
        config.setSerialFilter(_create_dispatching_filter(thread_filter))
    return thread_filter, create_object_filter()


@contextmanager
def restrict_deserialization() -> Iterator[None]:
    """Apply the allow-list to every stream that this thread reads in the block, including those that Weka opens."""
    with _installation_lock:
        thread_filter, object_filter = _install_dispatching_filter()
    previous_filter = thread_filter.get()
    thread_filter.set(object_filter)
    try:
        yield
    finally:
        thread_filter.set(previous_filter)
