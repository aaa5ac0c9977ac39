"""Bagging, boosting and the minimum expected cost."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from wekabridge.predictors.base import (
    WEKA_TOLERANCE,
    Distribution,
    Predictor,
    Row,
    add_in_order,
    compute_softmax,
    find_max_index,
    normalize,
)


class BaggedModel(NamedTuple):
    is_numeric: bool
    members: Sequence[Predictor]

    def predict(self, row: Row) -> Distribution:
        outputs = [member.predict(row) for member in self.members]
        if self.is_numeric:
            numbers = [number for (number,) in outputs if not math.isnan(number)]
            return [add_in_order(numbers) / len(numbers) if numbers else math.nan]
        sums = [add_in_order(values) for values in zip(*outputs, strict=True)]
        return sums if add_in_order(sums) < WEKA_TOLERANCE else normalize(sums)


class BoostedModel(NamedTuple):
    class_count: int
    tolerance: float  # below which a member treats two probabilities as equal
    weights: Sequence[float]
    members: Sequence[Predictor]

    def predict(self, row: Row) -> Distribution:
        votes = [0.0] * self.class_count
        for member, weight in zip(self.members, self.weights, strict=True):
            votes[find_max_index(member.predict(row), self.tolerance)] += weight
        return compute_softmax(votes)


class MinimumCostModel(NamedTuple):
    costs: Sequence[Sequence[float]]  # a row for each actual class
    model: Predictor

    def predict(self, row: Row) -> Distribution:
        expected_costs = [0.0] * len(self.costs)
        for probability, costs in zip(self.model.predict(row), self.costs, strict=True):
            for index, cost in enumerate(costs):
                expected_costs[index] += probability * cost
        best_index = expected_costs.index(min(expected_costs))
        return [float(index == best_index) for index in range(len(self.costs))]
