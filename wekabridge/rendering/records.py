"""Records as CSV and JSON."""

import csv
import io
import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias, cast

from wekabridge.rendering.formatting import escape_control_characters

Record: TypeAlias = dict[str, Any]
Columns: TypeAlias = Mapping[str, list[object]]

_FORMULA_PREFIXES = ("=", "+", "-", "@")
_SIGNED_NUMBER = re.compile(r"[-+]\d+(\.\d+)?")


def _escape_csv_cell(value: object) -> object:
    if isinstance(value, float) and math.isnan(value):
        return ""
    if not isinstance(value, str):
        return value
    escaped_text = escape_control_characters(value)
    # A spreadsheet evaluates a cell that starts like a formula, unless an apostrophe precedes it.
    is_formula = value.lstrip().startswith(_FORMULA_PREFIXES) and not _SIGNED_NUMBER.fullmatch(value)
    return f"'{escaped_text}" if is_formula or value.startswith(("\t", "\r")) else escaped_text


def _render_csv_rows(rows: Iterable[Iterable[object]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerows(rows)
    return buffer.getvalue()


def render_csv(records: Sequence[Mapping[str, object]]) -> str:
    """Render a row for each record. NaN is an empty cell."""
    column_names = list(dict.fromkeys(name for record in records for name in record))
    return "".join(stream_csv([{name: [record.get(name) for record in records] for name in column_names}]))


def _has_finite_floats(values: list[object]) -> bool:
    return set(map(type, values)) == {float} and math.isfinite(sum(cast(list[float], values)))


def stream_csv(blocks: Iterable[Columns]) -> Iterator[str]:
    """Yield the header, and then the rows of each block."""
    for index, columns in enumerate(blocks):
        if index == 0:
            yield _render_csv_rows([map(_escape_csv_cell, columns)])
        cells = (values if _has_finite_floats(values) else map(_escape_csv_cell, values) for values in columns.values())
        yield _render_csv_rows(zip(*cells, strict=True))


def _replace_non_finite(value: object) -> object:
    if isinstance(value, dict):
        return {key: _replace_non_finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_replace_non_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def render_json(document: object) -> str:
    """Render `document` as strict JSON. NaN and the infinities are null."""
    return json.dumps(_replace_non_finite(document), indent=2, allow_nan=False) + "\n"


def stream_json(blocks: Iterable[Columns]) -> Iterator[str]:
    """Yield the text of `render_json` for a list with a record for each row, in parts."""
    # With `indent`, the json module uses its slow encoder, so the separators supply the indentation.
    encode = json.JSONEncoder(separators=(",\n    ", ": "), allow_nan=False).encode
    prefix = "[\n"
    for columns in blocks:
        cells = (
            values if _has_finite_floats(values) else map(_replace_non_finite, values) for values in columns.values()
        )
        members = (encode(dict(zip(columns, row, strict=True)))[1:-1] for row in zip(*cells, strict=True))
        if records_text := ",\n".join(f"  {{\n    {text}\n  }}" for text in members):
            yield prefix + records_text
            prefix = ",\n"
    yield "[]\n" if prefix == "[\n" else "\n]\n"
