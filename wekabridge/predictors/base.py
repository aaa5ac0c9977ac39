"""Rows, distributions and the interface of a predictor."""

import math
from collections.abc import Sequence
from typing import Protocol

# A number or a label's index for each attribute. NaN is a missing value.
Row = list[float]
# A probability for each label, or the predicted number alone.
Distribution = Sequence[float]

WEKA_TOLERANCE = 1e-6


class Predictor(Protocol):
    def predict(self, row: Row) -> Distribution: ...


def add_in_order(values: Sequence[float]) -> float:
    """Sum from left to right. The built-in sum compensates for rounding since Python 3.12."""
    total = 0.0
    for value in values:
        total += value
    return total


def normalize(values: Sequence[float]) -> list[float]:
    total = add_in_order(values)
    return [value / total for value in values]


def compute_softmax(scores: Sequence[float]) -> list[float]:
    maximum = max(scores)
    return normalize([math.exp(score - maximum) for score in scores])


def find_max_index(values: Sequence[float], tolerance: float = 0.0) -> int:
    """Return the index of the maximum. A later value must be greater by more than `tolerance`."""
    max_index = 0
    for index, value in enumerate(values):
        if value - values[max_index] > tolerance:
            max_index = index
    return max_index
