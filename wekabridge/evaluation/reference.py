"""Scoring of stored predictions with `wb.metrics`, through the same functions that users call."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from operator import attrgetter, methodcaller

import numpy as np

from wekabridge import metrics
from wekabridge.metrics import Convention, RegressionScores, Scores
from wekabridge.metrics.conventions import compute_ratio
from wekabridge.metrics.costs import compute_total_cost
from wekabridge.metrics.registry import COST_METRICS, MetricGroup, MetricKey
from wekabridge.schema import (
    Attribute,
    FloatArray,
    FoldPredictions,
    concatenate_decisions,
    select_rankings,
)


@lru_cache(maxsize=8)
def _get_labels_by_cell(class_count: int) -> dict[float, int]:
    return {float(index): index for index in range(class_count)}


def _convert_to_labels(cells: FloatArray, class_count: int) -> list[int | None]:
    return list(map(_get_labels_by_cell(class_count).get, cells.tolist()))


def _get_optional_weights(weights: FloatArray) -> list[float] | None:
    weight_list: list[float] = weights.tolist()
    return None if weight_list.count(1.0) == len(weight_list) else weight_list


def _pool_distributions(predictions: Sequence[FoldPredictions]) -> FloatArray:
    """The array is column-major, as the reference reads it."""
    return np.concatenate([fold.distributions.T.copy() for fold in predictions], axis=1).T


def _repeat_for_rows(predictions: Sequence[FoldPredictions], fold_priors: Sequence[list[float]]) -> FloatArray:
    return np.repeat(np.transpose(fold_priors), [len(fold.actual) for fold in predictions], axis=1).T


def score_classes(
    target: Attribute,
    predictions: Sequence[FoldPredictions],
    *,
    use_probabilities: bool = False,
    fold_priors: Sequence[list[float]] | None = None,
    convention: Convention = metrics.WEKA,
    use_observed_labels: bool = False,
) -> Scores:
    """Score the pooled predictions of a nominal target. The labels of the result are class indices."""
    actual, predicted, weights = concatenate_decisions(predictions)
    class_count = len(target.values)
    return metrics.score(
        _convert_to_labels(actual, class_count),
        _convert_to_labels(predicted, class_count),
        labels=None if use_observed_labels else range(class_count),
        weights=_get_optional_weights(weights),
        probabilities=_pool_distributions(predictions) if use_probabilities else None,
        convention=convention,
        baseline=_repeat_for_rows(predictions, fold_priors) if fold_priors else None,
    )


def score_regression_predictions(
    predictions: Sequence[FoldPredictions], fold_priors: Sequence[list[float]] | None = None
) -> RegressionScores:
    """Score the pooled predictions of a numeric target."""
    actual, predicted, weights = concatenate_decisions(predictions)
    baseline = _repeat_for_rows(predictions, fold_priors)[:, 0] if fold_priors else None
    return metrics.score_regression(
        actual.tolist(), predicted.tolist(), _get_optional_weights(weights), baseline=baseline
    )


def _compute_cost(scores: Scores, costs: list[list[float]], is_average: bool) -> float:
    total_cost = compute_total_cost(scores.confusion.pair_weights, costs)
    return compute_ratio(total_cost, scores.total) if is_average else total_cost


def create_metric_getter(key: MetricKey, costs: FloatArray | None = None) -> Callable[..., float]:
    """Return the function from Scores or RegressionScores to a cost, or to the member that has the metric's name."""
    if key.name in COST_METRICS:
        assert costs is not None
        return partial(_compute_cost, costs=costs.tolist(), is_average=key.name == "average_cost")
    if key.scope is None:
        return attrgetter(key.name)
    if isinstance(key.scope, int):
        return methodcaller(key.name, positive=key.scope)
    return methodcaller(key.name) if key.scope == "weighted" else methodcaller(key.name, average=key.scope)


def get_metric_value(scores: Scores | RegressionScores, key: MetricKey, costs: FloatArray | None = None) -> float:
    """Return one value."""
    return float(create_metric_getter(key, costs)(scores))


def score_group(
    group: MetricGroup,
    target: Attribute,
    predictions: Sequence[FoldPredictions],
    fold_priors: Sequence[list[float]] | None,
) -> Scores | RegressionScores:
    """Score the pooled predictions, with the inputs that the metrics of `group` require."""
    if target.kind != "nominal":
        return score_regression_predictions(predictions, fold_priors)
    if group == MetricGroup.CURVES:
        predictions = select_rankings(predictions)
    return score_classes(target, predictions, use_probabilities=not group.uses_labels_only, fold_priors=fold_priors)


def compute_confusion_matrix(target: Attribute, predictions: Sequence[FoldPredictions]) -> FloatArray:
    """Return the pooled confusion matrix, with a row for each actual class."""
    matrix = np.zeros((len(target.values), len(target.values)))
    for class_indices, weight in score_classes(target, predictions).confusion.cells.items():
        matrix[class_indices] = weight  # type: ignore[index]
    return matrix
