"""The charts of a result: extraction of their values, and the choice of charts for a run."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from wekabridge.evaluation import reference
from wekabridge.evaluation.options import ScoringOptions, find_class_index
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.messages import deduplicate_names
from wekabridge.metrics import registry
from wekabridge.metrics.aggregation import compute_statistics
from wekabridge.rendering.charts import classes, curves, distributions, folds
from wekabridge.rendering.report import Chart
from wekabridge.schema import select_rankings

_MAX_CHARTED_CLASS_COUNT = 60
_MAX_DETAILED_CURVE_COUNT = 10


def plot_precision_recall_bars(scores: ScoredFolds, ax: Axes | None, labels: Sequence[object] | None = None) -> Axes:
    """Draw the precision and recall of all classes, or of `labels`. An unknown label has no values."""
    labels = scores.labels if labels is None else labels
    columns = []
    for metric in ("precision", "recall"):
        values_by_label: dict[object, float] = dict(zip(scores.labels, scores.get_class_values(metric), strict=True))
        columns.append([values_by_label.get(label, np.nan) for label in labels])
    precisions, recalls = columns
    return classes.draw_precision_recall_bars(labels, precisions, recalls, scores.learner.name, ax)


def plot_confusion_matrix(scores: ScoredFolds, ax: Axes | None) -> Axes:
    """Draw the pooled confusion matrix."""
    ax = classes.draw_confusion_matrix(scores.labels, scores.compute_confusion_matrix(), scores.learner.name, ax)
    if scores.repeat_count > 1:
        ax.set_xlabel(f"{ax.get_xlabel()} (rows are counted once per repeat; {scores.repeat_count} repeats)")
    return ax


def _compute_curves(name: str, scores: ScoredFolds, area_metric: str, positive: object) -> list[curves.Curve]:
    areas = scores.get_class_values(area_metric)
    class_indices = range(len(areas)) if positive is None else [find_class_index(positive, scores.labels)]
    class_scores = reference.score_classes(
        scores.task.target, select_rankings(scores.predictions), use_probabilities=True
    )
    class_curves = []
    for index in class_indices:
        points = class_scores.compute_curve(index, corners_only=len(class_indices) > _MAX_DETAILED_CURVE_COUNT)
        true_positives, false_positives = np.array(points, dtype=float).T
        class_curves.append(curves.Curve(name, scores.labels[index], areas[index], true_positives, false_positives))
    return class_curves


def list_curves(scores_by_name: Mapping[str, ScoredFolds], area_metric: str, positive: object) -> list[curves.Curve]:
    """Return each result's curve of each class, or of `positive`, with its value of `area_metric`."""
    return [
        curve
        for name, scores in scores_by_name.items()
        for curve in _compute_curves(name, scores, area_metric, positive)
    ]


def _plot_roc_curves(scores: ScoredFolds, ax: Axes | None) -> Axes:
    return curves.draw_roc_curves(list_curves({scores.learner.name: scores}, "roc_area", None), ax)


def _compute_series(scores: ScoredFolds, metric: str | None, options: ScoringOptions) -> distributions.MetricSeries:
    """Return the metric's value in each repeat, or in each fold if there is one repeat."""
    [key] = scores.resolve_keys(metric or scores.primary_metric, options)
    title = registry.METRICS[key.name].title
    title = title[0].upper() + title[1:]
    if key.scope is not None:
        title += f" ({scores.labels[key.scope] if isinstance(key.scope, int) else key.scope})"
    if scores.repeat_count == 1:
        unit, values = "Fold", scores.get_fold_values(key)
        identifiers = [fold.number for fold in scores.folds]
    else:
        unit, values = "Seed", scores.get_repeat_values(key)
        seeds = {repeat: scores.task.splitter.get_seed(repeat) for repeat in range(1, scores.repeat_count + 1)}
        identifiers = [repeat if seed is None else seed for repeat, seed in seeds.items()]
    statistics = compute_statistics(values)
    return distributions.MetricSeries(title, unit, identifiers, values, statistics.mean, statistics.std)


def plot_metric_series(scores: ScoredFolds, metric: str | None, options: ScoringOptions, ax: Axes | None) -> Axes:
    """Draw a metric for each fold or seed."""
    return distributions.draw_metric_series(_compute_series(scores, metric, options), scores.learner.name, ax)


def assign_names(all_scores: Sequence[ScoredFolds]) -> dict[str, ScoredFolds]:
    """Name each result by those of its learner, split and dataset that differ between the results."""
    learner_names = [scores.learner.name for scores in all_scores]
    split_names = [scores.task.splitter.describe() for scores in all_scores]
    dataset_names = [scores.task.data.relation for scores in all_scores]
    varying_fields = [values for values in (learner_names, split_names, dataset_names) if len(set(values)) > 1]
    name_fields = varying_fields or [learner_names]
    names = [", ".join(values) for values in zip(*name_fields, strict=True)]
    return dict(zip(deduplicate_names(names), all_scores, strict=True))


def plot_learner_comparison(
    scores_by_name: Mapping[str, ScoredFolds], metric: str | None, options: ScoringOptions, ax: Axes | None
) -> Axes:
    """Draw a metric's distribution for each result."""
    series_by_name = {name: _compute_series(scores, metric, options) for name, scores in scores_by_name.items()}
    return distributions.draw_series_comparison(series_by_name, ax)


def plot_test_rows(scores: ScoredFolds, ax: Axes | None) -> Axes:
    """Draw the rows that each fold tests."""
    test_indices = [fold.test_indices for fold in scores.folds]
    row_count = len(scores.task.test_set.rows)
    return folds.draw_test_rows(
        test_indices, row_count, scores.list_untested_rows(), scores.task.splitter.describe(), ax
    )


def _select_learner_charts(scores: ScoredFolds, metric: str | None, options: ScoringOptions) -> list[Chart]:
    name = scores.learner.name
    draw_series = partial(plot_metric_series, scores, metric, options)
    charts = []
    if scores.repeat_count > 1:
        charts.append(Chart(f"{name}: by seed", draw_series))
    if scores.is_nominal and len(scores.labels) <= _MAX_CHARTED_CLASS_COUNT:
        charts.append(Chart(f"{name}: precision and recall", partial(plot_precision_recall_bars, scores)))
        charts.append(Chart(f"{name}: confusion matrix", partial(plot_confusion_matrix, scores)))
        charts.append(Chart(f"{name}: ROC curves", partial(_plot_roc_curves, scores)))
    if scores.repeat_count == 1 and (len(scores.folds) > 1 or not charts):
        charts.append(Chart(f"{name}: by fold", draw_series))
    return charts


def select_charts(all_scores: Sequence[ScoredFolds], options: ScoringOptions) -> list[Chart]:
    """Return the charts that suit a run, starting with the most informative."""
    metric = "f_measure" if options.selects_classes else None
    charts = []
    if len(all_scores) > 1:
        draw_comparison = partial(plot_learner_comparison, assign_names(all_scores), metric, options)
        charts.append(Chart("Comparison of the learners", draw_comparison))
    for scores in all_scores:
        charts += _select_learner_charts(scores, metric, options)
    first = all_scores[0]
    if first.task.splitter.tests_consecutive_rows and len(first.folds) > 1:
        charts.append(Chart("The rows that each fold tests", partial(plot_test_rows, first)))
    return charts
