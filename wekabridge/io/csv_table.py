"""Delimited text as named columns of text cells."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain, islice

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from wekabridge.errors import DataError
from wekabridge.io import arrow, csv_header, csv_records
from wekabridge.io.arrow import StringArray
from wekabridge.io.csv_options import CsvOptions
from wekabridge.io.csv_records import CsvRecord

_CELLS_PER_BLOCK = 200_000
_BLANK_PATTERN = r"[\s\p{Z}]*"
ROW_INDEX_NAMES = ("", "Unnamed: 0")


@dataclass(frozen=True)
class CsvTable:
    """The columns of a file, without its title, header and blank rows."""

    names: list[str]
    columns: list[StringArray]
    separator: str
    notes: list[str]
    find_line_numbers: Callable[[list[int]], list[int]]  # for ascending row indices; it parses the text again
    has_r_missing_values: bool  # they have been replaced, so any remaining NA is text


def _remove_blank_rows(columns: list[StringArray]) -> list[StringArray]:
    first_bytes = arrow.get_edge_bytes(columns[0], is_last=False)
    is_blank = (first_bytes <= ord(" ")) | (first_bytes > ord("~"))  # a visible ASCII character excludes a row
    for column in columns:
        is_blank[is_blank] = arrow.match_pattern(arrow.filter_strings(column, is_blank), _BLANK_PATTERN)
        if not is_blank.any():
            return columns
    return [arrow.filter_strings(column, ~is_blank) for column in columns]


def _remove_leading_spaces(column: StringArray) -> StringArray:
    has_leading_space = (arrow.get_edge_bytes(column, is_last=False) == ord(" ")).any()
    return pc.ascii_ltrim(column, " ") if has_leading_space else column


def _parse_regular_rows(text: str, offset: int, separator: str, width: int) -> list[StringArray] | None:
    """Parse `text` from `offset` with Arrow. Return None for irregular quoting or rows, which Arrow cannot diagnose."""
    has_quotes = text.find('"', offset) >= 0
    if separator not in csv_records.SEPARATORS or (
        has_quotes and not csv_records.has_strict_quoting(text[offset:], separator)
    ):
        return None
    names = [str(index) for index in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.py_buffer(text.encode())[len(text[:offset].encode()) :],
            pyarrow.csv.ReadOptions(column_names=names),
            pyarrow.csv.ParseOptions(delimiter=separator, newlines_in_values=has_quotes),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        )
    except pa.ArrowInvalid:
        return None
    if not table.num_rows:
        return None
    columns = arrow.map_columns(lambda column: pa.concat_arrays(column.chunks), table.columns)
    if not has_quotes and text.find(" ", offset) >= 0:
        columns = arrow.map_columns(_remove_leading_spaces, columns)
    return _remove_blank_rows(columns)


def _pad_record(record: CsvRecord, width: int, min_width: int, source_name: str) -> list[str]:
    cells = record.cells
    if len(cells) == width:
        return cells
    if len(cells) < min_width or csv_header.count_filled_cells(cells[width:]):
        raise DataError(
            f"{source_name}, line {record.line_number}: the row has {len(cells)} values, and the table has {width} "
            "columns. Quote values that contain the separator, write ? for missing ones, or set the separator with "
            "sep=. If each row starts with an index, give that column a name in the header."
        )
    return (cells + [""] * width)[:width]


def _collect_columns(records: Iterable[CsvRecord], width: int, min_width: int, source_name: str) -> list[StringArray]:
    """Convert records whose lengths may differ by trailing empty cells."""
    rows = (_pad_record(record, width, min_width, source_name) for record in records)
    chunks_by_column = [[arrow.create_string_array([])] for _ in range(width)]
    while block := list(islice(rows, max(1, _CELLS_PER_BLOCK // width))):
        for chunks, cells in zip(chunks_by_column, zip(*block, strict=True), strict=True):
            chunks.append(arrow.create_string_array(cells))
    return [pa.concat_arrays(chunks) for chunks in chunks_by_column]


def _is_row_index(name: str, cells: StringArray) -> bool:
    if name not in ROW_INDEX_NAMES or not arrow.match_pattern(cells, r"\d+").all():
        return False
    return len(pc.unique(cells)) == len(cells)


def _select_columns(names: list[str], columns: list[StringArray], may_have_index: bool, notes: list[str]) -> list[int]:
    """Return the indices of the columns that are neither unnamed and blank, nor an unnamed row index."""
    indices = [
        index
        for index, name in enumerate(names)
        if name or not arrow.match_pattern(columns[index], _BLANK_PATTERN).all()
    ]
    if may_have_index and len(indices) > 1 and _is_row_index(names[indices[0]], columns[indices[0]]):
        notes.append("The unnamed first column is a row index, and is dropped.")
        return indices[1:]
    return indices


def parse_table(text: str, source_name: str, options: CsvOptions, keeps_row_index: bool = False) -> CsvTable:
    """Parse delimited text, detecting the separator and the header unless `options` specifies them."""
    notes = []
    if converted_text := csv_records.convert_single_quotes(text):
        text = converted_text
        notes.append("Single quotes around values are read as quoting, as in the CSV files that Weka writes.")
    separator = options.separator or csv_records.detect_separator(text)
    text = csv_records.remove_spaces_after_quotes(text, separator)
    r_text = csv_records.convert_r_missing_values(text, separator) if options.na_values is None else None
    if r_text:
        text = r_text
        notes.append("An unquoted NA is read as a missing value, as in the files that R writes.")
    records = csv_records.iter_records(text, separator, source_name)
    sample = list(islice(records, csv_records.SAMPLE_RECORD_COUNT))
    if not sample:
        raise DataError(f"{source_name} is empty. It must have a header and rows.")

    has_header = options.header is not False
    title_count = csv_header.count_title_records(sample, has_header)
    first_record = sample[title_count]
    if title_count:
        notes.append(f"The text above line {first_record.line_number} is read as a title, and skipped.")
    names = [cell.strip() if has_header else "" for cell in first_record.cells]
    skipped_count = title_count + 1 if has_header else title_count
    data_sample = sample[skipped_count:]
    if options.header is None:
        csv_header.check_header(names, data_sample, f"{source_name}, line {first_record.line_number}")

    columns = None
    if data_sample:
        data_offset = csv_records.find_line_offset(text, data_sample[0].line_number)
        columns = _parse_regular_rows(text, data_offset, separator, len(names))
    if columns is None:
        # A row may omit the cells below unnamed columns at the end of the header.
        min_width = max((index + 1 for index, name in enumerate(names) if name), default=len(names))
        columns = _collect_columns(chain(data_sample, records), len(names), min_width, source_name)

    def find_line_numbers(row_indices: list[int]) -> list[int]:
        all_records = csv_records.iter_records(text, separator, source_name)
        data_records = islice(all_records, skipped_count, skipped_count + row_indices[-1] + 1)
        line_numbers = [record.line_number for record in data_records]
        return [line_numbers[row_index] for row_index in row_indices]

    indices = _select_columns(names, columns, has_header and not keeps_row_index, notes)
    selected_names = [names[index] or f"column{index + 1}" for index in indices]
    selected_columns = [columns[index] for index in indices]
    return CsvTable(selected_names, selected_columns, separator, notes, find_line_numbers, r_text is not None)
