"""Conversion to and from liac-arff's dicts, and comparison with its parser."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from wekabridge import files
from wekabridge.errors import DataError
from wekabridge.io.arff_writer import format_id_comment
from wekabridge.io.column_types import check_unique_names
from wekabridge.io.type_inference import Column, format_label
from wekabridge.messages import quote_value
from wekabridge.schema import Attribute, Table, decode_cells

LiacDict: TypeAlias = dict[str, Any]
_TypeDeclaration: TypeAlias = str | Sequence[object]  # the name of a type, or the labels

_NUMERIC_TYPES = ("NUMERIC", "REAL", "INTEGER")


def is_liac_dict(source: object) -> bool:
    """Return whether `source` has the keys of liac-arff's representation."""
    return isinstance(source, Mapping) and "attributes" in source and "data" in source


def _read_column(name: str, declaration: _TypeDeclaration, values: list[object]) -> Column:
    if isinstance(declaration, str) and declaration.upper() in _NUMERIC_TYPES:
        return Attribute(name), np.array(values, dtype=float)
    texts = [None if value is None else format_label(value) for value in values]
    if not isinstance(declaration, str):
        attribute = Attribute(name, "nominal", tuple(map(format_label, declaration)))
    elif declaration.upper() == "STRING":
        attribute = Attribute(name, "string", tuple(text for text in dict.fromkeys(texts) if text is not None))
    else:
        raise ValueError(f"column {name!r} has the unknown type {declaration!r}")
    indices: dict[str | None, float] = {value: index for index, value in enumerate(attribute.values)}
    if len(indices) < len(attribute.values):
        raise ValueError(f"column {name!r} declares a label twice")
    indices[None] = np.nan
    for row_index, text in enumerate(texts):
        if text not in indices:
            raise ValueError(f"row {row_index} has {quote_value(text)} in column {name!r}, which does not declare it")
    return attribute, np.array([indices[text] for text in texts], dtype=float)


def _expand_sparse_row(row: dict[int, object], declarations: Sequence[_TypeDeclaration]) -> list[object]:
    """An omitted value is zero, or the first label."""
    defaults = (0 if isinstance(declaration, str) else declaration[0] for declaration in declarations)
    return [row.get(index, default) for index, default in enumerate(defaults)]


def _convert_dict(content: LiacDict) -> Table:
    names, declarations = zip(*content["attributes"], strict=True)
    check_unique_names(names)
    rows = [_expand_sparse_row(row, declarations) if isinstance(row, dict) else row for row in content["data"]]
    for row_index, row in enumerate(rows):
        if len(row) != len(names):
            raise ValueError(f"row {row_index} has {len(row)} values for {len(names)} attributes")
    columns = [
        _read_column(name, declarations[index], [row[index] for row in rows]) for index, name in enumerate(names)
    ]
    attributes, cells = zip(*columns, strict=True)
    return Table(str(content.get("relation", "data")), attributes, np.column_stack(cells), np.ones(len(rows)))


def read_dict(content: LiacDict) -> Table:
    """Convert the return value of ``arff.load``."""
    try:
        return _convert_dict(content)
    except (ValueError, TypeError, IndexError) as error:
        raise DataError(f"The liac-arff dict is invalid: {error}. Use arff.load with its default options.") from None


def _decode_column(table: Table, index: int) -> list[object]:
    attribute, cells = table.attributes[index], table.get_column(index)
    if attribute.is_indexed:
        return list(decode_cells(cells, attribute.values))
    return [None if np.isnan(value) else value for value in cells.tolist()]


def create_dict(table: Table, id_names: Sequence[str]) -> LiacDict:
    """Return the argument of ``arff.dump``."""
    if (table.weights != 1).any() or any(attribute.kind == "date" for attribute in table.attributes):
        raise DataError("liac-arff does not support this data's dates or row weights. Use to_frame() or save().")
    declarations = [
        (attribute.name, list(attribute.values) if attribute.kind == "nominal" else attribute.kind.upper())
        for attribute in table.attributes
    ]
    columns = [_decode_column(table, index) for index in range(len(table.attributes))]
    rows = [list(row) for row in zip(*columns, strict=True)]
    description = "\n".join(map(format_id_comment, id_names))
    return {"description": description, "relation": table.relation, "attributes": declarations, "data": rows}


def compare_with_liac(table: Table, path: files.PathLike, encoding: str | None) -> list[str]:
    """Describe where liac-arff reads `path` differently from `table`, with at most one message per column."""
    import arff

    try:
        content = arff.loads(files.read_text(path, encoding))
    except (arff.ArffException, ValueError, TypeError, IndexError) as error:
        return [f"liac-arff rejects the file: {type(error).__name__}, line {getattr(error, 'line', '?')}."]
    liac_rows = content["data"]
    if (table.row_count, len(table.attributes)) != (len(liac_rows), len(content["attributes"])):
        return [
            f"Weka reads {table.row_count} rows of {len(table.attributes)} columns, and liac-arff reads "
            f"{len(liac_rows)} rows of {len(content['attributes'])}."
        ]
    messages = []
    for index, name in enumerate(table.names):
        weka_values = _decode_column(table, index)
        liac_values = [row[index] for row in liac_rows]
        row_indices = [row_index for row_index, value in enumerate(weka_values) if value != liac_values[row_index]]
        if row_indices:
            first_index = row_indices[0]
            messages.append(
                f"Column {name!r} differs in {len(row_indices):,} rows. In row {first_index + 1}, Weka reads "
                f"{quote_value(weka_values[first_index])} and liac-arff reads {quote_value(liac_values[first_index])}."
            )
    return messages
