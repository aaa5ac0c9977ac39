"""The reader of CSV and other delimited text."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from wekabridge import files
from wekabridge.errors import DataError, add_error_context
from wekabridge.io import arrow, class_codes, id_columns, literals, missing_words, summary_rows
from wekabridge.io.arrow import StringArray
from wekabridge.io.column_types import ColumnRole, ColumnSpec, ColumnTypes
from wekabridge.io.csv_options import CsvOptions
from wekabridge.io.csv_table import ROW_INDEX_NAMES, CsvTable, parse_table
from wekabridge.io.plain_columns import PlainColumn, parse_plain_column
from wekabridge.io.text_columns import NumberFormat, convert_plain_column, parse_column
from wekabridge.io.type_inference import Column
from wekabridge.messages import format_list
from wekabridge.schema import Attribute, Table

_SAMPLE_COLUMN_COUNT = 500
_SAMPLE_ROW_COUNT = 200


def _infer_decimal(table: CsvTable) -> str | None:
    """Return the mark of the file's unambiguous numbers. Without those, semicolons imply a decimal comma."""
    columns = table.columns[:_SAMPLE_COLUMN_COUNT]
    cells = {cell.strip() for column in columns for cell in column[:_SAMPLE_ROW_COUNT].to_pylist()}
    sample = arrow.create_string_array([cell for cell in cells if "," in cell or "." in cell])
    is_dot_number = literals.find_numbers(sample, ".")
    is_comma_number = literals.find_numbers(sample, ",")
    requires_dot = (is_dot_number & ~is_comma_number).any()
    requires_comma = (is_comma_number & ~is_dot_number).any()
    if requires_dot and requires_comma:
        return None
    if requires_dot or requires_comma:
        return "." if requires_dot else ","
    has_comma_numbers = (is_comma_number & arrow.match_pattern(sample, ".*,.*")).any()
    return "," if table.separator == ";" and has_comma_numbers else None


def _parse_cells(
    spec: ColumnSpec,
    cells: StringArray,
    plain_column: PlainColumn | None,
    number_format: NumberFormat,
    options: CsvOptions,
    locate_row: Callable[[int], str],
) -> Column:
    if spec.role == "dropped":
        return Attribute(spec.name), np.full(len(cells), np.nan)
    if spec.role == "id" and spec.kind is None:
        return id_columns.parse_id_column(spec.name, cells)
    if spec.is_target and spec.kind is None:
        decimal = number_format.inferred_decimal or "."
        if class_codes.requires_labels(spec.name, cells, decimal, options.na_values is not None, locate_row):
            spec = replace(spec, kind="nominal")
    return convert_plain_column(spec, plain_column) or parse_column(spec, cells, number_format, locate_row)


def _resolve_missing_words(
    table: CsvTable,
    specs: list[ColumnSpec],
    columns: list[Column],
    column_types: ColumnTypes,
    locate_row: Callable[[int], str],
) -> list[Column]:
    if column_types.training_header:
        pairs = zip(specs, columns, strict=True)
        return [missing_words.resolve_test_column(column, spec.training_attribute) for spec, column in pairs]
    numeric_columns = [
        cells
        for spec, cells, (attribute, _) in zip(specs, table.columns, columns, strict=True)
        if spec.role != "dropped" and (not attribute.is_indexed or attribute.original_values)
    ]
    return [
        column if spec.role == "id" else missing_words.resolve_column(column, numeric_columns, locate_row, spec.notes)
        for spec, column in zip(specs, columns, strict=True)
    ]


def read_csv(
    path: files.PathLike, column_types: ColumnTypes, options: CsvOptions
) -> tuple[Table, list[ColumnRole], list[str]]:
    """Return the file's data, the roles of its columns, and notes on the assumptions that were needed to read it."""
    # A model from the Explorer can have an unnamed row index as a feature.
    keeps_row_index = any(attribute.name in ROW_INDEX_NAMES for attribute in column_types.training_header)
    table = parse_table(files.read_text(path, options.encoding, newline=""), str(path), options, keeps_row_index)
    notes = table.notes.copy()
    inferred_decimal = options.decimal or _infer_decimal(table)
    dot_may_group_thousands = inferred_decimal is None and table.separator == ";"
    number_format = NumberFormat(options.decimal, inferred_decimal, dot_may_group_thousands)

    def locate_row(row_index: int) -> str:
        return f"{path}, line {table.find_line_numbers([row_index])[0]}"

    decimal = inferred_decimal or "."
    parse_plain = partial(parse_plain_column, decimal=number_format.plain_decimal)
    original_table = table
    plain_columns = arrow.map_columns(parse_plain, table.columns)
    row_count = summary_rows.count_data_rows(table.columns, plain_columns, decimal, locate_row)
    if row_count < len(table.columns[0]):
        [line_number] = table.find_line_numbers([row_count])
        notes.append(
            f"From line {line_number} on, the file has totals or other statistics of its rows. They are skipped."
        )
        table = replace(table, columns=[column[:row_count] for column in table.columns])
    if options.na_values:
        texts = [missing_words.replace_declared_values(column, options.na_values, decimal) for column in table.columns]
        table = replace(table, columns=texts)
    if table is not original_table:
        plain_columns = arrow.map_columns(parse_plain, table.columns)
    with add_error_context(DataError, f"{path}: "):
        specs = column_types.create_specs(
            table.names, notes, lambda index: id_columns.has_distinct_keys(table.columns[index])
        )
    columns = [
        _parse_cells(spec, cells, plain_column, number_format, options, locate_row)
        for spec, cells, plain_column in zip(specs, table.columns, plain_columns, strict=True)
    ]
    if options.na_values is None and not table.has_r_missing_values:
        columns = _resolve_missing_words(table, specs, columns, column_types, locate_row)
    attributes, values = zip(*columns, strict=True)
    cells = np.array(values, dtype=float).T  # column-major, which takes a fifth of the time
    candidate_indices = np.flatnonzero(np.isnan(cells[:, 0]))
    if empty_row_indices := candidate_indices[np.isnan(cells[candidate_indices]).all(axis=1)].tolist():
        line_numbers = format_list(table.find_line_numbers(empty_row_indices), 3)
        notes.append(f"Every value is missing in line {line_numbers}. It still counts as a row.")
    relation = Path(Path(path).name.removesuffix(".gz")).stem
    return Table(relation, attributes, cells, np.ones(len(cells))), [spec.role for spec in specs], notes
