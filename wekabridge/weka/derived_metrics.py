"""The metrics that follow from the values of Weka's Evaluation, where it has no method or a slow one."""

import math

import numpy as np

from wekabridge.metrics.conventions import compute_ratio
from wekabridge.metrics.registry import Scope
from wekabridge.schema import FloatArray, FoldPredictions

_RELATIVE_ROUNDING_ERROR = 1e-13


def count_outcomes(matrix: FloatArray) -> dict[str, FloatArray]:
    """Return each class's "tp", "fp", "fn" and "tn" from a confusion matrix."""
    total, tp = matrix.sum(), matrix.diagonal()
    fp, fn = matrix.sum(axis=0) - tp, matrix.sum(axis=1) - tp
    tn = total - tp - fp - fn
    return {"tp": tp, "fp": fp, "fn": fn, "tn": np.where(tn > _RELATIVE_ROUNDING_ERROR * total, tn, 0)}


def compute_rate(outcomes: dict[str, FloatArray], numerator_name: str, other_name: str) -> dict[Scope, float]:
    """Return numerator / (numerator + other) for each class, and its averages over the classes that have rows."""
    numerators, denominators = outcomes[numerator_name], outcomes[numerator_name] + outcomes[other_name]
    rates = list(map(compute_ratio, numerators.tolist(), denominators.tolist()))
    supports = (outcomes["tp"] + outcomes["fn"]).tolist()
    pairs = [(rate, support) for rate, support in zip(rates, supports, strict=True) if support > 0]
    values: dict[Scope, float] = dict(enumerate(rates))
    values["weighted"] = compute_ratio(sum(rate * support for rate, support in pairs), sum(supports))
    values["macro"] = compute_ratio(sum(rate for rate, _ in pairs), len(pairs))
    values["micro"] = compute_ratio(float(numerators.sum()), float(denominators.sum()))
    return values


def compute_brier_scores(predictions: FoldPredictions, rmse: float) -> dict[Scope, float]:
    """Weka's RMSE is the root of the mean of the classes' Brier scores."""
    is_scored = ~np.isnan(predictions.actual + predictions.predicted)
    weights, residuals = predictions.weights[is_scored], predictions.distributions[is_scored]
    residuals[np.arange(len(weights)), predictions.actual[is_scored].astype(int)] -= 1
    class_count = residuals.shape[1]
    weight_sum = float(weights.sum())
    values: dict[Scope, float] = {
        index: compute_ratio(error_sum, weight_sum) for index, error_sum in enumerate((weights @ residuals**2).tolist())
    }
    values["weighted"] = rmse**2 * (1 if class_count == 2 else class_count)
    return values


def compute_r2(predictions: FoldPredictions, rmse: float) -> float:
    """Return NaN if the actual values are constant."""
    is_scored = ~np.isnan(predictions.actual + predictions.predicted) & (predictions.weights > 0)
    actual, weights = predictions.actual[is_scored], predictions.weights[is_scored]
    if not len(actual) or actual.min() == actual.max():
        return math.nan
    variance = np.average((actual - np.average(actual, weights=weights)) ** 2, weights=weights)
    return 1 - compute_ratio(rmse**2, float(variance))
