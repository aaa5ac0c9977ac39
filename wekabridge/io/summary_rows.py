"""Detection of the totals and averages with which a spreadsheet ends."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
import pyarrow.compute as pc

from wekabridge.errors import DataError
from wekabridge.io import arrow, literals
from wekabridge.io.arrow import StringArray
from wekabridge.io.plain_columns import PlainColumn
from wekabridge.messages import quote_value
from wekabridge.schema import FloatArray

Statistic: TypeAlias = Callable[[FloatArray], float]

_MAX_SUMMARY_ROW_COUNT = 10
_MIN_DATA_ROW_COUNT = 2
# Above fewer rows, a single number can equal their sum by chance.
_MIN_ROW_COUNT_FOR_SINGLE_SUM = 8
_MAX_LABEL_COLUMN_INDEX = 200
_SUBTOTAL_COLUMN_COUNT = 2
_TOTAL_WORDS = r"(?:grand |sub-? ?)?tota(?:l[se]?|al)|sum(?:me?a?|s)?|somme|gesamt\w*|razem|итого|合计|总计|合計"
_TOTAL_LABEL = re.compile(rf"(?:{_TOTAL_WORDS})\W*", re.IGNORECASE)
_STATISTICS_BY_LABEL: dict[str, tuple[Statistic, ...]] = {
    rf"(?:\w+ )?(?:{_TOTAL_WORDS})(?:\W.*)?|all|overall": (np.sum, np.mean, len),
    "average|avg|mean|mittelwert": (np.mean,),
    "median": (np.median,),
    "min|minimum": (np.min,),
    "max|maximum": (np.max,),
    "count|n": (len,),
    r"sd|st(?:an)?d\w*\.? ?(?:dev\w*)?": (np.std, lambda values: float(np.std(values, ddof=1))),
}
_LABEL = re.compile(rf" *(?:{'|'.join(_STATISTICS_BY_LABEL)})\W*", re.IGNORECASE)


class _Cell(NamedTuple):
    """A number in a possible summary row, with the numbers of its column's data rows."""

    text: str
    value: float
    data_values: FloatArray

    @property
    def is_outlier(self) -> bool:
        return bool(abs(self.value) > np.abs(self.data_values).max())


def _list_statistics(labels: list[str]) -> list[Statistic]:
    return [
        statistic
        for pattern, statistics in _STATISTICS_BY_LABEL.items()
        if any(re.fullmatch(rf"(?:{pattern})\W*", label, re.IGNORECASE) for label in labels)
        for statistic in statistics
    ]


class _RowClassifier:
    """Compares a row with the statistics of the table's first rows."""

    def __init__(
        self, columns: Sequence[StringArray], plain_columns: Sequence[PlainColumn | None], decimal: str
    ) -> None:
        self._columns = columns
        self._plain_columns = plain_columns
        self._decimal = decimal
        self._get_numbers = cache(self._parse_column)
        self._get_row = cache(self._split_row)

    def _parse_column(self, column_index: int) -> FloatArray:
        plain_column = self._plain_columns[column_index]
        if plain_column and not plain_column.is_date:
            return plain_column.values
        return literals.parse_numbers(pc.utf8_trim_whitespace(self._columns[column_index]), self._decimal)

    def _split_row(self, row_index: int) -> tuple[dict[int, str], dict[int, str]]:
        """Return the labels and the numbers of a row, by column index."""
        texts = [column[row_index].as_py().strip() for column in self._columns]
        array = arrow.create_string_array(texts)
        is_number = literals.find_numbers(array, self._decimal)
        is_label = ~is_number & ~literals.find_missing_numbers(array)
        labels = {index: text for index, text in enumerate(texts) if is_label[index]}
        return labels, {index: text for index, text in enumerate(texts) if is_number[index]}

    def list_labels(self, row_index: int) -> list[str]:
        return list(self._get_row(row_index)[0].values())

    def iter_cells(self, row_index: int, data_row_count: int) -> Iterator[_Cell]:
        for column_index, text in self._get_row(row_index)[1].items():
            numbers = self._get_numbers(column_index)
            data_values = numbers[:data_row_count][np.isfinite(numbers[:data_row_count])]
            if len(data_values) >= _MIN_DATA_ROW_COUNT:
                yield _Cell(text, float(numbers[row_index]), data_values)

    def _is_statistic(self, cell: _Cell, statistics: Sequence[Statistic]) -> bool:
        decimal_count = len(re.sub(r"\D", "", cell.text.partition(self._decimal)[2]))
        tolerance = 0.51 * 10.0**-decimal_count + 1e-9 * abs(cell.value)
        return any(abs(cell.value - statistic(cell.data_values)) <= tolerance for statistic in statistics)

    def has_data_label(self, row_index: int, data_row_count: int) -> bool:
        """Return whether a row has a text, such as a class, that a data row has in the same column."""
        labels, _ = self._get_row(row_index)
        return any(
            self._columns[index][row_index].as_py() in self._columns[index][:data_row_count].unique().to_pylist()
            for index in labels
        )

    def has_named_statistics(self, row_index: int, data_row_count: int) -> bool:
        """Return whether each number in a row is the statistic that the row's label names."""
        statistics = _list_statistics(self.list_labels(row_index))
        cells = list(self.iter_cells(row_index, data_row_count)) if statistics else []
        return bool(cells) and all(self._is_statistic(cell, statistics) for cell in cells)

    def _has_only_sums(self, row_index: int) -> bool:
        cell_count = 0
        for cell in self.iter_cells(row_index, row_index):  # an ordinary row fails at its first number
            if not self._is_statistic(cell, [np.sum]) or abs(cell.value) <= 2 * np.abs(cell.data_values).max():
                return False
            cell_count += 1
        return cell_count > (0 if row_index >= _MIN_ROW_COUNT_FOR_SINGLE_SUM else 1)

    def is_summary(self, row_index: int) -> bool:
        """Return whether a row summarizes all rows above it."""
        has_statistics = self.has_named_statistics(row_index, row_index) or self._has_only_sums(row_index)
        return has_statistics and not self.has_data_label(row_index, row_index)

    def is_footer(self, row_index: int, data_row_count: int) -> bool:
        """Return whether a row below a summary is another summary or a footnote."""
        is_footnote = not list(self.iter_cells(row_index, data_row_count))
        return is_footnote or self.has_named_statistics(row_index, data_row_count)

    def has_new_value(self, row_index: int) -> bool:
        return any(cell.value not in cell.data_values for cell in self.iter_cells(row_index, row_index))


def _list_candidate_rows(
    columns: Sequence[StringArray], plain_columns: Sequence[PlainColumn | None], tail_offset: int
) -> list[int]:
    """Return the last row, each row from `tail_offset` on that names a statistic, and the first total."""
    row_indices = {len(columns[0]) - 1}
    label_indices = [index for index, column in enumerate(plain_columns[:_MAX_LABEL_COLUMN_INDEX]) if column is None]
    for column_index in label_indices:
        texts = columns[column_index][tail_offset:].to_pylist()
        row_indices |= {index for index, text in enumerate(texts, tail_offset) if _LABEL.fullmatch(text)}
        if column_index < _SUBTOTAL_COLUMN_COUNT:
            is_total = arrow.match_pattern(columns[column_index], rf" *(?:{_TOTAL_WORDS})[ :.]*")
            row_indices.update(np.flatnonzero(is_total)[:1].tolist())
    return sorted(index for index in row_indices if index >= _MIN_DATA_ROW_COUNT)


def count_data_rows(
    columns: Sequence[StringArray],
    plain_columns: Sequence[PlainColumn | None],
    decimal: str,
    locate_row: Callable[[int], str],
) -> int:
    """Return the number of rows above any summary rows. Raise DataError for a subtotal, or a total that is no sum."""
    row_count = len(columns[0])
    rows = _RowClassifier(columns, plain_columns, decimal)
    tail_offset = max(0, row_count - _MAX_SUMMARY_ROW_COUNT)
    for row_index in _list_candidate_rows(columns, plain_columns, tail_offset):
        total_labels = list(filter(_TOTAL_LABEL.fullmatch, rows.list_labels(row_index)))
        is_summary = rows.is_summary(row_index)
        if is_summary and all(rows.is_footer(index, row_index) for index in range(row_index + 1, row_count)):
            # A single last row such as "Max,1,1", whose values other rows have too, can be data.
            if row_index < row_count - 1 or rows.has_new_value(row_index):
                return row_index
        elif total_labels and any(cell.is_outlier for cell in rows.iter_cells(row_index, row_index)):
            is_last_total = row_index >= tail_offset and not rows.has_data_label(row_index, row_index)
            if is_summary or is_last_total:
                problem = "data rows follow it" if is_summary else "its numbers are not the sums of the rows above"
                raise DataError(
                    f"{locate_row(row_index)}: the row {quote_value(total_labels[0])} looks like a total, but "
                    f"{problem}. Delete the row, or change that word if the row is data."
                )
    return row_count
