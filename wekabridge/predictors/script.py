"""The command line of an exported module."""

import argparse
import csv
import io
import math
import re
import sys
import warnings
from collections.abc import Sequence

from wekabridge.name_matching import match_names
from wekabridge.predictors.scorer import Scorer

_SEPARATORS = ",;\t|"
_MAX_TITLE_LINE_COUNT = 20
_DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d+([eE][-+]?\d+)?")
_THOUSANDS_COMMA = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def _find_header(lines: list[str], names: Sequence[str]) -> tuple[int, str]:
    """Return the index of the line, and the separator, that give most of `names`."""
    match_counts = {}
    for index, line in enumerate(lines[:_MAX_TITLE_LINE_COUNT]):
        for separator in _SEPARATORS:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            match_counts[index, separator] = len(set(match_names(cells, names)).intersection(names))
    if not any(match_counts.values()):
        raise ValueError(f"no line is a header with the model's columns, such as {names[0]!r}.")
    return max(match_counts, key=match_counts.__getitem__)


def _read_records(lines: list[str], scorer: Scorer) -> dict[int, dict[str, str]]:
    """Return the records by their line numbers."""
    names = list(dict.fromkeys([*(field.name for field in scorer.encoder.fields), *scorer.id_names]))
    header_index, separator = _find_header(lines, names)
    reader = csv.reader(lines[header_index:], delimiter=separator, skipinitialspace=True, strict=True)
    header = match_names(next(reader), names)
    for name in scorer.encoder.required_names:
        if header.count(name) != 1:
            raise ValueError(f"the header must have the column {name!r} once, and has it {header.count(name)} times.")
    records = {}
    for cells in reader:
        line_number = header_index + reader.line_num
        if not "".join(cells).strip():
            continue
        if "".join(cells[len(header) :] + header[len(cells) :]).strip():
            raise ValueError(f"line {line_number} has {len(cells)} values, and the header has {len(header)}.")
        records[line_number] = dict(zip(header, cells, strict=False))
    return records


def _convert_decimal_commas(records: list[dict[str, str]], names: list[str]) -> None:
    """A number such as 1,234 does not show whether the file has decimal commas."""
    texts = [record[name].strip() for record in records for name in names]
    if not any(_DECIMAL_COMMA.fullmatch(text) and not _THOUSANDS_COMMA.fullmatch(text) for text in texts):
        return
    if mixed_text := next((text for text in texts if re.search(r"\.\d", text)), None):
        raise ValueError(f"it has decimal commas, and also the number {mixed_text!r}. Use one decimal mark.")
    for record in records:
        record.update({name: record[name].replace(",", ".") for name in names})


def _format_cell(value: object) -> object:
    """Keep text from being a spreadsheet's formula, or a terminal's control sequence."""
    if not isinstance(value, str):
        return "" if isinstance(value, float) and math.isnan(value) else value
    text = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda match: ascii(match[0])[1:-1], value)
    return f"'{text}" if re.match(r"\s*[-=+@]", text) and not re.fullmatch(r"[-+]?[\d.]*", text) else text


def _score_lines(lines: list[str], scorer: Scorer, labels: Sequence[str]) -> list[list[object]]:
    records = _read_records(lines, scorer)
    numeric_names = [field.name for field in scorer.encoder.fields if field.kind == "numeric"]
    _convert_decimal_commas(list(records.values()), numeric_names)
    id_names = [name for name in scorer.id_names if name in next(iter(records.values()), {})]
    rows: list[list[object]] = [["row", *id_names, "predicted", *(f"p({label})" for label in labels)]]
    for index, (line_number, record) in enumerate(records.items()):
        try:
            distribution = scorer.compute_distribution(record)
        except ValueError as error:
            raise ValueError(f"line {line_number}: {error}") from None
        ids = [record[name] for name in id_names]
        rows.append([index, *ids, scorer.decode_prediction(distribution), *distribution[: len(labels)]])
    return rows


def run_script(scorer: Scorer, labels: Sequence[str]) -> int:
    """Score the file that the command line names, and return the exit status."""
    parser = argparse.ArgumentParser(description="Predict each row of a CSV file, and print the predictions as CSV.")
    parser.add_argument("file", type=argparse.FileType("rb"), help="a CSV file with a header, or - for standard input")
    parser.add_argument("--encoding", default="utf-8-sig", help="such as cp1252 or utf-16; the default is UTF-8")
    arguments = parser.parse_args()
    try:
        lines = list(io.TextIOWrapper(arguments.file, arguments.encoding, newline=""))
        with warnings.catch_warnings(record=True) as notes:
            rows = _score_lines(lines, scorer, labels)
    except (ValueError, LookupError, csv.Error) as error:
        hint = ". Set --encoding." if isinstance(error, UnicodeError) else ""
        print(f"Error: {arguments.file.name}: {error}{hint}", file=sys.stderr)
        return 2
    for note in notes:
        print(f"Note: {note.message}", file=sys.stderr)
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(map(_format_cell, row) for row in rows)
    sys.stdout.buffer.write(output.getvalue().encode())
    return 0
