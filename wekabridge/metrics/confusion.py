"""The weighted confusion matrix, and the metrics that are computed from it."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

from wekabridge.metrics.conventions import Convention, compute_ratio
from wekabridge.metrics.inputs import Label

# The total weight of each (actual, predicted) pair. The predicted label of an unclassified row is None.
PairWeights: TypeAlias = Mapping[tuple[Label, Label], float]

_RELATIVE_ROUNDING_ERROR = 1e-13


class BinaryCounts(NamedTuple):
    """The weighted counts for one class against the rest."""

    true_positive: float
    false_positive: float
    false_negative: float
    true_negative: float


BinaryMetric: TypeAlias = Callable[[BinaryCounts], float]


def compute_precision(counts: BinaryCounts) -> float:
    """Return TP / (TP + FP), or NaN if the class is never predicted."""
    return compute_ratio(counts.true_positive, counts.true_positive + counts.false_positive)


def compute_recall(counts: BinaryCounts) -> float:
    """Return TP / (TP + FN), or NaN if the class has no rows."""
    return compute_ratio(counts.true_positive, counts.true_positive + counts.false_negative)


def compute_f_measure(counts: BinaryCounts) -> float:
    """Return the harmonic mean of precision and recall: NaN if either is NaN, and 0 if both are 0."""
    precision = compute_precision(counts)
    recall = compute_recall(counts)
    if precision == recall == 0:
        return 0.0
    return 2 * precision * recall / (precision + recall)


def compute_specificity(counts: BinaryCounts) -> float:
    """Return TN / (TN + FP), or NaN if the class has all rows."""
    return compute_ratio(counts.true_negative, counts.true_negative + counts.false_positive)


def compute_npv(counts: BinaryCounts) -> float:
    """Return TN / (TN + FN), or NaN if the class is always predicted."""
    return compute_ratio(counts.true_negative, counts.true_negative + counts.false_negative)


def compute_fn_rate(counts: BinaryCounts) -> float:
    """Return FN / (TP + FN), or NaN if the class has no rows."""
    return compute_ratio(counts.false_negative, counts.true_positive + counts.false_negative)


def compute_fp_rate(counts: BinaryCounts) -> float:
    """Return FP / (FP + TN), or NaN if every row belongs to the class."""
    return compute_ratio(counts.false_positive, counts.false_positive + counts.true_negative)


def compute_mcc(counts: BinaryCounts) -> float:
    """Return the Matthews correlation coefficient, or NaN if a row or a column of the table is empty."""
    tp, fp, fn, tn = counts
    return compute_ratio(tp * tn - fp * fn, math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))


class ConfusionMatrix:
    """A sparse confusion matrix of row weights."""

    def __init__(self, pair_weights: PairWeights, labels: Sequence[Label], convention: Convention) -> None:
        self.labels = labels
        self.convention = convention
        self.total_weight = math.fsum(pair_weights.values())
        self.pair_weights = pair_weights
        self.unclassified_weight = math.fsum(weight for pair, weight in pair_weights.items() if pair[1] is None)
        self.cells = {
            pair: weight
            for pair, weight in pair_weights.items()
            if pair[1] is not None or convention.unclassified_is_wrong
        }
        self.scored_weight = math.fsum(self.cells.values())
        self.correct_weight = math.fsum(weight for pair, weight in self.cells.items() if pair[0] == pair[1])
        self.incorrect_weight = math.fsum(weight for pair, weight in self.cells.items() if pair[0] != pair[1])
        self.actual_weights: defaultdict[Label, float] = defaultdict(float)
        self.predicted_weights: defaultdict[Label, float] = defaultdict(float)
        for (actual, predicted), weight in self.cells.items():
            self.actual_weights[actual] += weight
            self.predicted_weights[predicted] += weight
        self.counts_by_class = {label: self._compute_binary_counts(label) for label in labels}
        self._supports = {label: self.actual_weights[label] for label in labels if self.actual_weights[label] > 0}
        self._class_values: dict[BinaryMetric, dict[Label, float]] = {}

    def _compute_binary_counts(self, label: Label) -> BinaryCounts:
        true_positive = self.cells.get((label, label), 0.0)
        false_positive = self.predicted_weights[label] - true_positive
        false_negative = self.actual_weights[label] - true_positive
        true_negative = self.scored_weight - true_positive - false_positive - false_negative
        if true_negative <= _RELATIVE_ROUNDING_ERROR * self.scored_weight:
            true_negative = 0.0  # subtracting fractional weights can leave a rounding error instead of zero
        return BinaryCounts(true_positive, false_positive, false_negative, true_negative)

    def _replace_undefined(self, value: float) -> float:
        return 0.0 if math.isnan(value) and self.convention.undefined_is_zero else value

    def get_class_values(self, metric: BinaryMetric) -> dict[Label, float]:
        """Return `metric` for each label against the other classes."""
        if metric not in self._class_values:
            values = map(metric, self.counts_by_class.values())
            defined_values = map(self._replace_undefined, values) if self.convention.undefined_is_zero else values
            self._class_values[metric] = dict(zip(self.counts_by_class, defined_values, strict=True))
        return self._class_values[metric]

    def compute_support_weighted_mean(self, values: Mapping[Label, float]) -> float:
        """Average `values` over the classes that have rows, weighted by their support."""
        weighted_sum = sum([values[label] * support for label, support in self._supports.items()])
        return compute_ratio(weighted_sum, sum(self._supports.values()))

    def compute_weighted_average(self, metric: BinaryMetric) -> float:
        """Average `metric` over the classes, weighted by their support."""
        return self._replace_undefined(self.compute_support_weighted_mean(self.get_class_values(metric)))

    def compute_macro_average(self, metric: BinaryMetric) -> float:
        """Average `metric` over the classes, unweighted."""
        labels = self.labels if self.convention.macro_over_all_classes else self._supports
        value_sum = sum(map(self.get_class_values(metric).__getitem__, labels))
        return self._replace_undefined(compute_ratio(value_sum, len(labels)))

    @cached_property
    def _total_counts(self) -> BinaryCounts:
        class_counts = [BinaryCounts(0.0, 0.0, 0.0, 0.0), *self.counts_by_class.values()]
        return BinaryCounts(*map(sum, zip(*class_counts, strict=True)))

    def compute_micro_average(self, metric: BinaryMetric) -> float:
        """Return `metric` for the sum of all classes' counts."""
        return self._replace_undefined(metric(self._total_counts))

    def _sum_marginal_products(self) -> float:
        return sum(weight * self.predicted_weights[label] for label, weight in self.actual_weights.items())

    def compute_kappa(self) -> float:
        """Return Cohen's kappa."""
        used_labels = {label for pair, weight in self.cells.items() if weight for label in pair}
        if len(used_labels) < 2:
            return math.nan if self.convention.single_class_kappa_is_undefined else 1.0
        chance_agreement = self._sum_marginal_products() / self.scored_weight**2
        observed_agreement = self.correct_weight / self.scored_weight
        return compute_ratio(observed_agreement - chance_agreement, 1 - chance_agreement)

    def compute_multiclass_mcc(self) -> float:
        """Return Gorodkin's multiclass Matthews correlation coefficient."""
        variance_product = 1.0
        for marginal_weights in (self.actual_weights.values(), self.predicted_weights.values()):
            total_weight = sum(marginal_weights)
            variance_product *= sum(weight * (total_weight - weight) for weight in marginal_weights)
        if not variance_product:
            return self._replace_undefined(math.nan)
        covariance = self.correct_weight * self.scored_weight - self._sum_marginal_products()
        return covariance / math.sqrt(variance_product)
