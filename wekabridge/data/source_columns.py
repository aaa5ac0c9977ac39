"""The columns of a source as it has them, for copying to a table of predictions."""

import numpy as np

from wekabridge.data.identifiers import restore_id_columns
from wekabridge.data.sources import read_source
from wekabridge.io.cell_formatting import format_numbers
from wekabridge.io.column_types import ColumnTypes
from wekabridge.io.csv_options import CsvOptions
from wekabridge.schema import Attribute, FloatArray, convert_to_datetimes, decode_cells

# No source has this column, so each of its own is read as text.
_TEXT_TYPES = ColumnTypes(target=False, training_header=(Attribute("\0"),))


def _format_cells(attribute: Attribute, cells: FloatArray) -> list[object]:
    if attribute.is_indexed:
        return list(decode_cells(cells, attribute.values).tolist())
    texts = (
        np.datetime_as_string(convert_to_datetimes(cells), "ms") if attribute.kind == "date" else format_numbers(cells)
    )
    return [None if is_missing else str(text) for text, is_missing in zip(texts, np.isnan(cells), strict=True)]


def read_text_columns(source: object, options: CsvOptions) -> dict[str, list[object]]:
    """Return the text of each column, with None for a missing value."""
    table = restore_id_columns(read_source(source, _TEXT_TYPES, options)).table
    return {item.name: _format_cells(item, table.get_column(index)) for index, item in enumerate(table.attributes)}
