"""Weka's ARFF reader and date formats. The text is opened and decoded in Python."""

import re

import jpype

from wekabridge.errors import DataError
from wekabridge.java import bulk
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.java.exceptions import translate_exceptions
from wekabridge.schema import FloatArray
from wekabridge.weka import instances as instances_api
from wekabridge.weka.handles import InstancesHandle

_READER_CLASS = "weka.core.converters.ArffLoader$ArffReader"
_READ_ROWS_SIGNATURE = f"{_READER_CLASS}.new(java.io.Reader, weka.core.Instances, int, java.lang.String[])"


class ArffSyntaxError(Exception):
    """An error in ARFF text. `line_number` counts from 1 within the text that was parsed."""

    def __init__(self, message: str, line_number: int) -> None:
        super().__init__(message, line_number)
        self.message = message
        self.line_number = line_number


def _create_reader(text: str) -> JavaObject:
    reader_class = get_class("java.io.Reader")
    # Reader.of exists since Java 24. Unlike StringReader, it does not lock for each character.
    return reader_class.of(text) if hasattr(reader_class, "of") else get_class("java.io.StringReader")(text)


def _convert_error(error: DataError, default_line_number: int) -> ArffSyntaxError:
    """Weka's exceptions have no line-number field. Most have it at the end of the message."""
    if match := re.fullmatch(r"(.*), line (\d+)", str(error)):
        return ArffSyntaxError(match[1], int(match[2]))
    return ArffSyntaxError(str(error), default_line_number)


def parse_header(text: str) -> InstancesHandle:
    """Parse the text up to and including "@data"."""
    text += "\n"  # Weka loops forever on an attribute line without a line ending
    reader = _create_reader(text)
    try:
        with translate_exceptions(DataError):
            return InstancesHandle(get_class(_READER_CLASS)(reader, 0).getStructure())
    except DataError as error:
        consumed_length = len(text) - int(reader.skip(len(text)))
        raise _convert_error(error, text.count("\n", 0, consumed_length - 1) + 1) from None


def parse_rows(header: InstancesHandle, text: str) -> InstancesHandle:
    """Parse lines of the data section. String values are added to the attributes of `header`."""
    try:
        with translate_exceptions(DataError):
            arguments = (_create_reader(text), header, jpype.JInt(0), jpype.JString[:](0))
            return InstancesHandle(bulk.call_with_heap_reserve(_READ_ROWS_SIGNATURE, *arguments).getData())
    except DataError as error:
        raise _convert_error(error, 1) from None


def merge_blocks(header: InstancesHandle, blocks: list[InstancesHandle]) -> InstancesHandle:
    """Concatenate `blocks`. Each is emptied, so that the heap never holds two copies of the rows."""
    instances = instances_api.create_empty_copy(header, sum(map(instances_api.count_rows, blocks)))
    for block in blocks:
        instances_api.append_rows(instances, block)
        block.delete()
    return instances


def find_invalid_date(pattern: str, texts: list[str]) -> str | None:
    """Return the first text that does not match `pattern` completely. Weka ignores characters after a match."""
    terminator = "\x01"
    date_format = get_class("java.text.SimpleDateFormat")(pattern + terminator)
    date_format.setLenient(False)
    iterator = bulk.create_string_list([text + terminator for text in texts]).listIterator()
    try:
        with translate_exceptions(DataError):
            bulk.repeat_method("java.text.DateFormat.parse(java.lang.String)", len(texts), date_format, iterator)
    except DataError:
        return texts[int(iterator.previousIndex())]
    return None


def format_dates(pattern: str, milliseconds: FloatArray) -> list[str]:
    """Format times since 1970 with a Java date pattern."""
    date_format = get_class("java.text.SimpleDateFormat")(pattern)
    signature = "java.text.Format.format(java.lang.Object)"
    return bulk.collect_strings(bulk.map_method(signature, len(milliseconds), date_format, milliseconds))


def parse_dates(pattern: str, texts: list[str]) -> FloatArray | None:
    """Return the milliseconds since 1970, or None unless every text matches a Java date pattern completely."""
    if find_invalid_date(pattern, texts) is not None:
        return None
    date_format = get_class("java.text.SimpleDateFormat")(pattern)
    signature = "java.text.DateFormat.parse(java.lang.String)"
    dates = bulk.map_method(signature, len(texts), date_format, bulk.create_string_list(texts).iterator())
    return bulk.collect_numbers(dates, "java.util.Date.getTime()")
