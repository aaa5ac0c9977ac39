"""The ARFF writer. Weka's own writer rounds numbers to six decimals."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from wekabridge import files
from wekabridge.errors import DataError
from wekabridge.io import cell_formatting
from wekabridge.io.cell_formatting import CellFormatter
from wekabridge.schema import Attribute, FloatArray, Table
from wekabridge.weka import arff

_ID_COMMENT_PREFIX = "wekabridge ID column: "
_ESCAPES = str.maketrans({"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"})
_UNQUOTED_TOKEN = re.compile(r"(?!\?$)[^\x00-\x20,'\"%{}\\\s]+")


def format_id_comment(name: str) -> str:
    """Return the comment that marks the column `name` as an ID column."""
    return _ID_COMMENT_PREFIX + json.dumps(name)


def list_commented_id_names(comments: str, attributes: Sequence[Attribute]) -> list[str]:
    """Return the names of the `attributes` that a line of `comments` marks as ID columns."""
    if _ID_COMMENT_PREFIX not in comments:
        return []
    lines = {line.removeprefix("% ") for line in comments.splitlines()}
    return [attribute.name for attribute in attributes if format_id_comment(attribute.name) in lines]


def _quote_token(text: str) -> str:
    return text if _UNQUOTED_TOKEN.fullmatch(text) else f"'{text.translate(_ESCAPES)}'"


def _format_dates(attribute: Attribute, milliseconds: FloatArray) -> list[str]:
    if (milliseconds % 1 > 0).any():
        raise DataError(
            f"Column {attribute.name!r} has times with a finer resolution than ARFF's milliseconds. Round them, or "
            "save as CSV."
        )
    texts = arff.format_dates(attribute.date_format, np.nan_to_num(milliseconds))
    return cell_formatting.mask_missing_values(list(map(_quote_token, texts)), milliseconds)


def _create_formatter(attribute: Attribute) -> CellFormatter:
    if attribute.is_indexed:
        return cell_formatting.create_label_formatter(list(map(_quote_token, attribute.values)))
    return partial(_format_dates, attribute) if attribute.kind == "date" else cell_formatting.format_numbers


def _iter_sparse_rows(table: Table, formatters: list[CellFormatter]) -> Iterator[str]:
    columns = table.cells.tocsc()
    entries_by_row: list[list[str]] = [[] for _ in range(table.row_count)]
    for index, attribute in enumerate(table.attributes):
        if attribute.kind == "string":  # Weka misreads a sparse row that omits a string
            row_indices, values = np.arange(table.row_count), table.get_column(index)
        else:
            stored_range = slice(columns.indptr[index], columns.indptr[index + 1])
            row_indices, values = columns.indices[stored_range], columns.data[stored_range]
        for row_index, text in zip(row_indices.tolist(), formatters[index](values), strict=True):
            entries_by_row[row_index].append(f"{index} {text}")
    return ("{" + ",".join(entries) + "}" for entries in entries_by_row)


def _format_declaration(attribute: Attribute) -> str:
    type_text: str = attribute.kind
    if attribute.kind == "nominal":
        type_text = "{" + ",".join(map(_quote_token, attribute.values)) + "}"
    elif attribute.kind == "date":
        type_text = f"date {_quote_token(attribute.date_format)}"
    weight_text = "" if attribute.weight == 1 else f" {{{attribute.weight!r}}}"
    return f"@attribute {_quote_token(attribute.name)} {type_text}{weight_text}\n"


def write_arff(table: Table, path: files.PathLike, id_names: Sequence[str] = (), notes: Sequence[str] = ()) -> None:
    """Write `table` so that it reads back identically. The ID columns and the notes are recorded in comments."""
    formatters = [_create_formatter(attribute) for attribute in table.attributes]
    if table.is_sparse:
        rows = _iter_sparse_rows(table, formatters)
    else:
        rows = map(",".join, cell_formatting.iter_formatted_rows(table, formatters))
    with files.write_text_atomically(path) as file:
        file.writelines(f"% {format_id_comment(name)}\n" for name in id_names)
        file.writelines(f"% Note: {' '.join(note.split())}\n" for note in notes)
        file.write(f"@relation {_quote_token(table.relation)}\n\n")
        file.writelines(map(_format_declaration, table.attributes))
        file.write("\n@data\n")
        for row, weight in zip(rows, table.weights.tolist(), strict=True):
            file.write(f"{row}\n" if weight == 1 else f"{row},{{{weight!r}}}\n")
