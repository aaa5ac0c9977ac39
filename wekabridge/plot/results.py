"""Charts of a Result."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeAlias

from matplotlib.axes import Axes

from wekabridge.errors import InputError
from wekabridge.evaluation import charts
from wekabridge.evaluation.options import ScoringOptions
from wekabridge.evaluation.result import Result, get_scores
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.rendering.charts.classes import draw_precision_recall_bars
from wekabridge.rendering.charts.curves import draw_precision_recall_curves, draw_roc_curves

Results: TypeAlias = Result | Sequence[Result] | Mapping[str, Result]


def _get_scores_by_name(results: Results) -> dict[str, ScoredFolds]:
    if isinstance(results, Mapping):
        scores_by_name = {str(name): get_scores(result) for name, result in results.items()}
    else:
        result_list = list(results) if isinstance(results, Iterable) else [results]
        scores_by_name = charts.assign_names([get_scores(result) for result in result_list])
    if not scores_by_name:
        raise InputError("At least one Result is required; got none.")
    return scores_by_name


def _select_values(values: Mapping[Hashable, float | None], labels: Sequence[Hashable]) -> list[float]:
    optional_values = [values.get(label) for label in labels]
    return [math.nan if value is None else value for value in optional_values]


def precision_recall(
    source: Result | Mapping[Hashable, float],
    recall: Mapping[Hashable, float] | None = None,
    classes: Sequence[Hashable] | None = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Draw the precision and the recall of each class as a pair of bars. An undefined value is marked "n/a".

    Parameters
    ----------
    source : Result or mapping
        A result, or the precision of each class.
    recall : mapping, optional
        The recall of each class, if `source` is a mapping.
    classes : list of labels, optional
        The classes to draw, in order. The default is all.
    ax : matplotlib Axes, optional
        The Axes to draw on. The default is a new figure, sized to its content.

    Returns
    -------
    matplotlib Axes
    """
    labels = None if classes is None else list(classes)
    if isinstance(source, Result) and recall is None:
        return charts.plot_precision_recall_bars(get_scores(source), ax, labels)
    if isinstance(source, Result) or recall is None:
        raise InputError("precision_recall requires a Result, or a dict of precisions and a dict of recalls.")
    labels = list({**recall, **source}) if labels is None else labels
    return draw_precision_recall_bars(labels, _select_values(source, labels), _select_values(recall, labels), "", ax)


def confusion(result: Result, *, ax: Axes | None = None) -> Axes:
    """Draw the pooled confusion matrix. Each cell is shaded by its fraction of the actual class.

    Parameters
    ----------
    result : Result
        The result to draw.
    ax : matplotlib Axes, optional
        The Axes to draw on. The default is a new figure, sized to its content.

    Returns
    -------
    matplotlib Axes
    """
    return charts.plot_confusion_matrix(get_scores(result), ax)


def roc(result: Results, positive: object = None, *, ax: Axes | None = None) -> Axes:
    """Draw the ROC curves of the pooled predictions, with each AUC in the legend.

    Parameters
    ----------
    result : Result, or list or dict of Result
        The results to draw. The keys of a dict are their names. Curves that `ax` already has stay in the legend.
    positive : label, optional
        The only class to draw. The default is every class, each against the rest.
    ax : matplotlib Axes, optional
        The Axes to draw on. The default is a new figure, sized to its content.

    Returns
    -------
    matplotlib Axes
    """
    return draw_roc_curves(charts.list_curves(_get_scores_by_name(result), "roc_area", positive), ax)


def precision_recall_curve(result: Results, positive: object = None, *, ax: Axes | None = None) -> Axes:
    """Draw the precision-recall curves of the pooled predictions, with each area in the legend.

    Parameters
    ----------
    result : Result, or list or dict of Result
        The results to draw. The keys of a dict are their names. Curves that `ax` already has stay in the legend.
    positive : label, optional
        The only class to draw. The default is every class, each against the rest.
    ax : matplotlib Axes, optional
        The Axes to draw on. The default is a new figure, sized to its content.

    Returns
    -------
    matplotlib Axes
    """
    return draw_precision_recall_curves(charts.list_curves(_get_scores_by_name(result), "prc_area", positive), ax)


def per_fold(
    result: Result,
    metric: str | None = None,
    average: str = "weighted",
    positive: object = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Draw a metric for each fold, or for each seed of a repeated split, with its mean and standard deviation.

    Parameters
    ----------
    result : Result
        The result to draw.
    metric : str, optional
        The default is accuracy, or rmse for regression.
    average : {"weighted", "macro", "micro"}, default="weighted"
        The average over classes, for a per-class metric.
    positive : label, optional
        A class to score instead of the average.
    ax : matplotlib Axes, optional
        The Axes to draw on. The default is a new figure, sized to its content.

    Returns
    -------
    matplotlib Axes
    """
    return charts.plot_metric_series(get_scores(result), metric, ScoringOptions(average, positive), ax)


def side_by_side(
    results: Sequence[Result] | Mapping[str, Result],
    metric: str | None = None,
    average: str = "weighted",
    positive: object = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Compare several results: a point for each fold or seed, with the mean and the standard deviation.

    Parameters
    ----------
    results : list or dict of Result
        The results. The keys of a dict are their names.
    metric : str, optional
        The default is accuracy, or rmse for regression.
    average : {"weighted", "macro", "micro"}, default="weighted"
        The average over classes, for a per-class metric.
    positive : label, optional
        A class to score instead of the average.
    ax : matplotlib Axes, optional
        The Axes to draw on. The default is a new figure, sized to its content.

    Returns
    -------
    matplotlib Axes
    """
    scores_by_name = _get_scores_by_name(results)
    return charts.plot_learner_comparison(scores_by_name, metric, ScoringOptions(average, positive), ax)


def fold_rows(result: Result, *, ax: Axes | None = None) -> Axes:
    """Draw the rows that each fold tests, and mark the rows that no fold tests.

    Parameters
    ----------
    result : Result
        The result to draw.
    ax : matplotlib Axes, optional
        The Axes to draw on. The default is a new figure, sized to its content.

    Returns
    -------
    matplotlib Axes
    """
    return charts.plot_test_rows(get_scores(result), ax)
