"""The reader of Excel workbooks. It converts a sheet to delimited text, so that the rules for CSV apply."""

import csv
import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from wekabridge import files, validation
from wekabridge.errors import DataError
from wekabridge.io.type_inference import format_label
from wekabridge.messages import format_list, format_suggestion

_CELL_REFERENCE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,7})(\d{1,10})["']""")
_BLOCK_BYTES = 1 << 22
_OVERLAP_BYTES = 64


def _iter_cell_references(archive: zipfile.ZipFile, name: str) -> Iterator[tuple[bytes, bytes]]:
    with archive.open(name) as file:
        overlap = b""
        while block := file.read(_BLOCK_BYTES):
            yield from _CELL_REFERENCE.findall(overlap + block)
            overlap = block[-_OVERLAP_BYTES:]


def _count_sheet_cells(archive: zipfile.ZipFile, name: str) -> int:
    column_names, row_numbers = {b""}, {b"0"}
    for column_name, row_number in _iter_cell_references(archive, name):
        if column_name:  # a row without cells has a number only, and takes no memory
            column_names.add(column_name.upper())
            row_numbers.add(row_number)
    column_count = 0
    for letter in max(column_names, key=lambda column_name: (len(column_name), column_name)):
        column_count = 26 * column_count + letter - ord("A") + 1
    return column_count * max(map(int, row_numbers))


def _check_unpacked_size(path: files.PathLike, content: bytes) -> None:
    """The library allocates a sheet's whole bounding box, however few cells are filled."""
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return  # an .xls sheet has at most 65,536 rows and 256 columns
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > validation.MAX_FILE_BYTES:
            raise DataError(f"{path} exceeds the limit of {validation.MAX_FILE_BYTES:,} bytes when it is unpacked.")
        for name in archive.namelist():
            if name.lower().endswith(".xml") and _count_sheet_cells(archive, name) > validation.MAX_SHEET_CELL_COUNT:
                raise DataError(
                    f"{path} has a sheet that spans more than the limit of {validation.MAX_SHEET_CELL_COUNT:,} cells. "
                    "Delete its distant cells, or save it as CSV."
                )


def _format_cell(value: object) -> str:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ")
    return format_label(value)


def _get_sheet(workbook: CalamineWorkbook, name: str) -> CalamineSheet:
    return workbook.get_sheet_by_name(name, load_merged_cells=False)


def _select_sheet(path: files.PathLike, workbook: CalamineWorkbook, sheet: str | int | None) -> tuple[str, list[str]]:
    """Return the name of the sheet to read, and a note if the workbook has others with data."""
    names = workbook.sheet_names
    if sheet is None:
        sheets = (_get_sheet(workbook, name) for name in names)
        is_table_by_name = {item.name: min(item.height, item.width) > 1 for item in sheets if item.height}
        # A cover sheet has one row or one column.
        filled_names = sorted(is_table_by_name, key=lambda name: not is_table_by_name[name]) or names[:1]
        note = f"The sheet {filled_names[0]!r} is read. For {format_list(map(repr, filled_names[1:]))}, set sheet=."
        return filled_names[0], [note] if len(filled_names) > 1 else []
    if str(sheet) in names and (isinstance(sheet, str) or sheet >= len(names)):
        return str(sheet), []
    if str(sheet).isdecimal() and int(sheet) < len(names):
        return names[int(sheet)], []
    raise DataError(
        f"{path} has no sheet {sheet!r}.{format_suggestion(str(sheet), names)} Its sheets are: {format_list(names)}."
    )


def convert_sheet_to_csv(path: files.PathLike, sheet: str | int | None) -> tuple[files.MemoryFile, list[str]]:
    """Return a sheet as comma-separated text in which each row keeps its number, and any notes."""
    content = files.read_bytes(path)
    try:
        _check_unpacked_size(path, content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheet_name, notes = _select_sheet(path, workbook, sheet)
        rows = _get_sheet(workbook, sheet_name).to_python(skip_empty_area=False)
    except (CalamineError, zipfile.BadZipFile, EOFError, IndexError, NotImplementedError, zlib.error) as error:
        raise DataError(f"{path} is not a readable Excel workbook ({error}). Save it again, or as CSV.") from None
    first_column = min(
        (next((index for index, value in enumerate(row) if value != ""), len(row)) for row in rows), default=0
    )
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_ALL).writerows(map(_format_cell, row[first_column:]) for row in rows)
    return files.MemoryFile(str(path), buffer.getvalue().encode()), notes
