"""Conversion between Weka's attributes and `Attribute`."""

import numpy as np

from wekabridge.errors import DataError
from wekabridge.java import bulk
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.schema import ISO_DATE_FORMAT, Attribute, AttributeKind
from wekabridge.weka.handles import InstancesHandle

_KINDS_BY_TYPE_CODE: dict[int, AttributeKind] = {0: "numeric", 1: "nominal", 2: "string", 3: "date"}


def create_java_attribute(attribute: Attribute) -> JavaObject:
    """Convert `attribute` to a weka.core.Attribute."""
    attribute_class = get_class("weka.core.Attribute")
    if attribute.kind == "nominal":
        java_attribute = attribute_class(attribute.name, bulk.create_string_list(attribute.values))
    elif attribute.kind == "date":
        java_attribute = attribute_class(attribute.name, attribute.date_format)
    elif attribute.kind == "string":
        java_attribute = attribute_class(attribute.name, True)
        values = bulk.create_string_list(attribute.values).iterator()
        signature = "weka.core.Attribute.addStringValue(java.lang.String)"
        bulk.repeat_method(signature, len(attribute.values), java_attribute, values)
    else:
        java_attribute = attribute_class(attribute.name)
    if attribute.weight != 1:
        java_attribute.setWeight(attribute.weight)
    return java_attribute


def read_attribute(instances: InstancesHandle, index: int) -> Attribute:
    """Return one attribute of `instances`."""
    java_attribute = instances.attribute(index)
    name = str(java_attribute.name())
    kind = _KINDS_BY_TYPE_CODE.get(int(java_attribute.type()))
    if kind is None:
        raise DataError(f"The attribute {name!r} is relational, which is not supported. Flatten it in Weka first.")
    values = []
    if value_count := int(java_attribute.numValues()):
        stream = bulk.map_method("weka.core.Attribute.value(int)", value_count, java_attribute, np.arange(value_count))
        values = bulk.collect_strings(stream)
    date_format = str(java_attribute.getDateFormat()) if kind == "date" else ISO_DATE_FORMAT
    return Attribute(name, kind, tuple(values), date_format, float(java_attribute.weight()))


def _get_attribute_stream(instances: InstancesHandle) -> JavaObject:
    column_count = int(instances.numAttributes())
    return bulk.map_method("weka.core.Instances.attribute(int)", column_count, instances, np.arange(column_count))


def read_kinds(instances: InstancesHandle) -> list[AttributeKind]:
    """Return the type of each attribute. Raise DataError for a relational attribute."""
    type_codes = bulk.collect_numbers(_get_attribute_stream(instances), "weka.core.Attribute.type()")
    return [
        _KINDS_BY_TYPE_CODE.get(type_code) or read_attribute(instances, index).kind
        for index, type_code in enumerate(type_codes.astype(int).tolist())
    ]


def read_names(instances: InstancesHandle) -> list[str]:
    """Return the name of each attribute."""
    return bulk.collect_strings(_get_attribute_stream(instances).map(bulk.get_function("weka.core.Attribute.name()")))


def read_attributes(instances: InstancesHandle) -> tuple[Attribute, ...]:
    """Return all attributes. Numeric ones are read in bulk, because there can be very many."""
    weights = bulk.collect_numbers(_get_attribute_stream(instances), "weka.core.Attribute.weight()").tolist()
    properties = zip(read_names(instances), read_kinds(instances), weights, strict=True)
    return tuple(
        Attribute(name, weight=weight) if kind == "numeric" else read_attribute(instances, index)
        for index, (name, kind, weight) in enumerate(properties)
    )
