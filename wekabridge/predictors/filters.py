"""Filters in which each output column is a function of one input column."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from wekabridge.predictors.base import Distribution, Predictor, Row


class Column(NamedTuple):
    """An output column. Its operation has these parameters:

    "copy": none; "blank": none, and no source; "fill": the replacement of a missing value; "bin": the upper bounds;
    "indicate": the labels that give 1; "scale": an offset to subtract, a divisor, a factor, and an offset to add.
    """

    name: str
    source: int
    operation: str = "copy"
    parameters: Sequence[float] = ()
    labels: Sequence[str] = ()

    def compute_value(self, row: Row) -> float:
        if self.operation == "blank":
            return math.nan
        value = row[self.source]
        if math.isnan(value):
            return self.parameters[0] if self.operation == "fill" else value
        if self.operation == "scale":
            offset, divisor, factor, translation = self.parameters
            return (value - offset) / divisor * factor + translation
        if self.operation == "bin":
            return float(bisect_left(self.parameters, value))
        if self.operation == "indicate":
            return float(value in self.parameters)
        return value


class FilteredModel(NamedTuple):
    columns: Sequence[Column]
    model: Predictor

    def transform(self, row: Row) -> Row:
        return [column.compute_value(row) for column in self.columns]

    def predict(self, row: Row) -> Distribution:
        return self.model.predict(self.transform(row))
