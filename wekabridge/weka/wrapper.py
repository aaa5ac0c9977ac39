"""Conversion to and from python-weka-wrapper3's objects."""

from typing import TYPE_CHECKING

import jpype

from wekabridge.errors import JavaError
from wekabridge.java import discovery
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.weka.handles import InstancesHandle

if TYPE_CHECKING:
    from weka.core.dataset import Instances


def _is_java_backed(source: object) -> bool:
    """Return whether `source` is a Java object or a wrapper of one."""
    return isinstance(getattr(source, "__dict__", {}).get("jobject", source), jpype.JObject)


def unwrap_object(source: object, class_name: str) -> JavaObject | None:
    """Return the Java object that `source` is or wraps, if it is an instance of `class_name`."""
    if not _is_java_backed(source):
        return None
    java_object = source if isinstance(source, jpype.JObject) else vars(source)["jobject"]
    return java_object if isinstance(java_object, get_class(class_name)) else None


def unwrap_instances(source: object) -> InstancesHandle | None:
    """Return the Java Instances that `source` is or wraps."""
    return unwrap_object(source, "weka.core.Instances")


def wrap_instances(instances: InstancesHandle) -> "Instances":
    """Return python-weka-wrapper3's Instances for `instances`."""
    if shadowing_module := discovery.find_shadowing_module():
        raise JavaError(f"{shadowing_module} shadows python-weka-wrapper3's package 'weka'. Rename it.")
    from weka.core.dataset import Instances

    return Instances(instances)
