"""Weka's statistical functions and number format."""

import numpy as np

from wekabridge.java import bulk
from wekabridge.java.classes import get_class
from wekabridge.schema import FloatArray


def compute_t_test_p_value(t_statistic: float, degrees_of_freedom: int) -> float:
    """Return the two-sided p-value, with the function that the Experimenter uses."""
    return float(get_class("weka.core.Statistics").FProbability(t_statistic**2, 1, degrees_of_freedom))


def format_decimal(value: float, width: int, decimal_count: int) -> str:
    """Format a number as Weka's reports do."""
    return str(get_class("weka.core.Utils").doubleToString(float(value), width, decimal_count))


def sort_indices(values: FloatArray) -> list[int]:
    """Return the indices of `values` in ascending order, with ties in the order of Weka's unstable sort."""
    return list(map(int, np.array(get_class("weka.core.Utils").sort(bulk.create_double_array(values)))))
