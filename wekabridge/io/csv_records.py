"""The syntax of delimited text: quoting, records and their line numbers."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from wekabridge import validation
from wekabridge.errors import DataError
from wekabridge.io import arrow

SEPARATORS = "\t;,|"  # from the rarest in ordinary text; a comma may also be a decimal mark
SAMPLE_RECORD_COUNT = 200

_SAMPLE_LENGTH = 500_000
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_CELL_START = r"(?<![^,;\t\r\n])"
_CELL_END = r"(?![^,;\t\r\n])"
_SINGLE_QUOTED_CELL = re.compile(rf"{_CELL_START}'((?:[^'\\\r\n]++|\\.)*+)'{_CELL_END}")
_DOUBLE_QUOTED_CELL = '"(?:[^"]++|"")*+"'
_R_UNQUOTED_CELL = re.compile(r"NA|NaN|TRUE|FALSE|-?Inf|[-+.,:e \d]*")  # numbers, dates and logical values
_ARFF_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


class CsvRecord(NamedTuple):
    """A row of cells, and the line on which it starts."""

    line_number: int
    cells: list[str]


def _raise_field_size_limit() -> None:
    csv.field_size_limit(max(csv.field_size_limit(), validation.MAX_LINE_LENGTH))


def iter_records(text: str, separator: str, source_name: str) -> Iterator[CsvRecord]:
    """Yield the records that have a non-blank cell."""
    _raise_field_size_limit()
    lines = (match[0] for match in _LINE.finditer(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line_number = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield CsvRecord(line_number, cells)
            line_number = reader.line_num + 1
    except csv.Error as error:
        raise DataError(
            f"{source_name}, line {line_number}: a quote is never closed, or is followed by text ({error}). Enclose "
            'the entire value in quotes, and double any quote inside it ("").'
        ) from None


def find_line_offset(text: str, line_number: int) -> int:
    """Return the index at which a line starts."""
    return next(islice(_LINE.finditer(text), line_number - 1, None)).start()


def remove_spaces_after_quotes(text: str, separator: str) -> str:
    """The parser skips spaces before a quoted cell, but rejects spaces after it."""
    if '"' not in text or '" ' not in text:  # one character is found ten times as fast
        return text
    cell_start = rf"(?:^|(?<=[\r\n{re.escape(separator)}]))"
    return re.sub(f"({cell_start} *+{_DOUBLE_QUOTED_CELL}) *+", r"\1", text)


def convert_r_missing_values(text: str, separator: str) -> str | None:
    """Replace each unquoted NA with "?" if all other text is quoted, as R writes it. Otherwise, return None."""
    if '"' not in text or "NA" not in text:
        return None
    delimiters = rf"\r\n{re.escape(separator)}"
    unquoted_sample = re.sub(_DOUBLE_QUOTED_CELL, "", text[:_SAMPLE_LENGTH].rpartition("\n")[0])
    unquoted_cells = set(re.split(f"[{delimiters}]", unquoted_sample.partition('"')[0]))
    if not all(map(_R_UNQUOTED_CELL.fullmatch, unquoted_cells)):
        return None
    missing_cell = f"(?<![^{delimiters}])NA(?![^{delimiters}])"
    other_text = f'(?:[^"N]++|"[^"]*+"|(?!{missing_cell}).)*+'
    converted_text = re.sub(f"({other_text})(NA)?", lambda match: match[1] + ("?" if match[2] else ""), text)
    return None if converted_text == text else converted_text


def has_strict_quoting(text: str, separator: str) -> bool:
    """Return whether every quoted cell is as RFC 4180 requires, and no cell starts with a space."""
    delimiters = rf"\r\n\x{{{ord(separator):x}}}"
    cell = f'(?:"(?:[^"]|"")*"|[^ "{delimiters}][^{delimiters}]*)?'
    # Arrow's engine takes a fifth of the time of Python's.
    return bool(arrow.match_pattern(arrow.create_string_array([text]), f"(?:{cell}[{delimiters}])*{cell}")[0])


def _convert_quoted_cell(match: re.Match[str]) -> str:
    value = re.sub(r"\\(.)", lambda escape: _ARFF_ESCAPES.get(escape[1], escape[1]), match[1])
    return '"' + value.replace('"', '""') + '"'


def _has_opening_quote(text: str, quote: str) -> bool:
    """The pattern starts with the quote, because the search for a literal is fast."""
    return quote in text and re.search(rf"{quote}(?<![^,;\t\r\n]{quote})", text) is not None


def convert_single_quotes(text: str) -> str | None:
    """Convert the ARFF-style quoting of Weka's CSV files. Return None unless every opening ' starts such a cell."""
    if not _has_opening_quote(text, "'") or _has_opening_quote(text, '"'):
        return None
    converted_text, cell_count = _SINGLE_QUOTED_CELL.subn(_convert_quoted_cell, text)
    unquoted_text = re.sub('"[^"]*+"', "quoted", converted_text)
    has_unmatched_quote = _has_opening_quote(unquoted_text, "'")
    return converted_text if cell_count and not has_unmatched_quote else None


def find_modal_width(rows: Iterable[list[str]]) -> tuple[int, int]:
    """Return the most common number of cells above one, and the number of rows that have it."""
    width_counts = Counter(len(cells) for cells in rows if len(cells) > 1)
    return width_counts.most_common(1)[0] if width_counts else (1, 0)


def detect_separator(text: str) -> str:
    """Return the separator that splits the most rows into the same number of cells."""
    _raise_field_size_limit()
    row_counts = {}
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(text[:_SAMPLE_LENGTH], newline=""), delimiter=separator, skipinitialspace=True)
        non_empty_rows = (cells for cells in reader if cells)
        _, row_counts[separator] = find_modal_width(islice(non_empty_rows, SAMPLE_RECORD_COUNT))
    return max(row_counts, key=row_counts.__getitem__) if any(row_counts.values()) else ","
