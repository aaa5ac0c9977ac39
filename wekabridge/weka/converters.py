"""Weka's loaders and savers for its other data formats. Text is decoded and encoded in Python."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import jpype

from wekabridge.errors import DataError
from wekabridge.java import class_archive, runtime
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.java.exceptions import translate_exceptions
from wekabridge.weka.handles import InstancesHandle

_JSON_CLASS_FLAG = re.compile(r'"class"\s*:\s*(true|false)')


def _create_reader(text: str) -> JavaObject:
    return get_class("java.io.BufferedReader")(get_class("java.io.StringReader")(text))


def _get_default_encoding() -> str:
    return str(get_class("java.nio.charset.Charset").defaultCharset().name())


def _create_input_stream(text: str) -> JavaObject:
    """Weka's loaders decode a stream with Java's default charset."""
    return get_class("java.io.ByteArrayInputStream")(jpype.JString(text).getBytes())


def parse_xrff(text: str) -> InstancesHandle:
    """Parse XML that the caller has verified to have no entities and no external DTD."""
    with translate_exceptions(DataError):
        return InstancesHandle(get_class("weka.core.xml.XMLInstances")(_create_reader(text)).getInstances())


def format_xrff(instances: InstancesHandle) -> str:
    """Return the XML, with numbers rounded to six decimals."""
    with translate_exceptions(DataError):
        return str(get_class("weka.core.xml.XMLInstances")(instances).toString())


def parse_json(text: str) -> InstancesHandle:
    """Parse Weka's JSON layout."""
    with translate_exceptions(DataError):
        node = get_class("weka.core.json.JSONNode").read(_create_reader(text))
        instances = get_class("weka.core.json.JSONInstances").toInstances(node)
    if instances is None:
        raise DataError('it lacks the keys "header" and "data", or has a value that its header does not declare')
    # Weka writes each attribute's class flag, but does not read it.
    class_flags = _JSON_CLASS_FLAG.findall(text)
    if "true" in class_flags and len(class_flags) == instances.numAttributes():
        instances.setClassIndex(class_flags.index("true"))
    return InstancesHandle(instances)


def format_json(instances: InstancesHandle) -> str:
    """Return the JSON, with numbers rounded to six decimals."""
    buffer = get_class("java.lang.StringBuffer")()
    with translate_exceptions(DataError):
        get_class("weka.core.json.JSONInstances").toJSON(instances).toString(buffer)
    return str(buffer.toString())


def parse_libsvm(text: str) -> InstancesHandle:
    """Parse lines of a label and index:value pairs."""
    loader = get_class("weka.core.converters.LibSVMLoader")()
    with translate_exceptions(DataError):
        loader.setSource(_create_input_stream(text))
        return InstancesHandle(loader.getDataSet())


def format_libsvm(instances: InstancesHandle) -> str:
    """Return a line for each row. The target must be the last column."""
    buffer = get_class("java.io.ByteArrayOutputStream")()
    saver = get_class("weka.core.converters.LibSVMSaver")()
    with translate_exceptions(DataError):
        saver.setInstances(instances)
        saver.setDestination(buffer)
        saver.writeBatch()
    return str(buffer.toString()).replace("\r\n", "\n")


def parse_csv(text: str, separator: str, has_header: bool) -> InstancesHandle:
    """Parse delimited text with Weka's CSVLoader, and so with its types, names and labels."""
    loader = get_class("weka.core.converters.CSVLoader")()
    loader.setFieldSeparator(separator)
    loader.setNoHeaderRowPresent(not has_header)
    temporary_directory = Path(runtime.get_system_property("java.io.tmpdir"))
    previous_files = set(temporary_directory.glob("*arffOut*.tmp"))
    try:
        with translate_exceptions(DataError):
            loader.setSource(_create_input_stream(text))
            return InstancesHandle(loader.getDataSet())
    finally:
        # The loader copies the rows to a file, which it deletes only if Java shuts down.
        for path in set(temporary_directory.glob("*arffOut*.tmp")) - previous_files:
            with suppress(OSError):
                path.unlink()


@contextmanager
def _create_c45_stem() -> Iterator[Path]:
    """The C4.5 converters accept only files."""
    parent_directory: Path | None = class_archive.get_cache_directory()
    if parent_directory and not parent_directory.is_dir():
        parent_directory = None
    with tempfile.TemporaryDirectory(dir=parent_directory, ignore_cleanup_errors=True) as directory:
        yield Path(directory, "data")


def parse_c45(names_text: str, data_text: str) -> InstancesHandle:
    """Parse the contents of a .names file and its .data file."""
    loader = get_class("weka.core.converters.C45Loader")()
    with _create_c45_stem() as stem, translate_exceptions(DataError):
        for suffix, text in ((".names", names_text), (".data", data_text)):
            stem.with_suffix(suffix).write_text(text + "\n", _get_default_encoding(), "replace")
        loader.setSource(get_class("java.io.File")(str(stem.with_suffix(".names"))))
        return InstancesHandle(loader.getDataSet())


def format_c45(instances: InstancesHandle) -> tuple[str, str]:
    """Return the contents of the .names file and the .data file."""
    saver = get_class("weka.core.converters.C45Saver")()
    with _create_c45_stem() as stem, translate_exceptions(DataError):
        saver.setInstances(instances)
        saver.setFile(get_class("java.io.File")(str(stem.with_suffix(".names"))))
        saver.writeBatch()
        encoding = _get_default_encoding()
        return stem.with_suffix(".names").read_text(encoding), stem.with_suffix(".data").read_text(encoding)
