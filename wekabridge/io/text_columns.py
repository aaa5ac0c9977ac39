"""Conversion of a column of text cells to numbers, dates, labels or free text."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from wekabridge.errors import DataError
from wekabridge.io import arrow, dates, literals, type_inference
from wekabridge.io.arrow import StringArray
from wekabridge.io.column_types import ColumnSpec
from wekabridge.io.plain_columns import PlainColumn, parse_plain_column
from wekabridge.io.type_inference import Column
from wekabridge.messages import quote_value
from wekabridge.predictors.records import MISSING_LITERALS
from wekabridge.schema import ISO_DATE_FORMAT, Attribute, BoolArray, FloatArray
from wekabridge.weka import arff

_MAX_ORDINAL_LEVEL_COUNT = 12


@dataclass(frozen=True)
class NumberFormat:
    """The evidence for a file's decimal mark."""

    decimal: str | None = None  # specified by the user
    inferred_decimal: str | None = None  # specified by the user, or inferred from the other columns
    dot_may_group_thousands: bool = False

    @property
    def plain_decimal(self) -> str | None:
        """The mark with which a number without thousands separators is unambiguous."""
        return None if self.dot_may_group_thousands else self.inferred_decimal or "."


def convert_plain_column(spec: ColumnSpec, column: PlainColumn | None) -> Column | None:
    """Return None unless `column` has the type that `spec` requires."""
    if column is None or spec.kind not in (None, "date" if column.is_date else "numeric"):
        return None
    if not column.is_date:
        return type_inference.convert_numbers(spec, column.values)
    has_training_format = spec.training_attribute and spec.training_attribute.date_format != ISO_DATE_FORMAT
    return None if has_training_format else (Attribute(spec.name, "date", date_order="ymd"), column.values)


def parse_column(
    spec: ColumnSpec, cells: StringArray, number_format: NumberFormat, locate_row: Callable[[int], str]
) -> Column:
    """Convert `cells` to the type that `spec` requires, or else to the inferred type.

    `locate_row` describes the location of a row index, for error messages.
    """
    plain_column = parse_plain_column(cells, number_format.plain_decimal)
    return convert_plain_column(spec, plain_column) or _ColumnParser(spec, cells, number_format, locate_row).parse()


class _ColumnParser:
    """Infers and parses a column. Its arrays have an element for each distinct cell."""

    def __init__(
        self, spec: ColumnSpec, cells: StringArray, number_format: NumberFormat, locate_row: Callable[[int], str]
    ) -> None:
        self._spec = spec
        self._number_format = number_format
        self._locate_row = locate_row
        self._raw_texts, self._index_by_row = arrow.encode_strings(cells)
        self._texts = pc.utf8_trim_whitespace(self._raw_texts)
        self._row_counts = np.bincount(self._index_by_row, minlength=len(self._texts))
        self._is_present = ~literals.find_missing_numbers(self._texts)

    def parse(self) -> Column:
        kind = self._spec.kind
        if kind == "numeric" or (kind is None and self._is_numeric()):
            return self._parse_numbers()
        if kind in (None, "date") and (column := self._try_parse_dates()):
            return column
        return self._parse_labels()

    def _get_first_text(self, mask: BoolArray) -> str:
        return str(self._texts[int(mask.argmax())].as_py())

    def _create_error(self, is_invalid: BoolArray, problem: str) -> DataError:
        first_row_index = int(is_invalid[self._index_by_row].argmax())
        text = quote_value(self._get_first_text(is_invalid))
        return DataError(f"{self._locate_row(first_row_index)}: column {self._spec.name!r} has {text}, {problem}")

    def _is_majority(self, mask: BoolArray) -> bool:
        return bool(2 * self._row_counts[mask].sum() > self._row_counts[self._is_present].sum())

    def _is_ordinal_scale(self, is_number: BoolArray) -> bool:
        """Return whether there are a few integers and frequent words, such as 2, 3, 4 and "5more"."""
        word_counts = self._row_counts[self._is_present & ~is_number]
        if not len(word_counts) or len(self._texts) > _MAX_ORDINAL_LEVEL_COUNT:
            return False
        are_words_frequent = word_counts.min() >= max(3, len(self._index_by_row) / 10)
        return bool(are_words_frequent and arrow.match_pattern(self._texts, r"\d+")[is_number].all())

    def _is_numeric(self) -> bool:
        if not self._is_present.any():
            return True
        is_number = literals.find_numbers(self._texts)
        if not self._is_majority(is_number):
            return False
        is_ordinal_scale = self._is_ordinal_scale(is_number)
        is_label = self._is_present & ~is_number if is_ordinal_scale else literals.find_codes(self._texts)
        if is_label.any():
            self._spec.notes.append(
                f"Column {self._spec.name!r} is read as labels, because of values such as "
                f"{quote_value(self._get_first_text(is_label))}. If it is numeric, list it in numeric=."
            )
        return not is_label.any()

    def _parse_with_inferred_decimal(self) -> FloatArray:
        number_format = self._number_format
        if number_format.decimal:
            return literals.parse_numbers(self._texts, number_format.decimal)
        dot_numbers = literals.parse_numbers(self._texts, ".")
        comma_numbers = literals.parse_numbers(self._texts, ",")
        dot_failure_count = self._row_counts[np.isnan(dot_numbers)].sum()
        comma_failure_count = self._row_counts[np.isnan(comma_numbers)].sum()
        if dot_failure_count != comma_failure_count:
            return dot_numbers if dot_failure_count < comma_failure_count else comma_numbers
        if number_format.inferred_decimal:
            return dot_numbers if number_format.inferred_decimal == "." else comma_numbers
        is_ambiguous = (dot_numbers < comma_numbers) | (dot_numbers > comma_numbers)
        has_commas = arrow.convert_to_mask(pc.match_substring(self._texts, ",")).any()
        if is_ambiguous.any() and (number_format.dot_may_group_thousands or has_commas):
            raise self._create_error(
                is_ambiguous, "in which the mark may separate decimals or thousands. Set decimal=',' or decimal='.'."
            )
        return dot_numbers

    def _check_units(self) -> None:
        has_unit = {
            unit: arrow.convert_to_mask(pc.match_substring(self._texts, unit)) for unit in literals.UNIT_SYMBOLS
        }
        units = sorted(unit for unit, mask in has_unit.items() if mask.any())
        if not units:
            return
        unit = units[0]
        has_other_unit = self._is_present & ~has_unit[unit]
        if len(units) > 1 or (unit == "%" and has_other_unit.any()):
            raise self._create_error(has_other_unit, f"among values in {unit}. Write all values in one unit.")
        self._spec.notes.append(
            f"Column {self._spec.name!r} is read as numbers without the {unit} symbol: 50{unit} is 50."
        )

    def _parse_numbers(self) -> Column:
        numbers = self._parse_with_inferred_decimal()
        is_invalid = self._is_present & np.isnan(numbers)
        if is_invalid.any():
            raise self._create_error(
                is_invalid,
                "among numbers. Correct it, or write ? for a missing value. To set the decimal mark, use decimal=. "
                f"To read the column as labels, use nominal={self._spec.name!r}.",
            )
        self._check_units()
        return type_inference.convert_numbers(self._spec, numbers[self._index_by_row])

    def _try_parse_training_format(self) -> Column | None:
        attribute = self._spec.training_attribute
        if attribute is None or attribute.date_format == ISO_DATE_FORMAT:
            return None
        present_texts = arrow.filter_strings(self._texts, self._is_present).to_pylist()
        present_milliseconds = arff.parse_dates(attribute.date_format, present_texts)
        if present_milliseconds is None:
            return None
        milliseconds = np.full(len(self._texts), np.nan)
        milliseconds[self._is_present] = present_milliseconds
        return Attribute(self._spec.name, "date"), milliseconds[self._index_by_row]

    def _list_possible_orders(self) -> list[str]:
        """In test data, day and month have the training data's order."""
        attribute = self._spec.training_attribute
        training_order = attribute and (attribute.date_order or dates.get_pattern_order(attribute.date_format))
        return ["ymd", training_order] if training_order in ("dmy", "mdy") else list(dates.DATE_ORDERS)

    def _try_parse_dates(self) -> Column | None:
        if column := self._try_parse_training_format():
            return column
        orders = self._list_possible_orders()
        milliseconds_by_order = dates.parse_dates(self._texts)
        candidates = [milliseconds_by_order[order] for order in orders]
        failure_counts = [self._row_counts[self._is_present & np.isnan(candidate)].sum() for candidate in candidates]
        min_failure_count = min(failure_counts)
        best_indices = [index for index, count in enumerate(failure_counts) if count == min_failure_count]
        milliseconds, *alternatives = (candidates[index] for index in best_indices)
        if self._spec.kind is None and not self._is_majority(~np.isnan(milliseconds)):
            return None
        hint = f"Write dates as 2021-01-31, or read the column as labels with nominal={self._spec.name!r}."
        if min_failure_count:
            raise self._create_error(self._is_present & np.isnan(milliseconds), f"among dates. {hint}")
        for alternative in alternatives:
            is_ambiguous = np.abs(alternative - milliseconds) > 0
            if is_ambiguous.any():
                raise self._create_error(is_ambiguous, f"in which the order of day and month is ambiguous. {hint}")
        if dates.has_two_digit_years(self._texts):
            self._spec.notes.append(f"Column {self._spec.name!r} has two-digit years, which are read as 1969 to 2068.")
        date_order = orders[best_indices[0]] if len(best_indices) == 1 else ""
        return Attribute(self._spec.name, "date", date_order=date_order), milliseconds[self._index_by_row]

    def _parse_labels(self) -> Column:
        texts = self._texts.to_pylist()
        present_texts = [text for text in texts if text not in MISSING_LITERALS]
        is_text = type_inference.is_free_text(self._spec, present_texts, len(self._index_by_row))
        cells = self._raw_texts.to_pylist() if is_text else texts
        value_indices: dict[str, int] = {}
        indices = np.full(len(cells), np.nan)
        for index, (cell, text) in enumerate(zip(cells, texts, strict=True)):
            if text not in MISSING_LITERALS:
                indices[index] = value_indices.setdefault(cell, len(value_indices))
        if not is_text:
            type_inference.check_similar_labels(self._spec, value_indices)
        attribute = Attribute(self._spec.name, "string" if is_text else "nominal", tuple(value_indices))
        return attribute, indices[self._index_by_row]
