"""The comparison of an exported module's text with Weka."""

import math
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import numpy as np

from wekabridge.data.dataset import Dataset
from wekabridge.data.state import DatasetState
from wekabridge.errors import CrossCheckError
from wekabridge.io.csv_options import CsvOptions
from wekabridge.models.state import ModelState
from wekabridge.predictors.base import Row
from wekabridge.predictors.records import EPOCH, Field
from wekabridge.schema import Header, Table

TOLERANCE = 1e-9


def _decode_value(field: Field, value: float) -> object:
    if math.isnan(value):
        return None
    if field.kind == "date":
        return EPOCH + timedelta(milliseconds=value)
    return field.labels[int(value)] if field.labels else value


def verify_module(source: str, model: ModelState, header: Header, rows: Sequence[Row], prefiltered: bool) -> float:
    """Run `source` and Weka on rows that have `header`, and return the largest difference."""
    namespace: dict[str, Any] = {"__name__": "exported_model"}
    exec(compile(source, "<exported model>", "exec"), namespace)
    fields = namespace["FIELDS"]
    table = Table(header.relation, header.attributes, np.array(rows), np.ones(len(rows)))
    expected_outputs = model.predict(Dataset(DatasetState(table, None)), CsvOptions(), prefiltered).distributions
    max_difference = 0.0
    for row, expected in zip(rows, expected_outputs.tolist(), strict=True):
        record = {field.name: _decode_value(field, value) for field, value in zip(fields, row, strict=True)}
        actual = namespace["predict_proba"](record) if namespace["LABELS"] else [namespace["predict"](record)]
        for actual_value, expected_value in zip(actual, expected, strict=True):
            is_equal = actual_value == expected_value or (math.isnan(actual_value) and math.isnan(expected_value))
            difference = 0.0 if is_equal else abs(actual_value - expected_value)
            if not difference <= TOLERANCE:
                raise CrossCheckError(
                    f"The export of {model.command} differs from Weka by more than {TOLERANCE:g}, so no file is "
                    f"written. It gives {actual}, and Weka gives {expected}, for the record {record!s:.500}."
                )
            max_difference = max(max_difference, difference)
    return max_difference
