"""Weka's serialized files: models, and .bsi data."""

import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import jpype

from wekabridge import files, validation
from wekabridge.errors import DataError
from wekabridge.java import serialization
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.java.exceptions import translate_exceptions
from wekabridge.weka import allow_list, instances
from wekabridge.weka.handles import ClassifierHandle, ClustererHandle, InstancesHandle
from wekabridge.weka.suggestions import format_package_hint

_STREAM_MAGIC = b"\xac\xed\x00\x05"
# Until Weka 3.6, Classifier was a class. An interface has no descriptor in a stream.
_WEKA_3_6_MARKER = b"r\x00\x1bweka.classifiers.Classifier"
_OLD_VERSION_MESSAGE = "it was saved by Weka 3.6 or an older version, and Weka 3.9 cannot use it. Train it again"
_GZIP_MAGIC = b"\x1f\x8b\x08"
_GZIP_WINDOW_BITS = 31
_LENGTH_PREFIX_BYTES = 4
_NESTED_STREAM_START = re.compile(re.escape(_STREAM_MAGIC) + b"|" + re.escape(_GZIP_MAGIC))
_MAX_STREAM_NESTING = 4


def _create_object_filter(content_length: int) -> JavaObject:
    # A hash table may allocate more slots than the file has bytes, but not many more.
    return allow_list.create_object_filter(max_array_length=8 * content_length + 100_000)


def _read_objects(content: bytes, object_filter: JavaObject, max_count: int) -> list[JavaObject]:
    prefix = "it is damaged, or from another version of Weka or of a package: "
    with translate_exceptions(DataError, prefix), allow_list.restrict_deserialization():
        source = serialization.open_byte_stream(content)
        stream = serialization.open_object_stream(source)
        stream.setObjectInputFilter(object_filter)
        objects = [stream.readObject()]
        while len(objects) < max_count and source.available():
            objects.append(stream.readObject())
    return objects


def _describe_rejection(filter_info: JavaObject, content_length: int) -> str:
    if filter_info.depth() > validation.MAX_MODEL_DEPTH:
        return f"its nesting exceeds the limit of {validation.MAX_MODEL_DEPTH:,} levels"
    if filter_info.arrayLength() > content_length or filter_info.serialClass() is None:
        return "it declares more data than it contains"
    return f"it contains the class {filter_info.serialClass().getName()}, which is not on the allow-list"


def _find_rejection(content: bytes, max_count: int) -> str | None:
    """Read `content` again with a Python callback, which is slow, to find the object that the filter rejects."""
    object_filter = _create_object_filter(len(content))
    rejected_status = get_class("java.io.ObjectInputFilter$Status").REJECTED
    descriptions = []

    def check_input(filter_info: JavaObject) -> JavaObject:
        status = object_filter.checkInput(filter_info)
        if status == rejected_status:
            descriptions.append(_describe_rejection(filter_info, len(content)))
        return status

    with suppress(DataError):
        _read_objects(content, jpype.JProxy("java.io.ObjectInputFilter", dict={"checkInput": check_input}), max_count)
    return descriptions[0] if descriptions else None


def _iter_nested_streams(content: bytes) -> Iterator[bytes]:
    """Weka stores long strings as byte arrays that contain a stream, and would read those without a filter."""
    for match in _NESTED_STREAM_START.finditer(content, _LENGTH_PREFIX_BYTES):
        start = match.start()
        end = start + int.from_bytes(content[start - _LENGTH_PREFIX_BYTES : start])
        if end > len(content):
            continue
        stream = content[start:end]
        if match[0] == _GZIP_MAGIC:
            with suppress(zlib.error):
                stream = zlib.decompressobj(_GZIP_WINDOW_BITS).decompress(stream, validation.MAX_LINE_LENGTH)
        if stream.startswith(_STREAM_MAGIC):
            yield stream


def _read_allowed_objects(content: bytes, max_count: int, nesting_depth: int = 0) -> list[JavaObject]:
    if nesting_depth > _MAX_STREAM_NESTING:
        raise DataError(f"its serialization streams are nested more than {_MAX_STREAM_NESTING} levels deep")
    for nested_stream in _iter_nested_streams(content):
        _read_allowed_objects(nested_stream, 1, nesting_depth + 1)
    try:
        return _read_objects(content, _create_object_filter(len(content)), max_count)
    except DataError as error:
        may_be_rejection = error.java_class_name == "java.io.InvalidClassException"
        if may_be_rejection and (description := _find_rejection(content, max_count)):
            raise DataError(description) from None
        raise


def _describe_missing_class(error: DataError) -> str:
    class_name = str(error).rpartition(" ")[2]
    return f"it uses the class {class_name}, which this Weka does not have.{format_package_hint(class_name)}"


def _read_file_objects(content: bytes, description: str, max_count: int) -> list[JavaObject]:
    if not content.startswith(_STREAM_MAGIC):
        raise DataError(f"it is not {description}")
    is_old_version = _WEKA_3_6_MARKER in content
    try:
        objects = _read_allowed_objects(content, max_count)
    except DataError as error:
        if is_old_version and error.java_class_name:
            raise DataError(_OLD_VERSION_MESSAGE) from None
        if error.java_class_name == "java.lang.ClassNotFoundException":
            raise DataError(_describe_missing_class(error)) from None
        raise
    # An old header deserializes without its attributes. Some old classifiers work, if they have no header.
    if is_old_version and len(objects) > 1:
        raise DataError(_OLD_VERSION_MESSAGE)
    return objects


class ClassifierFile(NamedTuple):
    """The objects in a classifier's .model file."""

    classifier: ClassifierHandle
    header: InstancesHandle | None


class ClustererFile(NamedTuple):
    """The objects in a clusterer's .model file. The header includes the columns that the clusterer ignores."""

    clusterer: ClustererHandle
    header: InstancesHandle | None
    ignored_indices: list[int]


def parse_model_file(content: bytes) -> ClassifierFile | ClustererFile:
    """Return the objects in an untrusted .model file."""
    model, *other_objects = _read_file_objects(content, "a Weka model file", max_count=3)
    header = next((item for item in other_objects if isinstance(item, get_class("weka.core.Instances"))), None)
    if isinstance(model, get_class("weka.classifiers.Classifier")):
        if header is not None and header.classIndex() < 0:  # as on Weka's command line, it is then the last attribute
            header.setClassIndex(header.numAttributes() - 1)
        return ClassifierFile(model, header)
    if isinstance(model, get_class("weka.clusterers.Clusterer")):
        ignored_indices = [int(index) for item in other_objects if isinstance(item, jpype.JInt[:]) for index in item]
        return ClustererFile(model, header, ignored_indices)
    type_name = model.getClass().getName() if isinstance(model, jpype.JObject) else "another value"
    raise DataError(f"it contains no Weka classifier or clusterer, but {type_name}")


def parse_instances_file(content: bytes) -> InstancesHandle:
    """Return the data in an untrusted .bsi file."""
    [java_object] = _read_file_objects(content, "a file of serialized Weka instances", max_count=1)
    if not isinstance(java_object, get_class("weka.core.Instances")):
        raise DataError("it contains no Weka instances")
    with translate_exceptions(DataError, "it is damaged: "), allow_list.restrict_deserialization():
        return instances.copy_instances(InstancesHandle(java_object))


def check_model_files(paths: Iterable[str]) -> None:
    """Raise DataError if a serialized file has a class outside the allow-list. Weka would not report that cause."""
    for path in paths:
        content = files.read_bytes(path)
        if content.startswith(_STREAM_MAGIC) and (description := _find_rejection(content, max_count=2)):
            raise DataError(f"Cannot load {path}: {description}.")


def check_serialized_filter(content: bytes) -> None:
    """Raise DataError unless untrusted `content` is a filter, with only the classes on the allow-list."""
    [java_object] = _read_allowed_objects(content, max_count=1)
    if not isinstance(java_object, get_class("weka.filters.Filter")):
        raise DataError("its record of fitted filters is damaged")


def serialize_model(classifier: ClassifierHandle, header: InstancesHandle | None) -> bytes:
    """Return the content of a .model file, as the Explorer writes it."""
    return serialization.serialize(classifier) if header is None else serialization.serialize(classifier, header)


def serialize_clusterer_file(model: ClustererFile) -> bytes:
    """Return the content of a clusterer's .model file, as the Explorer writes it."""
    objects: list[JavaObject] = [model.clusterer] if model.header is None else [model.clusterer, model.header]
    if model.ignored_indices:
        objects.append(jpype.JInt[:](model.ignored_indices))
    return serialization.serialize(*objects)
