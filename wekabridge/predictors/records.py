"""The conversion of a record, which is a dict by attribute name, to a row."""

import math
import re
import warnings
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from wekabridge.name_matching import map_similar_texts, match_names
from wekabridge.predictors.base import Row

MISSING_LITERALS = ("", "?")
# Among numbers and dates, these are missing values too, in any letter case.
MISSING_NUMBER_LITERALS = (
    *("na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "null", "none", "nil", "missing"),
    *("-", "--", ".", "\u2013", "\u2014"),
)

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_LABEL_NUMBER = re.compile(r"(?!0\d|\d{17})[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")  # 01234 is a code


class Field(NamedTuple):
    name: str
    kind: str  # "numeric", "nominal", "date", or "unused" if it is optional and is not read
    labels: Sequence[str] = ()


def _parse_label_number(text: str) -> float | None:
    return float(text) if _LABEL_NUMBER.fullmatch(text.strip()) else None


def _convert_date(value: object) -> float:
    """Return milliseconds since 1970. A time without a zone is UTC."""
    moment = datetime.fromisoformat(value.isoformat() if isinstance(value, date) else str(value).strip())
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - EPOCH) / timedelta(milliseconds=1)


class RecordEncoder:
    """Names and labels match exactly, or else without regard to letter case and surrounding space."""

    def __init__(self, fields: Sequence[Field], na_values: Sequence[str] = (), allows_missing: bool = True) -> None:
        self.fields = fields
        self.required_names = [field.name for field in fields if field.kind != "unused"]
        self._missing_texts = {*MISSING_LITERALS, *na_values}
        self._allows_missing = allows_missing
        self._label_indices = [{label: float(index) for index, label in enumerate(field.labels)} for field in fields]

    def _encode_label(self, field: Field, text: str) -> float:
        if similar_label := map_similar_texts([text], field.labels).get(text, text if text in field.labels else ""):
            return float(field.labels.index(similar_label))
        number = _parse_label_number(text)
        label_numbers = [_parse_label_number(label) for label in field.labels]
        if number is not None and number in label_numbers:
            return float(label_numbers.index(number))
        if number is not None and all(item is None for item in label_numbers):
            raise ValueError(f"{field.name!r} is nominal in the training data, but is the number {text} here.")
        message = f"{field.name!r} has the value {text!r}, which is not in the training data, and counts as missing."
        warnings.warn(message, stacklevel=5)
        return math.nan

    def _encode_value(self, field: Field, value: object) -> float:
        text = str(value)
        is_null = value is None or (not isinstance(value, str) and text in ("nan", "<NA>", "NaT"))
        if is_null or field.kind == "unused" or text.strip() in self._missing_texts:
            return math.nan
        if field.kind == "nominal":
            return self._encode_label(field, text)
        if text.strip().lower() in MISSING_NUMBER_LITERALS:
            return math.nan
        try:
            return _convert_date(value) if field.kind == "date" else float(value)  # type: ignore[arg-type]
        except (TypeError, ValueError):
            expected = "a date, as in 2024-12-31" if field.kind == "date" else "a number"
            raise ValueError(f"{field.name!r} must be {expected}; got {value!r}.") from None

    def _match_keys(self, record: Mapping[str, object]) -> Mapping[str, object]:
        keys = list(record.keys())
        names = match_names(list(map(str, keys)), [field.name for field in self.fields])
        matched_record = {name: record[key] for name, key in zip(names, keys, strict=True)}
        for name in self.required_names:
            if name not in matched_record:
                raise ValueError(f"The record is missing {name!r}, which the training data has. Use None if unknown.")
        return matched_record

    def encode(self, record: Mapping[str, object]) -> Row:
        if not hasattr(record, "keys"):
            raise TypeError(f"record must be a dict by attribute name; got a {type(record).__name__}.")
        if not all(name in record for name in self.required_names):
            record = self._match_keys(record)
        row = []
        for field, label_indices in zip(self.fields, self._label_indices, strict=True):
            value = record.get(field.name)
            if type(value) is float and field.kind == "numeric":
                row.append(value)
            elif type(value) is str and value in label_indices:
                row.append(label_indices[value])
            else:
                row.append(self._encode_value(field, value))
            if not self._allows_missing and math.isnan(row[-1]) and field.kind != "unused":
                raise ValueError(f"{field.name!r} is missing, and the model lacks its training data's imputation.")
        return row
