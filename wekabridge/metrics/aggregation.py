"""Statistics of a metric over folds or repeats."""

import math
from collections.abc import Sequence
from typing import NamedTuple

UNDEFINED_POLICIES = ("nan", "skip", "zero")


class Statistics(NamedTuple):
    """Mean, standard deviation and variance."""

    mean: float
    std: float
    variance: float


def compute_statistics(values: Sequence[float], undefined: str = "nan", ddof: int = 0) -> Statistics:
    """Summarize `values`. `undefined` is the policy for NaN, and the variance divides by ``n - ddof``."""
    if undefined == "skip":
        values = [value for value in values if not math.isnan(value)]
    elif undefined == "zero":
        values = [0.0 if math.isnan(value) else value for value in values]
    mean = math.fsum(values) / len(values) if values else math.nan
    sum_of_squares = math.fsum((value - mean) * (value - mean) for value in values)
    variance = sum_of_squares / (len(values) - ddof) if len(values) > ddof else math.nan
    return Statistics(mean, math.sqrt(variance), variance)
