"""The properties of a scheme, under the names that Weka's GUI shows."""

import jpype

from wekabridge.errors import LearnerError
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.weka import class_lookup
from wekabridge.weka.options import split_options

_NUMBER_TYPES = {"int": "Integer", "long": "Long", "float": "Float", "double": "Double"}


def list_properties(java_object: JavaObject) -> dict[str, JavaObject]:
    """Return the descriptor of each property that can be read and written."""
    descriptors = get_class("java.beans.Introspector").getBeanInfo(java_object.getClass()).getPropertyDescriptors()
    return {
        str(item.getName()): item
        for item in descriptors
        if item.getReadMethod() is not None and item.getWriteMethod() is not None and item.getName() != "options"
    }


def get_property(java_object: JavaObject, descriptor: JavaObject) -> JavaObject:
    """Return the value of a property."""
    return descriptor.getReadMethod().invoke(java_object)


def _select_tag(current_tag: JavaObject, value: object) -> JavaObject:
    tags = current_tag.getTags()
    for tag in tags:
        if str(value).lower() in (str(tag.getID()), str(tag.getIDStr()).lower(), str(tag.getReadable()).lower()):
            return get_class("weka.core.SelectedTag")(tag.getID(), tags)
    raise ValueError(f"one of {', '.join(repr(str(tag.getReadable())) for tag in tags)}")


def _convert_value(java_object: JavaObject, descriptor: JavaObject, value: object) -> JavaObject:
    """Raise ValueError, with a description of the valid values, if `value` does not fit the property's type."""
    java_type = descriptor.getPropertyType()
    type_name, text = str(java_type.getName()), str(value)
    if type_name == "boolean":
        if text not in ("True", "False"):
            raise ValueError("True or False")
        return get_class("java.lang.Boolean")(text == "True")
    if type_name in _NUMBER_TYPES:
        try:
            return get_class(f"java.lang.{_NUMBER_TYPES[type_name]}").valueOf(jpype.JString(text.removesuffix(".0")))
        except get_class("java.lang.NumberFormatException"):
            raise ValueError("an integer" if type_name in ("int", "long") else "a number") from None
    if type_name == "weka.core.SelectedTag":
        return _select_tag(get_property(java_object, descriptor), value)
    if type_name in ("java.lang.String", "java.io.File"):
        return get_class(type_name)(text)
    if not type_name.startswith("weka.") or not (tokens := split_options(text)):
        raise ValueError("set through its command-line option")
    family = class_lookup.SchemeFamily(str(descriptor.getName()), type_name, "weka", (), "")
    class_name = class_lookup.resolve_class_name(tokens[0], family)
    with class_lookup.lookup_lock:
        return get_class("weka.core.Utils").forName(java_type, class_name, jpype.JString[:](tokens[1:]))


def set_property(java_object: JavaObject, descriptor: JavaObject, value: object) -> None:
    """Set a property. The value of a nested scheme is its command line."""
    try:
        java_value = _convert_value(java_object, descriptor, value)
    except LearnerError:
        raise
    except ValueError as error:
        raise LearnerError(f"{descriptor.getName()} must be {error}; got {value!r}.") from None
    try:
        descriptor.getWriteMethod().invoke(java_object, jpype.JObject[:]([java_value]))
    except get_class("java.lang.reflect.InvocationTargetException") as error:
        raise LearnerError(f"{descriptor.getName()}={value!r} is invalid: {error.getCause().getMessage()}") from None
