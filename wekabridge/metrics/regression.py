"""Metrics for a numeric target."""

import math
from collections.abc import Iterable

from wekabridge.errors import InputError
from wekabridge.metrics.conventions import compute_ratio
from wekabridge.metrics.inputs import (
    check_index_order,
    convert_to_numbers,
    convert_weights,
)
from wekabridge.metrics.residuals import ResidualMetrics, Residuals


class RegressionScores(ResidualMetrics):
    """The metrics of numeric predictions, as Weka defines them. Create it with `score_regression`.

    Attributes
    ----------
    correlation, r2, mae, rmse, rae, rrse : float
        The metrics; NaN if undefined.
    total, unclassified : float
        Weight of the rows that have a target, and of those among them that have no prediction.
    """

    def __init__(
        self, actual: list[float], predicted: list[float], weights: list[float], baseline: list[float] | None
    ) -> None:
        self._actual = actual
        self._predicted = predicted
        self._weights = weights
        self._baseline = baseline
        self._total = self._unclassified = 0.0
        self._scored_indices = []
        for index, weight in enumerate(weights):
            if math.isnan(actual[index]):
                continue
            self._total += weight
            if math.isnan(predicted[index]):
                self._unclassified += weight
            else:
                self._scored_indices.append(index)

    def __repr__(self) -> str:
        return f"RegressionScores(mae={self.mae:.4f}, rmse={self.rmse:.4f}, correlation={self.correlation:.4f})"

    @property
    def total(self) -> float:
        """Total weight of the rows that have a target."""
        return self._total

    @property
    def unclassified(self) -> float:
        """Total weight of the rows that have a target and no prediction."""
        return self._unclassified

    def _subtract_actual(self, estimates: list[float]) -> Residuals:
        column = [estimates[index] - self._actual[index] for index in self._scored_indices]
        return Residuals([column], [self._weights[index] for index in self._scored_indices])

    def _compute_residuals(self) -> Residuals:
        return self._subtract_actual(self._predicted)

    def _compute_baseline_residuals(self) -> Residuals:
        if self._baseline is None:
            raise InputError("Relative errors require baseline=, such as the training mean for each row.")
        return self._subtract_actual(self._baseline)

    @property
    def r2(self) -> float:
        """Coefficient of determination: 1 minus the squared error over the variance of the actual values."""
        pairs = [(self._actual[index], self._weights[index]) for index in self._scored_indices if self._weights[index]]
        if len({value for value, _ in pairs}) < 2:
            return math.nan
        weight_sum = math.fsum(weight for _, weight in pairs)
        mean = math.fsum(value * weight for value, weight in pairs) / weight_sum
        variance = math.fsum((value - mean) ** 2 * weight for value, weight in pairs) / weight_sum
        return 1 - compute_ratio(self.rmse**2, variance)

    @property
    def correlation(self) -> float:
        """Pearson's correlation coefficient; 0 if the actual or the predicted values are constant."""
        # Running sums, as in Weka: if one variable is almost constant, the result depends on the order of rounding.
        sum_x = sum_y = sum_xx = sum_yy = sum_xy = 0.0
        for index in self._scored_indices:
            x, y, weight = self._actual[index], self._predicted[index], self._weights[index]
            sum_x += weight * x
            sum_y += weight * y
            sum_xx += weight * x * x
            sum_yy += weight * y * y
            sum_xy += weight * x * y
        scored_weight = self._total - self._unclassified
        variance_x = sum_xx - compute_ratio(sum_x * sum_x, scored_weight)
        variance_y = sum_yy - compute_ratio(sum_y * sum_y, scored_weight)
        covariance = sum_xy - compute_ratio(sum_x * sum_y, scored_weight)
        if variance_x * variance_y <= 0:
            return 0.0
        return covariance / math.sqrt(variance_x * variance_y)


def score_regression(
    actual: Iterable[float],
    predicted: Iterable[float],
    weights: Iterable[float] | None = None,
    *,
    baseline: Iterable[float] | None = None,
) -> RegressionScores:
    """Score the predictions of a numeric target.

    Parameters
    ----------
    actual : array-like of float
        Actual values. A row whose value is None or NaN is excluded.
    predicted : array-like of float
        Predicted values. None or NaN is an unclassified row.
    weights : array-like of float, optional
        Row weights. The default is 1.
    baseline : array-like of float, optional
        The baseline's prediction for each row, which `rae` and `rrse` require. Weka's is `compute_target_mean` of
        the training rows.

    Returns
    -------
    RegressionScores

    Examples
    --------
    >>> scores = score_regression([1, 2, 6], [1, 2, 3], baseline=[3, 3, 3])
    >>> scores.mae, scores.rae
    (1.0, 0.5)
    """
    check_index_order(actual=actual, predicted=predicted, weights=weights, baseline=baseline)
    actual_values = convert_to_numbers("actual", actual)
    row_count = len(actual_values)
    return RegressionScores(
        actual_values,
        convert_to_numbers("predicted", predicted, row_count),
        convert_weights(weights, row_count) or [1.0] * row_count,
        None if baseline is None else convert_to_numbers("baseline", baseline, row_count),
    )
