"""Access to Java classes. Only the packages `java` and `weka` may import this module."""

from functools import cache
from typing import Any, TypeAlias

import jpype

from wekabridge.java import runtime

# JPype creates the members of a Java object at run time, so they have no static type.
JavaObject: TypeAlias = Any

_load_class = cache(jpype.JClass)


def get_class(name: str) -> JavaObject:
    """Return the Java class with the fully qualified `name`, starting the JVM if necessary."""
    runtime.ensure_jvm()
    return _load_class(name)
