"""Conversion of cells to text without loss of precision, for the ARFF and CSV writers."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import numpy as np

from wekabridge.schema import FloatArray, Table, convert_to_indices

# Converts the cells of one column.
CellFormatter: TypeAlias = Callable[[FloatArray], list[str]]

MISSING_TEXT = "?"

_CELLS_PER_BLOCK = 500_000
_NON_FINITE_TEXTS = {"nan": MISSING_TEXT, "inf": "Infinity", "-inf": "-Infinity"}


def format_numbers(values: FloatArray) -> list[str]:
    """Return the shortest text that parses back to each value."""
    return [_NON_FINITE_TEXTS.get(text) or text.removesuffix(".0") for text in map(repr, values.tolist())]


def create_label_formatter(labels: Sequence[str]) -> CellFormatter:
    """Return the formatter of a nominal or string column."""
    lookup_table = np.array([*labels, MISSING_TEXT], dtype=object)  # built once, for all blocks of rows
    return lambda cells: list(lookup_table[convert_to_indices(cells)])


def mask_missing_values(texts: list[str], values: FloatArray) -> list[str]:
    """Replace the text of each NaN in `values`."""
    return [MISSING_TEXT if is_missing else text for text, is_missing in zip(texts, np.isnan(values), strict=True)]


def iter_formatted_rows(table: Table, formatters: list[CellFormatter]) -> Iterator[tuple[str, ...]]:
    """Yield every cell of each row, with one formatter per column."""
    rows_per_block = max(1, _CELLS_PER_BLOCK // len(formatters))
    for start in range(0, table.row_count, rows_per_block):
        block = table.cells[start : start + rows_per_block]
        if table.is_sparse:
            block = block.toarray()
        columns = [format_cells(cells) for format_cells, cells in zip(formatters, block.T, strict=True)]
        yield from zip(*columns, strict=True)
