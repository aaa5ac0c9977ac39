"""Access to the members of a Java object that are not public."""

from functools import cache

from wekabridge.errors import LearnerError
from wekabridge.java.classes import JavaObject


@cache
def _find_member(python_class: JavaObject, name: str, is_method: bool) -> JavaObject:
    java_class = python_class.class_
    while java_class is not None:
        for member in java_class.getDeclaredMethods() if is_method else java_class.getDeclaredFields():
            if member.getName() == name:
                member.setAccessible(True)
                return member
        java_class = java_class.getSuperclass()
    raise LearnerError(f"{python_class.class_.getName()} has no member {name} in this Weka. Use Weka 3.9.6.")


def read_field(java_object: JavaObject, name: str) -> JavaObject:
    """Return the value of a field. A primitive is boxed."""
    return _find_member(java_object.__class__, name, False).get(java_object)


def write_field(java_object: JavaObject, name: str, value: JavaObject) -> None:
    """Set a field that holds an object."""
    _find_member(java_object.__class__, name, False).set(java_object, value)


def call_method(java_object: JavaObject, name: str) -> JavaObject:
    """Call a method that has no parameters and no overload."""
    return _find_member(java_object.__class__, name, True).invoke(java_object)


def read_int(java_object: JavaObject, name: str) -> int:
    """Return an int field."""
    return int(_find_member(java_object.__class__, name, False).getInt(java_object))


def read_float(java_object: JavaObject, name: str) -> float:
    """Return a double field."""
    return float(_find_member(java_object.__class__, name, False).getDouble(java_object))


def read_flag(java_object: JavaObject, name: str) -> bool:
    """Return a boolean field."""
    return bool(_find_member(java_object.__class__, name, False).getBoolean(java_object))


def convert_numbers(java_array: JavaObject) -> tuple[float, ...]:
    """Copy a double[]. null is empty."""
    return () if java_array is None else tuple(memoryview(java_array).tolist())


def read_numbers(java_object: JavaObject, name: str) -> tuple[float, ...]:
    """Return a double[] field."""
    return convert_numbers(read_field(java_object, name))
