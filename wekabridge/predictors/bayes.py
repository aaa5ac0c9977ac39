"""Naive Bayes."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from wekabridge.predictors.base import Distribution, Row, normalize

_MIN_LIKELIHOOD = 1e-75
_KERNEL_TOLERANCE = 0.01


def _compute_normal_cdf(z: float) -> float:
    x = z * math.sqrt(0.5)
    if abs(x) < math.sqrt(0.5):
        return 0.5 + 0.5 * math.erf(x)
    tail = 0.5 * math.erfc(abs(x))
    return 1.0 - tail if x > 0 else tail


def _compute_interval_probability(center: float, width: float, deviation: float) -> float:
    return _compute_normal_cdf((center + width / 2) / deviation) - _compute_normal_cdf((center - width / 2) / deviation)


def _round_to_precision(value: float, precision: float) -> float:
    return round(value / precision, 0) * precision


class LabelEstimator(NamedTuple):
    probabilities: Sequence[float]

    def compute_likelihood(self, value: float) -> float:
        return self.probabilities[int(value)]


class NormalEstimator(NamedTuple):
    mean: float
    deviation: float
    precision: float

    def compute_likelihood(self, value: float) -> float:
        center = _round_to_precision(value, self.precision) - self.mean
        return _compute_interval_probability(center, self.precision, self.deviation) / self.precision


class KernelEstimator(NamedTuple):
    values: Sequence[float]
    weights: Sequence[float]
    total_weight: float
    deviation: float
    precision: float

    def compute_likelihood(self, value: float) -> float:
        """Sum the kernels outwards in each direction, until the rest could add less than the tolerance."""
        value = _round_to_precision(value, self.precision)
        if not self.values:
            return _compute_interval_probability(value, self.precision, self.deviation)
        start = bisect_left(self.values, value)
        total, visited_weight = 0.0, 0.0
        for indices in (range(start, len(self.values)), reversed(range(start))):
            for index in indices:
                probability = _compute_interval_probability(self.values[index] - value, self.precision, self.deviation)
                total += probability * self.weights[index]
                visited_weight += self.weights[index]
                if probability * (self.total_weight - visited_weight) < total * _KERNEL_TOLERANCE:
                    break
        return total / (self.total_weight * self.precision)


class BayesFeature(NamedTuple):
    attribute: int
    weight: float
    estimators: Sequence[LabelEstimator | NormalEstimator | KernelEstimator]  # one for each class


class NaiveBayes(NamedTuple):
    priors: Distribution
    features: Sequence[BayesFeature]

    def predict(self, row: Row) -> Distribution:
        products = list(self.priors)
        for attribute, weight, estimators in self.features:
            if math.isnan(row[attribute]):
                continue
            for index, estimator in enumerate(estimators):
                products[index] *= max(_MIN_LIKELIHOOD, estimator.compute_likelihood(row[attribute]) ** weight)
            if 0 < max(products) < _MIN_LIKELIHOOD:  # avoids an underflow
                products = [product * 1e75 for product in products]
        return normalize(products)
