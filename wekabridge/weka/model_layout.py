"""The parts of a .model file through which Weka applies a model's filters, and ignores its other metadata."""

from collections.abc import Sequence

from wekabridge.errors import DataError
from wekabridge.java import bulk, serialization
from wekabridge.java.classes import get_class
from wekabridge.weka import instances
from wekabridge.weka.handles import ClassifierHandle, InstancesHandle

_METADATA_KEY = "wekabridge"
_FILTERED_CLASSIFIER = "weka.classifiers.meta.FilteredClassifier"


def attach_metadata(header: InstancesHandle, index: int, text: str) -> InstancesHandle:
    """Return a copy of `header` with `text` in the metadata of one attribute, which Weka does not compare."""
    properties = get_class("java.util.Properties")()
    properties.setProperty(_METADATA_KEY, text)
    metadata = get_class("weka.core.ProtectedProperties")(properties)
    attribute, attribute_class = header.attribute(index), get_class("weka.core.Attribute")
    if attribute.isNominal():
        labels = get_class("java.util.Collections").list(attribute.enumerateValues())
        new_attribute = attribute_class(attribute.name(), labels, metadata)
    elif attribute.isDate():
        new_attribute = attribute_class(attribute.name(), attribute.getDateFormat(), metadata)
    elif attribute.isString():
        new_attribute = attribute_class(attribute.name(), True, metadata)
    else:
        new_attribute = attribute_class(attribute.name(), metadata)
    new_attribute.setWeight(attribute.weight())
    header_copy = instances.copy_header(header)
    header_copy.setClassIndex(-1)
    header_copy.replaceAttributeAt(new_attribute, index)
    header_copy.setClassIndex(header.classIndex())
    return header_copy


def read_metadata(header: InstancesHandle, index: int) -> str | None:
    """Return the text of `attach_metadata`, if `header` has one."""
    metadata = header.attribute(index).getMetadata()
    text = None if metadata is None else metadata.getProperty(_METADATA_KEY)
    return None if text is None else str(text)


def _wrap_with_filter(classifier: ClassifierHandle, serialized_filter: bytes) -> ClassifierHandle:
    java_filter = serialization.deserialize(serialized_filter)
    wrapper = get_class(_FILTERED_CLASSIFIER)()
    # FilteredClassifier prints "No model built yet" until it has been built, so it is built on no rows first.
    wrapper.setFilter(get_class("weka.filters.AllFilter")())
    wrapper.setClassifier(get_class("weka.classifiers.rules.ZeroR")())
    wrapper.setDoNotCheckCapabilities(True)
    signature = "weka.classifiers.Classifier.buildClassifier(weka.core.Instances)"
    bulk.call_with_heap_reserve(signature, wrapper, java_filter.getOutputFormat())
    wrapper.setDoNotCheckCapabilities(False)
    wrapper.setFilter(java_filter)
    wrapper.setClassifier(classifier)
    return ClassifierHandle(wrapper)


def wrap_with_filters(classifier: ClassifierHandle, serialized_filters: Sequence[bytes]) -> ClassifierHandle:
    """Return nested FilteredClassifiers that apply fitted filters in order, and then the trained `classifier`."""
    for serialized_filter in reversed(serialized_filters):
        classifier = _wrap_with_filter(classifier, serialized_filter)
    return classifier


def unwrap_filters(classifier: ClassifierHandle, filter_count: int) -> ClassifierHandle:
    """Invert `wrap_with_filters`."""
    for _ in range(filter_count):
        if not isinstance(classifier, get_class(_FILTERED_CLASSIFIER)):
            raise DataError("its classifier does not have the filters that its header records")
        classifier = ClassifierHandle(classifier.getClassifier())
    return classifier
