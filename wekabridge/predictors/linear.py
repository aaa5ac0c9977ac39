"""Linear and logistic regression."""

from collections.abc import Sequence
from typing import NamedTuple

from wekabridge.predictors.base import Distribution, Row, compute_softmax


class LinearFunction(NamedTuple):
    attributes: Sequence[int]
    coefficients: Sequence[float]
    intercept: float

    def compute_score(self, row: Row) -> float:
        score = 0.0
        for attribute, coefficient in zip(self.attributes, self.coefficients, strict=True):
            score += coefficient * row[attribute]
        return score + self.intercept

    def predict(self, row: Row) -> Distribution:
        return [self.compute_score(row)]


class LogisticModel(NamedTuple):
    functions: Sequence[LinearFunction]  # one for each class

    def predict(self, row: Row) -> Distribution:
        return compute_softmax([function.compute_score(row) for function in self.functions])
