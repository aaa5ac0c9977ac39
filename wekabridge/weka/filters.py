"""Fitting and applying Weka filters."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wekabridge.errors import LearnerError
from wekabridge.java import bulk, serialization
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.java.exceptions import translate_exceptions
from wekabridge.schema import Header
from wekabridge.weka import allow_list
from wekabridge.weka import instances as instances_api
from wekabridge.weka.attributes import read_attributes
from wekabridge.weka.class_lookup import FILTERS
from wekabridge.weka.handles import FilterHandle, InstancesHandle
from wekabridge.weka.schemes import Scheme, capture_scheme, guard_scheme, instantiate_scheme, parse_scheme

_USE_FILTER_SIGNATURE = "weka.filters.Filter.useFilter(weka.core.Instances, weka.filters.Filter)"


class FilterMember(NamedTuple):
    """A fitted filter that is not a MultiFilter."""

    class_name: str
    serialized_filter: bytes
    input_header: Header


def combine_filters(schemes: Sequence[Scheme]) -> Scheme:
    """Return one filter that applies `schemes` in order."""
    if len(schemes) == 1:
        return schemes[0]
    multi_filter = instantiate_scheme(parse_scheme("weka.filters.MultiFilter", FILTERS))
    multi_filter.setFilters([instantiate_scheme(scheme) for scheme in schemes])
    return capture_scheme(multi_filter)


def read_header(header: InstancesHandle) -> Header:
    """Return the structure of `header`, without the values of its string attributes."""
    attributes = tuple(
        replace(attribute, values=()) if attribute.kind == "string" else attribute
        for attribute in read_attributes(header)
    )
    return Header(instances_api.get_relation(header), attributes, instances_api.get_target_index(header))


def _list_members(java_filter: JavaObject) -> list[FilterMember]:
    if isinstance(java_filter, get_class("weka.filters.MultiFilter")):
        return [member for nested_filter in java_filter.getFilters() for member in _list_members(nested_filter)]
    class_name = str(java_filter.getClass().getName())
    return [
        FilterMember(class_name, serialization.serialize(java_filter), read_header(java_filter.getCopyOfInputFormat()))
    ]


def fit_filter(scheme: Scheme, instances: InstancesHandle) -> tuple[list[FilterMember], InstancesHandle]:
    """Fit a new filter to `instances`. Return it, or each member of a MultiFilter, with its output for `instances`."""
    prefix = f"The filter {scheme.short_name} cannot process this data: "
    with translate_exceptions(LearnerError, prefix), guard_scheme(scheme):
        java_filter = instantiate_scheme(scheme)
        input_copy = instances_api.copy_instances(instances)  # some filters modify their input
        java_filter.setInputFormat(input_copy)
        output = bulk.call_with_heap_reserve(_USE_FILTER_SIGNATURE, input_copy, java_filter)
        return _list_members(java_filter), instances_api.copy_instances(output)


def filter_numbered_rows(scheme: Scheme, instances: InstancesHandle) -> InstancesHandle:
    """Fit a new filter to `instances` with each row's number, from 1, as its weight. Return the output."""
    with translate_exceptions(LearnerError), guard_scheme(scheme):
        java_filter = instantiate_scheme(scheme)
        rows = instances_api.copy_instances(instances)
        java_filter.setInputFormat(rows)  # before the weights change, because some filters reject unequal ones
        row_numbers = np.arange(1.0, instances_api.count_rows(rows) + 1)
        bulk.repeat_method("weka.core.Instance.setWeight(double)", len(row_numbers), rows.iterator(), row_numbers)
        return InstancesHandle(bulk.call_with_heap_reserve(_USE_FILTER_SIGNATURE, rows, java_filter))


def apply_filter(serialized_filter: bytes, instances: InstancesHandle) -> InstancesHandle:
    """Apply a fitted filter, which may come from a model file, to new rows. It may modify `instances`."""
    with (
        translate_exceptions(LearnerError, "The filter cannot process these rows: "),
        allow_list.restrict_deserialization(),
    ):
        java_filter = serialization.deserialize(serialized_filter)
        output = bulk.call_with_heap_reserve(_USE_FILTER_SIGNATURE, instances, java_filter)
        return instances_api.copy_instances(output)


def load_filter(serialized_filter: bytes) -> FilterHandle:
    """Deserialize a fitted filter for repeated use."""
    return FilterHandle(serialization.deserialize(serialized_filter))


def apply_loaded_filter(java_filter: FilterHandle, instances: InstancesHandle) -> InstancesHandle:
    """Return the filter's output, which shares its header with the filter."""
    return InstancesHandle(get_class("weka.filters.Filter").useFilter(instances, java_filter))


def read_output_header(serialized_filter: bytes) -> Header:
    """Return the header of a fitted filter's output."""
    return read_header(serialization.deserialize(serialized_filter).getOutputFormat())


def keep_new_rows(scheme: Scheme) -> Scheme:
    """Configure RemoveWithValues to drop training rows only. Weka's other row filters do that by default."""
    if scheme.short_name != "RemoveWithValues" or "-F" in scheme.options.split():
        return scheme
    return parse_scheme(f"{scheme.command} -F", FILTERS)
