"""The charts of thresholds, calibration, regression errors, learning curves and ranks."""

import numpy as np
from matplotlib.axes import Axes

from wekabridge.data.costs import CostSource
from wekabridge.errors import InputError
from wekabridge.evaluation import thresholds
from wekabridge.evaluation.options import ScoringOptions, find_class_index
from wekabridge.evaluation.result import Result, get_scores
from wekabridge.experiments.learning_curve import LearningCurve, build_curve_records, get_points
from wekabridge.experiments.ranking import Ranking
from wekabridge.metrics import registry
from wekabridge.rendering.charts import diagnostics
from wekabridge.rendering.charts.ranks import draw_critical_difference
from wekabridge.schema import concatenate_predictions
from wekabridge.validation import check_integer


def threshold_cost(
    result: Result, positive: object, costs: "CostSource | None" = None, *, ax: Axes | None = None
) -> Axes:
    """Draw the average cost against the decision threshold, for two classes.

    Parameters
    ----------
    result : Result
        The result of `wb.evaluate`.
    positive : label
        The class to whose probability the threshold applies.
    costs : dict, DataFrame or path-like, optional
        As for `wb.evaluate`. The default is the result's costs, or else 1 for each error.
    ax : matplotlib Axes, optional
        The Axes to draw on. The default is a new figure, sized to its content.

    Returns
    -------
    matplotlib Axes
    """
    scores = get_scores(result)
    first = find_class_index(positive, scores.labels)
    thresholds.check_two_classes(scores)
    matrix = scores.task.add_costs(costs).costs
    matrix = 1 - np.eye(2) if matrix is None else matrix
    second = 1 - first
    cells = {"tp": (first, first), "fn": (first, second), "fp": (second, first), "tn": (second, second)}
    curve = thresholds.compute_threshold_curve(scores, positive)
    counts = np.array([curve[name] for name in cells])
    average_costs = np.array([matrix[cell] for cell in cells.values()]) @ counts / counts.sum(axis=0)
    return diagnostics.draw_cost_curve(curve["threshold"], average_costs, scores.labels[first], result.name, ax)


def calibration(result: Result, positive: object, n_bins: int = 10, *, ax: Axes | None = None) -> Axes:
    """Draw the calibration curve (reliability diagram): the observed against the predicted probability of a class.

    Parameters
    ----------
    result : Result
        The result of `wb.evaluate`.
    positive : label
        The class.
    n_bins : int, default=10
        The number of bins of equal width. A point's area grows with its share of the rows.
    ax : matplotlib Axes, optional
        The Axes to draw on. The default is a new figure, sized to its content.

    Returns
    -------
    matplotlib Axes
    """
    check_integer("n_bins", n_bins, 1)
    scores = get_scores(result)
    class_index = find_class_index(positive, scores.labels)
    if any(fold.rankings is not None for fold in scores.predictions):
        raise InputError(f"{result.name} has no predict_proba, so it has no probabilities to calibrate.")
    is_positive, probabilities, weights = thresholds.select_class_scores(scores, class_index)
    bins = np.searchsorted(np.linspace(0, 1, n_bins + 1)[1:-1], probabilities)
    bin_weights = np.bincount(bins, weights)
    is_used = bin_weights > 0
    predicted, observed = (
        np.bincount(bins, weights * cells)[is_used] / bin_weights[is_used] for cells in (probabilities, is_positive)
    )
    shares = bin_weights[is_used] / weights.sum()
    return diagnostics.draw_calibration(predicted, observed, shares, scores.labels[class_index], result.name, ax)


def predicted_vs_actual(result: Result, *, ax: Axes | None = None) -> Axes:
    """Draw the predicted against the actual values of a regression, for at most 5,000 rows.

    Parameters
    ----------
    result : Result
        The result of `wb.evaluate`.
    ax : matplotlib Axes, optional
        The Axes to draw on. The default is a new figure, sized to its content.

    Returns
    -------
    matplotlib Axes
    """
    scores = get_scores(result)
    if scores.is_nominal:
        raise InputError("This plot requires a numeric target. For classes, use the confusion matrix.")
    pooled = concatenate_predictions(scores.predictions)
    return diagnostics.draw_predictions(pooled.actual, pooled.predicted, scores.task.target.name, result.name, ax)


def learning_curve(
    curve: LearningCurve,
    metric: str | None = None,
    average: str = "weighted",
    positive: object = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Draw a metric against the number of training rows. Several calls with one `ax` compare learners.

    Parameters
    ----------
    curve : LearningCurve
        The result of `wb.compute_learning_curve`.
    metric, average, positive : optional
        As for `per_fold`.
    ax : matplotlib Axes, optional
        The Axes to draw on. The default is a new figure, sized to its content.

    Returns
    -------
    matplotlib Axes
    """
    points = get_points(curve)
    scores = points[max(points)]
    metric = metric or scores.primary_metric
    records = build_curve_records(points, metric, ScoringOptions(average, positive))
    row_counts, means, deviations = np.array(
        [[record[name] for record in records] for name in ("train_rows", metric, f"{metric}_std")]
    )
    return diagnostics.draw_learning_curve(
        row_counts, means, deviations, registry.METRICS[metric].title, scores.learner.name, ax
    )


def critical_difference(ranking: Ranking, *, ax: Axes | None = None) -> Axes:
    """Draw the critical difference diagram of learners' mean ranks.

    Parameters
    ----------
    ranking : Ranking
        The result of `Study.rank_learners`.
    ax : matplotlib Axes, optional
        The Axes to draw on. The default is a new figure, sized to its content.

    Returns
    -------
    matplotlib Axes
    """
    if not isinstance(ranking, Ranking):
        raise InputError(f"ranking must be a result of study.rank_learners(); got a {type(ranking).__name__}.")
    title = f"{ranking.metric} on {ranking.dataset_count} datasets: Friedman p = {ranking.p_value:.3g}"
    ranks = ranking.mean_ranks
    return draw_critical_difference(ranks.index.tolist(), ranks.tolist(), ranking.critical_difference, title, ax)
