"""The ARFF reader. It validates blocks of lines, and passes them to Weka's parser in parallel."""

import re
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from typing import NamedTuple

from wekabridge import files
from wekabridge.errors import DataError, add_error_context
from wekabridge.io import arff_validation
from wekabridge.io.arff_writer import list_commented_id_names
from wekabridge.java import runtime, threads
from wekabridge.java.exceptions import call_java
from wekabridge.messages import format_list
from wekabridge.schema import Attribute
from wekabridge.weka import arff
from wekabridge.weka.arff import ArffSyntaxError
from wekabridge.weka.attributes import read_attributes
from wekabridge.weka.handles import InstancesHandle

_MAX_THREAD_COUNT = 4
_QUOTED_TEXT = r"""'(?:[^'\\\n]++|\\.)*+'|"(?:[^"\\\n]++|\\.)*+\""""
# As in Weka, commas and all control characters are white space. Quoted text and comments are matched to skip them.
_DATA_KEYWORD = re.compile(rf"{_QUOTED_TEXT}|%.*+|(?<![^\x00-\x20,}}])(@data)(?![^\x00-\x20%,])", re.IGNORECASE)
_COMMENT = re.compile(rf"({_QUOTED_TEXT})|%.*+")
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
_RELATION_AFTER_COMMENTS = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\s", re.IGNORECASE)
_QUOTED_PATTERN_TEXT = re.compile("'.*?'")
_TWO_DIGIT_YEAR_PATTERN = re.compile(r"(?<!y)yy?(?!y)")


class ArffContent(NamedTuple):
    """The rows of a file, notes on the assumptions that were needed to read it, and its recorded ID columns."""

    rows: InstancesHandle
    notes: list[str]
    id_names: list[str]


class _Header(NamedTuple):
    instances: InstancesHandle
    attributes: tuple[Attribute, ...]
    has_strings_or_dates: bool


class _Block(NamedTuple):
    first_line_number: int
    text: str


def is_arff_file(path: files.PathLike, encoding: str | None) -> bool:
    """Return whether `path` has the extension ".arff", or starts with "@relation"."""
    if files.get_suffix(path) == ".arff":
        return True
    first_block = next(files.iter_text_blocks(path, encoding, errors="replace"), "")
    return _RELATION_AFTER_COMMENTS.match(first_block) is not None


def _iter_texts(path: files.PathLike, encoding: str | None) -> Iterator[str]:
    """Yield blocks of lines. Only a comment, which Weka ignores, may have bytes that are invalid in the encoding."""
    for text in files.iter_text_blocks(path, encoding, errors="surrogateescape"):
        if not text.isascii() and _UNDECODED_BYTE.search(text):
            text = _COMMENT.sub(lambda match: match[1] or _UNDECODED_BYTE.sub("", match[0]), text)
            if _UNDECODED_BYTE.search(text):
                raise DataError(
                    f"{path} is not {encoding or 'utf-8'} text. Set encoding= to its encoding, such as 'cp1252'."
                )
        yield text


def _split_header(texts: Iterator[str]) -> tuple[str, str]:
    """Consume `texts` up to "@data". Return the header, and the remainder of its last block."""
    header_texts = []
    for text in texts:
        if match := next((match for match in _DATA_KEYWORD.finditer(text) if match[1]), None):
            header_texts.append(text[: match.end()])
            return "".join(header_texts), text[match.end() :]
        header_texts.append(text)
    return "".join(header_texts), ""


def _parse_header(path: files.PathLike, text: str) -> _Header:
    try:
        header = arff.parse_header(text)
    except ArffSyntaxError as error:
        raise DataError(
            f"{path}, line {error.line_number}: {error.message.rstrip('.')}. An ARFF header has @relation NAME, then "
            "@attribute NAME TYPE for each column, then @data. Quote names that contain spaces."
        ) from None
    with add_error_context(DataError, f"{path}: "):
        attributes = read_attributes(header)
    return _Header(header, attributes, any(attribute.kind in ("string", "date") for attribute in attributes))


def _iter_blocks(texts: Iterator[str], first_line_number: int) -> Iterator[_Block]:
    for text in texts:
        yield _Block(first_line_number, text if text.endswith("\n") else text + "\n")
        first_line_number += text.count("\n")


def _parse_block(header: _Header, block: _Block) -> tuple[InstancesHandle, list[ArffSyntaxError]]:
    """Return the block's rows, and an error for each row that has an empty field."""
    empty_field_errors = arff_validation.check_row_syntax(block.text, len(header.attributes))
    arff_validation.check_numbers(block.text, header.attributes)
    if header.has_strings_or_dates:
        arff_validation.check_dates(block.text, header.attributes)
        arff_validation.check_sparse_strings(block.text, header.attributes)
    try:
        return arff.parse_rows(header.instances, block.text), empty_field_errors
    except ArffSyntaxError as error:
        for empty_field_error in empty_field_errors:
            if empty_field_error.line_number == error.line_number:
                raise empty_field_error from None
        line = block.text.split("\n")[error.line_number - 1]
        message = arff_validation.explain_rejected_row(line, header.attributes, error.message)
        raise ArffSyntaxError(message, error.line_number) from None


def _parse_blocks(path: files.PathLike, header: _Header, blocks: Iterator[_Block]) -> tuple[InstancesHandle, list[int]]:
    """Return all rows, and the numbers of the lines whose empty fields are padding."""
    # String values are numbered in order of appearance, and a date format is not thread-safe.
    thread_count = 1 if header.has_strings_or_dates else min(runtime.get_core_count(), _MAX_THREAD_COUNT)
    rows_by_line_number = {}
    padded_line_numbers = []
    try:
        with closing(threads.map_in_threads(partial(_parse_block, header), blocks, thread_count)) as outputs:
            for block, output in outputs:
                line_offset = block.first_line_number - 1
                if isinstance(output, ArffSyntaxError):
                    raise DataError(f"{path}, line {line_offset + output.line_number}: {output.message}")
                if isinstance(output, BaseException):
                    raise output
                rows_by_line_number[block.first_line_number], empty_field_errors = output
                padded_line_numbers += [line_offset + error.line_number for error in empty_field_errors]
        ordered_rows = (rows_by_line_number[line_number] for line_number in sorted(rows_by_line_number))
        return call_java(arff.merge_blocks, header.instances, list(ordered_rows)), sorted(padded_line_numbers)
    finally:
        rows_by_line_number.clear()  # otherwise an error's traceback keeps the rows in the heap


def _describe_padding(line_numbers: list[int]) -> list[str]:
    if not line_numbers:
        return []
    return [
        "Extra commas are skipped, as in Weka, because every row has the right number of values without them "
        f"(line {format_list(line_numbers, 3)}). If they are missing values, write ?."
    ]


def _describe_two_digit_years(attributes: tuple[Attribute, ...]) -> list[str]:
    return [
        f"Column {attribute.name!r} has two-digit years, which Weka reads as 80 years before today to 20 years after."
        for attribute in attributes
        if attribute.kind == "date"
        and _TWO_DIGIT_YEAR_PATTERN.search(_QUOTED_PATTERN_TEXT.sub("", attribute.date_format))
    ]


def read_arff(path: files.PathLike, encoding: str | None) -> ArffContent:
    """Read a file, without selecting a target."""
    texts = _iter_texts(path, encoding)
    header_text, remainder = _split_header(texts)
    header = _parse_header(path, header_text)
    blocks = _iter_blocks(chain([remainder], texts), header_text.count("\n") + 1)
    rows, padded_line_numbers = _parse_blocks(path, header, blocks)
    notes = _describe_padding(padded_line_numbers) + _describe_two_digit_years(header.attributes)
    return ArffContent(rows, notes, list_commented_id_names(header_text, header.attributes))
