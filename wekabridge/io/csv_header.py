"""Detection of the title and the header of delimited text."""

import numpy as np

from wekabridge.errors import DataError
from wekabridge.io import arrow, dates, literals
from wekabridge.io.csv_records import CsvRecord, find_modal_width
from wekabridge.messages import quote_value

_MAX_NAME_LENGTH = 100
_MAX_NAME_WORD_COUNT = 3


def count_filled_cells(cells: list[str]) -> int:
    """Return the number of cells that are not blank."""
    return sum(bool(cell.strip()) for cell in cells)


def count_title_records(sample: list[CsvRecord], has_header: bool) -> int:
    """Return the number of records above the table: those with one filled cell, or with far fewer cells."""
    width, _ = find_modal_width(record.cells for record in sample)
    if not has_header:
        return next(index for index, record in enumerate(sample) if len(record.cells) > 1 or width == 1)
    max_filled_count = max(count_filled_cells(record.cells) for record in sample)
    for index, (line_number, cells) in enumerate(sample[:-1]):
        precedes_empty_line = sample[index + 1].line_number > line_number + 1
        is_separated = precedes_empty_line or cells[0].startswith("#")
        is_short = len(cells) < width - 1 or (len(cells) != width and is_separated)
        has_single_value = count_filled_cells(cells) == 1 and max_filled_count > 1
        # In a table of two columns, ",name" is the header above an unnamed index.
        is_title = has_single_value and (bool(cells[0].strip()) or max_filled_count > 2)
        if not is_short and not is_title:
            return index
    return 0


def _is_sentence(name: str, column_cells: list[str]) -> bool:
    if len(name) > _MAX_NAME_LENGTH:
        return True
    has_many_words = len(name.split()) > _MAX_NAME_WORD_COUNT
    return has_many_words and any(len(cell.split()) > _MAX_NAME_WORD_COUNT for cell in column_cells)


def check_header(names: list[str], data_records: list[CsvRecord], location: str) -> None:
    """Raise DataError if `names` resemble a row of data."""
    if names == [str(index) for index in range(len(names))]:  # pandas' default column names
        return
    name_array = arrow.create_string_array(names)
    is_literal = literals.find_numbers(name_array) | ~np.isnan(dates.parse_dates(name_array)["ymd"])
    name_count = data_like_count = 0
    for index, name in enumerate(names):
        if name:
            column_cells = [record.cells[index].strip() for record in data_records if index < len(record.cells)]
            name_count += 1
            if is_literal[index] or name in ("?", *column_cells) or _is_sentence(name, column_cells):
                data_like_count += 1
    # In a wide table, one cell may be a label that does not occur again in the sample.
    tolerance = 1 if name_count > 3 else 0
    if name_count and data_like_count >= name_count - tolerance:
        raise DataError(
            f"{location}: the first row, {quote_value(','.join(names))}, looks like data instead of column names. "
            "Set header=False or header=True."
        )
