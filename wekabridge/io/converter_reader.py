"""The readers of XRFF, JSON, libsvm, C4.5 and .bsi files, and of CSV as the Explorer reads it.

Weka's converters do the parsing. This module guards their input, and verifies their output.
"""

import json
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from wekabridge import files, validation
from wekabridge.errors import DataError
from wekabridge.io.csv_options import CsvOptions
from wekabridge.java import threads
from wekabridge.messages import quote_value
from wekabridge.schema import Table
from wekabridge.weka import attributes, converters, instances, model_files
from wekabridge.weka.handles import InstancesHandle

FORMAT_NAMES = {".xrff": "XRFF", ".json": "Weka JSON", ".libsvm": "libsvm", ".names": "C4.5", ".bsi": "serialized"}

_EXTERNAL_XML_CONTENT = re.compile(r"<!ENTITY|<!DOCTYPE\s++[^\s\[>]++\s++(?:SYSTEM|PUBLIC)")
_JSON_ESCAPES = re.compile(r"\\\\|(?:\\u(?!00[0-7])[0-9A-Fa-f]{4})++")
_LIBSVM_LINE = re.compile(r"[^\s:]++(?:[ \t]++\+?0*+[1-9]\d{0,8}+:[^\s:]++)*+")
_LIBSVM_INDEX = re.compile(r"[ \t]\+?(\d++):")


def _has_valid_indices(table: Table) -> bool:
    """XRFF's parser stores -1 for an undeclared label, and a serialized file can have any value."""
    for index, attribute in enumerate(table.attributes):
        if attribute.is_indexed:
            cells = table.get_column(index)
            if ((cells < 0) | (cells >= len(attribute.values))).any():
                return False
    return True


def parse_table(parse: Callable[[], InstancesHandle], relation: str | None = None) -> tuple[Table, int | None]:
    """Run a converter, and return its data with the index of the declared target."""

    def convert_output() -> tuple[Table, int | None]:
        rows = parse()
        column_attributes, weights = attributes.read_attributes(rows), instances.read_weights(rows)
        if not column_attributes:
            raise DataError("it has no columns")
        table = Table(relation or instances.get_relation(rows), column_attributes, instances.read_cells(rows), weights)
        if not _has_valid_indices(table):
            raise DataError("it has a label that its header does not declare")
        return table, instances.get_target_index(rows)

    return threads.run_in_worker(convert_output)


def _parse_xrff(text: str) -> InstancesHandle:
    if _EXTERNAL_XML_CONTENT.search(text):
        raise DataError("it declares an XML entity or an external DTD, which could read other files. Remove that")
    return converters.parse_xrff(text.lstrip())


def _parse_json(text: str) -> InstancesHandle:
    """Weka's parser would keep the escapes of non-ASCII characters as text."""

    def decode_escapes(match: re.Match[str]) -> str:
        return match[0] if match[0] == "\\\\" else str(json.loads(f'"{match[0]}"')).encode(errors="replace").decode()

    return converters.parse_json(_JSON_ESCAPES.sub(decode_escapes, text))


def _clean_libsvm_lines(text: str) -> list[str]:
    """Return the rows without comments and blank lines, which Weka does not accept."""
    rows = []
    for line_number, line in enumerate(text.split("\n"), start=1):
        if row := line.partition("#")[0].strip():
            if not _LIBSVM_LINE.fullmatch(row):
                raise DataError(
                    f"line {line_number}, {quote_value(row)}, must be a label and index:value pairs, with indices "
                    "from 1"
                )
            rows.append(row)
    return rows


def parse_libsvm(text: str, min_feature_count: int = 0) -> InstancesHandle:
    """Parse libsvm text. A test file omits its last columns if they are zero in every row."""
    rows = _clean_libsvm_lines(text)
    if not rows:
        raise DataError("it has no rows")
    max_indices = [max(map(int, _LIBSVM_INDEX.findall(row)), default=0) for row in rows]
    # Weka stores each row densely, up to its highest index, while it reads.
    if max(max_indices) > validation.MAX_LIBSVM_INDEX or sum(max_indices) > validation.MAX_LIBSVM_CELL_COUNT:
        raise DataError(
            f"it exceeds the limit of {validation.MAX_LIBSVM_INDEX:,} columns or {validation.MAX_LIBSVM_CELL_COUNT:,} "
            "cells. Read it with scikit-learn's load_svmlight_file, and pass (X, y)"
        )
    if max(max_indices) < min_feature_count:
        rows[0] += f" {min_feature_count}:0"
    return converters.parse_libsvm("\n".join(rows) + "\n")


def _get_stem(path: files.PathLike) -> str:
    return Path(Path(path).name.removesuffix(".gz")).stem


def find_c45_paths(path: files.PathLike) -> tuple[Path, Path]:
    """Return the .names file and the .data file, given either one."""
    compression_suffix = ".gz" if Path(path).suffix.lower() == ".gz" else ""
    stem_path = Path(path).expanduser().with_name(_get_stem(path))
    names_path, data_path = (Path(f"{stem_path}{suffix}{compression_suffix}") for suffix in (".names", ".data"))
    return names_path, data_path


def _prepare_parser(
    path: files.PathLike, suffix: str, encoding: str | None, min_feature_count: int
) -> Callable[[], InstancesHandle]:
    if suffix == ".bsi":
        return partial(model_files.parse_instances_file, files.read_bytes(path))
    if suffix == ".names":
        return partial(converters.parse_c45, *(files.read_text(item, encoding) for item in find_c45_paths(path)))
    text = files.read_text(path, encoding)
    if suffix == ".libsvm":
        return partial(parse_libsvm, text, min_feature_count)
    return partial(_parse_xrff if suffix == ".xrff" else _parse_json, text)


def read_converted_file(
    path: files.PathLike, suffix: str, encoding: str | None, min_feature_count: int = 0
) -> tuple[Table, int | None]:
    """Read a file in the format of `suffix`, which is one of `FORMAT_NAMES`."""
    parse = _prepare_parser(path, suffix, encoding, min_feature_count)
    try:
        return parse_table(parse, _get_stem(path) if suffix in (".libsvm", ".names") else None)
    except DataError as error:
        hint = " For other JSON, use pandas.read_json." if suffix == ".json" else ""
        error.args = (f"Cannot load {path} as {FORMAT_NAMES[suffix]} data: {str(error).rstrip('.')}.{hint}",)
        raise


def read_csv_with_weka(path: files.PathLike, options: CsvOptions) -> Table:
    """Read delimited text as the Explorer does."""
    options.check_unused("reader='weka'", "header", "sep", "encoding", "reader")
    text = files.read_text(path, options.encoding)
    try:
        table, _ = parse_table(
            lambda: converters.parse_csv(text, options.separator or ",", options.header is not False), _get_stem(path)
        )
    except DataError as error:
        error.args = (f"Weka's CSVLoader cannot read {path}: {str(error).rstrip('.')}.",)
        raise
    return table
