"""Weka's cost matrices. A row is an actual class, and a column a predicted class."""

from wekabridge.java.classes import JavaObject, get_class
from wekabridge.schema import FloatArray


def format_matlab(costs: FloatArray) -> str:
    """Return the notation of CostSensitiveClassifier's option -cost-matrix."""
    return "[" + "; ".join(" ".join(map(repr, row)) for row in costs.tolist()) + "]"


def create_cost_matrix(costs: FloatArray) -> JavaObject:
    """Return a weka.classifiers.CostMatrix."""
    return get_class("weka.classifiers.CostMatrix").parseMatlab(format_matlab(costs))


def format_cost_matrix(costs: FloatArray) -> str:
    """Return the matrix as the Explorer prints it."""
    return str(create_cost_matrix(costs).toString())
