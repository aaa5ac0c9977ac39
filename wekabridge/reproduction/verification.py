"""Comparison of reported values with computed ones, at the precision that Weka prints."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.java.exceptions import call_java
from wekabridge.metrics import registry
from wekabridge.metrics.conventions import compute_ratio
from wekabridge.metrics.registry import MetricGroup, MetricKey
from wekabridge.reproduction.weka_output import (
    CONFUSION_CELL,
    ENTROPY_NAMES,
    MISSING_TARGET_WEIGHT,
    UNCLASSIFIED_PERCENT,
    WEIGHTED_AVERAGE_LABEL,
    EvaluationSection,
    ReportedMetric,
    normalize_whitespace,
)
from wekabridge.schema import FloatArray
from wekabridge.weka.evaluation import compute_entropy_values

_ROUNDING_TOLERANCE = 1e-11
# Recent versions of Weka print "?" when these are 0/0.
_METRICS_PRINTED_AS_UNDEFINED = ("precision", "recall", "f_measure", "mcc")
# With fractional weights, a rounding error can make Weka print 0 when these are 0/0.
_METRICS_WITH_SPURIOUS_ZERO = ("mcc", "fp_rate")


@dataclass(frozen=True)
class Difference:
    """A value in Weka's output that the reproduction does not match.

    Attributes
    ----------
    metric : str
        The value's title.
    reported : str
        The value in the output.
    computed : str
        The value in the reproduction, at the same precision.
    """

    metric: str
    reported: str
    computed: str


def _count_decimals(metric: ReportedMetric) -> int:
    """Weka omits trailing zeros, so 0.88 in the per-class table means 0.880."""
    _, _, printed_decimals = metric.text.replace(",", ".").partition(".")
    if metric.name == CONFUSION_CELL:
        return max(len(printed_decimals), 2)
    return max(len(printed_decimals), 4 if metric.label is None else 3)


def _matches_reported_value(metric: ReportedMetric, value: float) -> bool:
    if math.isnan(value):
        return math.isnan(metric.value) or (metric.value == 0 and metric.name in _METRICS_WITH_SPURIOUS_ZERO)
    # Weka prints a matrix without decimals unless some cell is at least 0.01 above an integer.
    if metric.name == CONFUSION_CELL and metric.text.isdecimal() and -0.5 <= value - metric.value < 0.01:
        return True
    max_difference = 0.5 * 10 ** -_count_decimals(metric) + _ROUNDING_TOLERANCE
    return bool(value == metric.value or abs(value - metric.value) <= max_difference)


def _format_computed_value(metric: ReportedMetric, value: float | None) -> str:
    if value is None:
        return "none"
    text = "?" if math.isnan(value) else f"{value:.{_count_decimals(metric)}f}"
    return text.removesuffix(".00") if metric.name == CONFUSION_CELL else text


def _get_cost(metric: ReportedMetric) -> MetricGroup:
    spec = registry.METRICS.get(metric.name)
    if spec is None:
        return MetricGroup.CURVES if metric.name in ENTROPY_NAMES else MetricGroup.RATES
    return spec.group


class SectionVerifier:
    """Compares one section of the output with a result."""

    def __init__(self, section: EvaluationSection, scores: ScoredFolds) -> None:
        self.section = section
        self.has_replaced_undefined = False
        self._scores = scores
        self._class_indices = {normalize_whitespace(label): index for index, label in enumerate(scores.labels)}
        # Older versions of Weka print 0 for 0/0, and include it in the weighted average.
        self._may_print_zero_for_undefined = not any(
            math.isnan(metric.value) for metric in section.metrics if metric.name in _METRICS_PRINTED_AS_UNDEFINED
        )

    @cached_property
    def _confusion_matrix(self) -> FloatArray:
        return self._scores.compute_confusion_matrix()

    @cached_property
    def _entropy_values(self) -> dict[str, float]:
        scores = self._scores
        if not scores.is_nominal:
            return {}
        return call_java(compute_entropy_values, scores.task.target, scores.predictions, scores.priors.weka)

    def _get_class_value(self, name: str, class_index: int) -> float:
        value = self._scores.get_pooled_value(MetricKey(name, class_index))
        is_curve_area = registry.METRICS[name].group == MetricGroup.CURVES
        if math.isnan(value) and self._may_print_zero_for_undefined and not is_curve_area:
            self.has_replaced_undefined = True
            return 0.0
        return value

    def _get_weighted_average(self, name: str) -> float:
        value = self._scores.get_pooled_value(MetricKey(name, "weighted"))
        if not math.isnan(value) or not self._may_print_zero_for_undefined:
            return value
        supports = self._confusion_matrix.sum(axis=1).tolist()
        terms = [self._get_class_value(name, index) * support for index, support in enumerate(supports) if support]
        return compute_ratio(sum(terms), sum(supports))

    def _get_labelled_value(self, metric: ReportedMetric) -> float | None:
        if not self._scores.is_nominal:
            return None
        if metric.label == WEIGHTED_AVERAGE_LABEL and metric.column_index is None:
            return self._get_weighted_average(metric.name)
        class_index = self._class_indices.get(metric.label or "")
        if class_index is None:
            return None
        if metric.column_index is None:
            return self._get_class_value(metric.name, class_index)
        matrix_row = self._confusion_matrix[class_index]
        return float(matrix_row[metric.column_index]) if metric.column_index < len(matrix_row) else None

    def _get_value(self, metric: ReportedMetric) -> float | None:
        """Return None if the result has no such value."""
        scores = self._scores
        if metric.label is not None:
            return self._get_labelled_value(metric)
        if metric.name in ENTROPY_NAMES:
            return self._entropy_values.get(metric.name)
        if metric.name == MISSING_TARGET_WEIGHT:
            return float(sum(fold.weights[np.isnan(fold.actual)].sum() for fold in scores.predictions))
        if metric.name == UNCLASSIFIED_PERCENT:
            unclassified_weight = scores.get_pooled_value(MetricKey("unclassified"))
            return 100 * compute_ratio(unclassified_weight, scores.get_pooled_value(MetricKey("total")))
        spec = registry.METRICS[metric.name]
        if scores.task.target_type not in spec.target_types:
            return None
        return scores.get_pooled_value(MetricKey(spec.name)) * spec.weka_scale

    def iter_differences(self) -> Iterator[Difference]:
        """Compare the cheapest metrics first, so that a wrong seed is rejected quickly."""
        for metric in sorted(self.section.metrics, key=_get_cost):
            value = self._get_value(metric)
            if value is None or not _matches_reported_value(metric, value):
                yield Difference(metric.title, metric.text, _format_computed_value(metric, value))
