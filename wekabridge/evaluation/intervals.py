"""Confidence intervals of metrics."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from wekabridge.evaluation import reference
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.evaluation.significance import compute_test_train_ratio
from wekabridge.metrics import registry
from wekabridge.metrics.aggregation import compute_statistics
from wekabridge.metrics.registry import MetricGroup, MetricKey
from wekabridge.schema import FloatArray, FoldPredictions, IndexArray
from wekabridge.weka.derived_metrics import count_outcomes

Interval: TypeAlias = tuple[float, float]

_SEED = 0
_RESAMPLE_COUNT = 1_000
_MAX_RESAMPLED_ROW_COUNT = 3_000  # for the metrics that read probabilities or numbers
_UNDEFINED = (math.nan, math.nan)
# The outcomes in the numerator of a per-class proportion, and the others in its denominator.
_PROPORTIONS = {
    "precision": ("tp", "fp"),
    "recall": ("tp", "fn"),
    "specificity": ("tn", "fp"),
    "npv": ("tn", "fn"),
    "fp_rate": ("fp", "tn"),
    "fn_rate": ("fn", "tp"),
}


def compute_fold_interval(values: Sequence[float], test_train_ratio: float, level: float, undefined: str) -> Interval:
    """Return the t interval of the mean, with Nadeau and Bengio's correction for overlapping training sets."""
    from scipy.special import stdtrit

    fold_count = sum(not math.isnan(value) for value in values) if undefined == "skip" else len(values)
    if fold_count < 2:
        return _UNDEFINED
    statistics = compute_statistics(values, undefined, ddof=1)
    standard_error = math.sqrt((1 / fold_count + test_train_ratio) * statistics.variance)
    margin = float(stdtrit(fold_count - 1, (1 + level) / 2)) * standard_error
    return statistics.mean - margin, statistics.mean + margin


def _count_trials(scores: ScoredFolds, key: MetricKey) -> int | None:
    """Return the denominator of a metric that is a proportion of rows, and None for any other."""
    [predictions] = scores.predictions
    if not scores.is_nominal or (predictions.weights != 1).any():
        return None
    if key.name in ("accuracy", "error", "unclassified_rate"):
        return int(np.count_nonzero(~np.isnan(predictions.actual)))
    if key.name not in _PROPORTIONS or not isinstance(key.scope, int):
        return None
    outcomes = count_outcomes(scores.compute_confusion_matrix())
    return round(sum(outcomes[name][key.scope] for name in _PROPORTIONS[key.name]))


def _compute_wilson_interval(proportion: float, trial_count: int, level: float) -> Interval:
    from scipy.stats import binomtest

    if not trial_count:
        return _UNDEFINED
    interval = binomtest(round(proportion * trial_count), trial_count).proportion_ci(level, method="wilson")
    return float(interval.low), float(interval.high)


def _select_rows(predictions: FoldPredictions, indices: IndexArray) -> FoldPredictions:
    return FoldPredictions(
        predictions.actual[indices],
        predictions.predicted[indices],
        predictions.distributions[indices],
        predictions.weights[indices],
        None if predictions.rankings is None else predictions.rankings[indices],
    )


def _bootstrap_group(scores: ScoredFolds, group: MetricGroup, keys: list[MetricKey], level: float) -> list[Interval]:
    """Return percentile intervals. A resample is the distinct rows, with their multiplicities as weights."""
    from scipy.stats import bootstrap

    [predictions] = scores.predictions
    generator = np.random.default_rng(_SEED)
    row_count = len(predictions.actual)
    if group.uses_labels_only:
        outcomes = np.nan_to_num(
            np.column_stack([predictions.actual, predictions.predicted, predictions.weights]), nan=-1
        )
        _, distinct_indices, sample = np.unique(outcomes, axis=0, return_index=True, return_inverse=True)
        predictions = replace(predictions, distributions=np.empty((row_count, 0)), rankings=None)
    else:
        distinct_indices = generator.permutation(row_count)[:_MAX_RESAMPLED_ROW_COUNT]
        sample = np.arange(len(distinct_indices))
    distinct_rows = _select_rows(predictions, distinct_indices)
    priors = scores.priors.reference if group == MetricGroup.ERRORS else None

    def compute_values(resample: IndexArray) -> FloatArray:
        counts = np.bincount(resample.astype(np.intp))
        rows = _select_rows(distinct_rows, np.flatnonzero(counts))
        rows = replace(rows, weights=rows.weights * counts[counts > 0])
        reference_scores = reference.score_group(group, scores.task.target, [rows], priors)
        return np.array([reference.get_metric_value(reference_scores, key, scores.task.costs) for key in keys])

    options = {"n_resamples": _RESAMPLE_COUNT, "batch": 20, "vectorized": False, "method": "percentile"}
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # a metric may be undefined
        distribution = bootstrap((sample,), compute_values, random_state=generator, **options).bootstrap_distribution
        bounds = np.nanquantile(distribution, [(1 - level) / 2, (1 + level) / 2], axis=-1)
    # The deviations of a subsample shrink with the root of the number of rows.
    deviations = (bounds - compute_values(sample)) * math.sqrt(len(sample) / row_count)
    values = np.array([scores.get_pooled_value(key) for key in keys])
    return [(lower, upper) for lower, upper in (values + deviations).T.tolist()]


def _compute_test_set_intervals(
    scores: ScoredFolds, keys: Sequence[MetricKey], level: float
) -> dict[MetricKey, Interval]:
    intervals = {}
    keys_by_group: dict[MetricGroup, list[MetricKey]] = {}
    for key in keys:
        value = scores.get_pooled_value(key)
        if math.isnan(value) or len(scores.predictions[0].actual) < 2:
            intervals[key] = _UNDEFINED
        elif (trial_count := _count_trials(scores, key)) is not None:
            intervals[key] = _compute_wilson_interval(value, trial_count, level)
        else:
            keys_by_group.setdefault(registry.METRICS[key.name].group, []).append(key)
    for group, group_keys in keys_by_group.items():
        intervals.update(zip(group_keys, _bootstrap_group(scores, group, group_keys, level), strict=True))
    return intervals


def compute_intervals(scores: ScoredFolds, keys: Sequence[MetricKey], level: float, undefined: str) -> list[Interval]:
    """Return an interval for each key: from the folds, or for a single test set from its rows."""
    if len(scores.folds) > 1:
        ratio = compute_test_train_ratio(scores)
        return [compute_fold_interval(scores.get_fold_values(key), ratio, level, undefined) for key in keys]
    resolved_keys = list(map(registry.resolve_alias, keys))
    intervals = _compute_test_set_intervals(scores, resolved_keys, level)
    return [intervals[key] for key in resolved_keys]
