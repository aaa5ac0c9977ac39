"""Ordered lists of rules."""

import math
import operator
from collections.abc import Sequence
from typing import NamedTuple

from wekabridge.predictors.base import WEKA_TOLERANCE, Distribution, Row

_COMPARISONS = {"=": operator.eq, "!=": operator.ne, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Comparison(NamedTuple):
    attribute: int
    operator: str
    value: float
    missing_weight: float = 0.0  # the fraction by which a missing value matches

    def compute_match(self, row: Row) -> float:
        if math.isnan(row[self.attribute]):
            return self.missing_weight
        return 1.0 if _COMPARISONS[self.operator](row[self.attribute], self.value) else 0.0


class Rule(NamedTuple):
    comparisons: Sequence[Comparison]
    output: Distribution
    label: int
    weight: float  # of the training rows
    errors: float


class RuleList(NamedTuple):
    """The first matching rule predicts. The rest of a row that matches by a fraction passes to the later rules."""

    rules: Sequence[Rule]

    def predict(self, row: Row) -> Distribution:
        sums = [0.0] * len(self.rules[0].output)
        remaining_weight = 1.0
        for rule in self.rules:
            matches = [comparison.compute_match(row) for comparison in rule.comparisons]
            rule_weight = math.prod(reversed(matches))
            if rule_weight > WEKA_TOLERANCE:
                output_weight = math.prod(matches)
                for index, value in enumerate(rule.output):
                    sums[index] += remaining_weight * (output_weight * value)
                remaining_weight *= 1 - rule_weight
            if remaining_weight <= WEKA_TOLERANCE:
                break
        return sums
