"""Weka's and scikit-learn's metrics for the same predictions, with the cause of each difference.

A cause is verified: enabling its rules in the reference implementation converts one value into the other.
"""

import math
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from functools import cache, partial
from itertools import combinations
from statistics import fmean
from typing import TypeAlias

import numpy as np
from sklearn import metrics as sklearn_metrics

from wekabridge.evaluation import reference
from wekabridge.evaluation.convention_causes import describe_conventions
from wekabridge.evaluation.cross_check import TOLERANCE, compute_difference
from wekabridge.evaluation.options import find_class_index
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.evaluation.sklearn_metrics import SklearnInputs
from wekabridge.metrics import Convention, Scores
from wekabridge.metrics.registry import AVERAGES, METRICS, MetricGroup, MetricKey
from wekabridge.rendering.records import Record
from wekabridge.schema import concatenate_predictions, select_rankings

# Fields of Convention, "second_class_is_positive" or "mean_of_folds".
Rules: TypeAlias = tuple[str, ...]

_COUNTING_RULES = ("undefined_is_zero", "unclassified_is_wrong", "macro_over_all_classes")
_CURVE_RULES = ("curves_exclude_missing_targets", "unclassified_is_wrong", "undefined_is_zero")
_ERROR_RULES = ("errors_on_label_indices", "unclassified_is_wrong")
_PER_CLASS_FUNCTIONS = {
    "precision": sklearn_metrics.precision_score,
    "recall": sklearn_metrics.recall_score,
    "f_measure": sklearn_metrics.f1_score,
}
_ERROR_FUNCTIONS = {"mae": sklearn_metrics.mean_absolute_error, "rmse": sklearn_metrics.root_mean_squared_error}


@dataclass(frozen=True)
class _Comparison:
    name: str
    key: MetricKey
    compute_sklearn_value: Callable[[], float]
    compute_reference_value: Callable[[Rules], float]
    relevant_rules: Rules = ()


class _ClassComparisons:
    """The comparisons for a nominal target."""

    def __init__(self, scores: ScoredFolds) -> None:
        self._scores = scores
        self._ranked_predictions = select_rankings(scores.predictions)
        self._inputs = SklearnInputs(scores.predictions, len(scores.labels))
        self._scorable_folds = [fold for fold in scores.predictions if not np.isnan(fold.actual).all()]
        self._get_reference_scores = cache(self._score_with_rules)

    def _score_with_rules(self, rules: Rules, use_observed_labels: bool, use_rankings: bool) -> Scores:
        return reference.score_classes(
            self._scores.task.target,
            self._ranked_predictions if use_rankings else self._scores.predictions,
            use_probabilities=not use_observed_labels,
            convention=Convention(**{rule.name: rule.name in rules for rule in fields(Convention)}),
            use_observed_labels=use_observed_labels,
        )

    def _compute_reference_value(self, key: MetricKey, rules: Rules) -> float:
        # scikit-learn averages over the classes that occur, and not over all declared ones.
        scores = self._get_reference_scores(rules, key.scope == "macro", METRICS[key.name].group == MetricGroup.CURVES)
        return reference.get_metric_value(scores, key)

    def _compare(self, key: MetricKey, compute_value: Callable[[], float], rules: Rules, name: str = "") -> _Comparison:
        return _Comparison(name or key.name, key, compute_value, partial(self._compute_reference_value, key), rules)

    def _compare_labels(self, key: MetricKey, function: Callable[..., float], rules: Rules) -> _Comparison:
        return self._compare(key, partial(self._inputs.score_labels, function), rules)

    def _compare_fold_means(self) -> _Comparison:
        key, target = MetricKey("accuracy"), self._scores.task.target

        def compute_sklearn_value() -> float:
            fold_inputs = [SklearnInputs([fold], len(target.values)) for fold in self._scorable_folds]
            return fmean(inputs.score_labels(sklearn_metrics.accuracy_score) for inputs in fold_inputs)

        def compute_reference_value(rules: Rules) -> float:
            if "mean_of_folds" not in rules:
                return self._compute_reference_value(key, rules)
            return fmean(reference.score_classes(target, [fold]).accuracy for fold in self._scorable_folds)

        return _Comparison(
            "accuracy_over_folds", key, compute_sklearn_value, compute_reference_value, ("mean_of_folds",)
        )

    def _compare_binary(self, metric: str, positive: object) -> _Comparison:
        weka_index = 0 if positive is None else find_class_index(positive, self._scores.labels)
        sklearn_index = 1 if positive is None else weka_index

        def compute_reference_value(rules: Rules) -> float:
            class_index = sklearn_index if "second_class_is_positive" in rules else weka_index
            return self._compute_reference_value(MetricKey(metric, class_index), rules)

        return _Comparison(
            f"{metric}_binary",
            MetricKey(metric, weka_index),
            partial(self._inputs.score_class, _PER_CLASS_FUNCTIONS[metric], sklearn_index),
            compute_reference_value,
            ("second_class_is_positive", *_COUNTING_RULES),
        )

    def iter_comparisons(self, positive: object) -> Iterator[_Comparison]:
        inputs = self._inputs
        yield self._compare_labels(MetricKey("accuracy"), sklearn_metrics.accuracy_score, ())
        yield self._compare_fold_means()
        yield self._compare_labels(MetricKey("error"), sklearn_metrics.zero_one_loss, ("unclassified_is_wrong",))
        kappa_rules = ("single_class_kappa_is_undefined", "unclassified_is_wrong")
        yield self._compare_labels(MetricKey("kappa"), sklearn_metrics.cohen_kappa_score, kappa_rules)
        for metric, function in _PER_CLASS_FUNCTIONS.items():
            for average in AVERAGES:
                compute_value = partial(inputs.score_average, function, average)
                yield self._compare(MetricKey(metric, average), compute_value, _COUNTING_RULES, f"{metric}_{average}")
        if positive is not None or len(self._scores.labels) == 2:
            yield from (self._compare_binary(metric, positive) for metric in _PER_CLASS_FUNCTIONS)
        mcc_rules = ("undefined_is_zero", "multiclass_mcc", "unclassified_is_wrong")
        yield self._compare_labels(MetricKey("mcc", "weighted"), sklearn_metrics.matthews_corrcoef, mcc_rules)
        for metric, function in _ERROR_FUNCTIONS.items():
            yield self._compare_labels(MetricKey(metric), function, _ERROR_RULES)
        loss_rules = ("loss_in_nats", "loss_clipped_to_epsilon", "unclassified_is_wrong")
        yield self._compare(MetricKey("log_loss"), inputs.compute_log_loss, loss_rules)
        area_functions = {
            "roc_area": sklearn_metrics.roc_auc_score,
            "prc_area": sklearn_metrics.average_precision_score,
        }
        ranked_inputs = SklearnInputs(self._ranked_predictions, len(self._scores.labels))
        for metric, function in area_functions.items():
            yield self._compare(
                MetricKey(metric, "weighted"), partial(ranked_inputs.score_ranking, function), _CURVE_RULES
            )


def _compare_regression_error(scores: ScoredFolds, metric: str) -> _Comparison:
    pooled = concatenate_predictions(scores.predictions)
    is_scored = ~np.isnan(pooled.actual + pooled.predicted)
    arguments = (pooled.actual[is_scored], pooled.predicted[is_scored])
    compute_sklearn_value = partial(_ERROR_FUNCTIONS[metric], *arguments, sample_weight=pooled.weights[is_scored])
    reference_value = reference.get_metric_value(
        reference.score_regression_predictions(scores.predictions), MetricKey(metric)
    )
    return _Comparison(metric, MetricKey(metric), compute_sklearn_value, lambda _: reference_value)


def _find_minimal_rules(comparison: _Comparison, sklearn_value: float) -> Rules | None:
    """Return the fewest rules with which the reference gives `sklearn_value`."""
    for rule_count in range(len(comparison.relevant_rules) + 1):
        for rules in combinations(comparison.relevant_rules, rule_count):
            if compute_difference(comparison.compute_reference_value(rules), sklearn_value) <= TOLERANCE:
                return rules
    return None


def _explain_difference(comparison: _Comparison, descriptions: dict[str, str]) -> tuple[float, str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            sklearn_value = float(comparison.compute_sklearn_value())
    except (ValueError, ZeroDivisionError) as error:
        return math.nan, f"scikit-learn rejects these predictions: {error}"
    rules = _find_minimal_rules(comparison, sklearn_value)
    return sklearn_value, "unexplained" if rules is None else "; ".join(descriptions[rule] for rule in rules)


def compare_with_sklearn(scores: ScoredFolds, positive: object) -> list[Record]:
    """Return a record for each metric, with the keys metric, weka, reference, sklearn and cause."""
    if scores.is_nominal:
        comparisons = list(_ClassComparisons(scores).iter_comparisons(positive))
        descriptions = describe_conventions(scores)
    else:
        comparisons = [_compare_regression_error(scores, metric) for metric in _ERROR_FUNCTIONS]
        descriptions = {}
    records = []
    for comparison in comparisons:
        sklearn_value, cause = _explain_difference(comparison, descriptions)
        record = {
            "metric": comparison.name,
            "weka": scores.get_pooled_value(comparison.key),
            "reference": comparison.compute_reference_value(()),
            "sklearn": sklearn_value,
            "cause": cause,
        }
        records.append(record)
    return records
