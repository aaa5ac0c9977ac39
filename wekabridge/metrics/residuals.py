"""The error metrics that classification and regression share."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import mul
from typing import NamedTuple

from wekabridge.metrics.conventions import compute_ratio


class Residuals(NamedTuple):
    """A column of residuals for each label, or one for a numeric target, and the weight of each row."""

    columns: Iterable[Sequence[float]]
    weights: list[float]


class ErrorSums(NamedTuple):
    """Weighted sums over the rows."""

    weight: float
    absolute: float  # the mean over the columns
    squared: float
    squared_by_column: list[float]


def sum_errors(residuals: Residuals) -> ErrorSums:
    """Sum the absolute and the squared residuals."""
    weights = residuals.weights
    is_unweighted = weights.count(1.0) == len(weights)
    absolute_sums, squared_sums = [], []
    for column in residuals.columns:
        weighted_column = column if is_unweighted else list(map(mul, column, weights))
        absolute_sums.append(sum(map(abs, weighted_column)))
        squared_sums.append(sum(map(mul, weighted_column, column)))
    absolute_mean, squared_mean = (compute_ratio(sum(sums), len(sums)) for sums in (absolute_sums, squared_sums))
    return ErrorSums(sum(weights), absolute_mean, squared_mean, squared_sums)


class ResidualMetrics(ABC):
    """MAE, RMSE and their relative forms, computed from the residuals that a subclass supplies."""

    @property
    @abstractmethod
    def total(self) -> float:
        """Total weight of the rows that have a target."""

    @abstractmethod
    def _compute_residuals(self) -> Residuals:
        """Return the model's residuals, for the rows that have a target and a prediction."""

    @abstractmethod
    def _compute_baseline_residuals(self) -> Residuals:
        """Return the baseline's residuals, for the same rows."""

    @cached_property
    def _model_errors(self) -> ErrorSums:
        return sum_errors(self._compute_residuals())

    @cached_property
    def _baseline_errors(self) -> ErrorSums:
        return sum_errors(self._compute_baseline_residuals())

    @property
    def mae(self) -> float:
        """Mean absolute error."""
        return compute_ratio(self._model_errors.absolute, self._model_errors.weight)

    @property
    def rmse(self) -> float:
        """Root mean squared error."""
        return math.sqrt(compute_ratio(self._model_errors.squared, self._model_errors.weight))

    @property
    def rae(self) -> float:
        """Relative absolute error: the MAE divided by the baseline's. Requires ``baseline=``."""
        # Weka divides the baseline's errors by the total weight, which includes the unclassified rows.
        return compute_ratio(self.mae, compute_ratio(self._baseline_errors.absolute, self.total))

    @property
    def rrse(self) -> float:
        """Root relative squared error: the RMSE divided by the baseline's. Requires ``baseline=``."""
        return compute_ratio(self.rmse, math.sqrt(compute_ratio(self._baseline_errors.squared, self.total)))
