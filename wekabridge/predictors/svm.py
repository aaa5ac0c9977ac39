"""Linear support vector machines, with one for each pair of classes."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from wekabridge.predictors.base import Distribution, Predictor, Row, normalize
from wekabridge.predictors.linear import LinearFunction

_COUPLING_TOLERANCE = 1e-3


class Machine(NamedTuple):
    """A positive score is a vote for the second class."""

    first_class: int
    second_class: int
    function: LinearFunction
    weight: float  # of the training rows
    calibrator: Predictor | None

    def calibrate(self, row: Row) -> Distribution:
        assert self.calibrator is not None
        return self.calibrator.predict([self.function.compute_score(row), math.nan])


class SupportVectorModel(NamedTuple):
    class_count: int
    machines: Sequence[Machine]
    is_calibrated: bool

    def _sum_shares(self, first_shares: Sequence[float]) -> list[float]:
        """Divide each machine's weight between its two classes."""
        sums = [0.0] * self.class_count
        for machine, share in zip(self.machines, first_shares, strict=True):
            sums[machine.first_class] += machine.weight * share
            sums[machine.second_class] += machine.weight * (1 - share)
        return sums

    def _couple_pairs(self, row: Row) -> Distribution:
        """Fit class probabilities to the pairwise ones, by the iteration of Hastie and Tibshirani."""
        observed_sums = self._sum_shares([machine.calibrate(row)[0] for machine in self.machines])
        probabilities = [1 / self.class_count] * self.class_count
        shares = [0.5] * len(self.machines)
        has_changed = True
        while has_changed:
            has_changed = False
            for index, fitted_sum in enumerate(self._sum_shares(shares)):
                previous = probabilities[index]
                is_excluded = observed_sums[index] == 0 or fitted_sum == 0
                probabilities[index] = 0.0 if is_excluded else previous * (observed_sums[index] / fitted_sum)
                has_changed |= abs(previous - probabilities[index]) > (0 if is_excluded else _COUPLING_TOLERANCE)
            probabilities = normalize(probabilities)
            pairs = [(probabilities[item.first_class], probabilities[item.second_class]) for item in self.machines]
            shares = [first / (first + second) if first + second else math.nan for first, second in pairs]
        return probabilities

    def predict(self, row: Row) -> Distribution:
        if self.is_calibrated:
            return self.machines[0].calibrate(row) if self.class_count == 2 else self._couple_pairs(row)
        votes = [0.0] * self.class_count
        for machine in self.machines:
            votes[machine.second_class if machine.function.compute_score(row) > 0 else machine.first_class] += 1
        return normalize(votes)
