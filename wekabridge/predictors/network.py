"""Multilayer perceptrons."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from wekabridge.predictors.base import Distribution, Row, normalize

_SIGMOID_LIMIT = 45


class Unit(NamedTuple):
    inputs: Sequence[int]  # indices into the row, which is followed by the earlier units
    weights: Sequence[float]
    bias: float
    is_sigmoid: bool

    def compute_activation(self, values: Row) -> float:
        total = self.bias
        for index, weight in zip(self.inputs, self.weights, strict=True):
            total += values[index] * weight
        if not self.is_sigmoid:
            return total
        if abs(total) > _SIGMOID_LIMIT:
            return 1.0 if total > 0 else 0.0
        return 1 / (1 + math.exp(-total))


class Network(NamedTuple):
    units: Sequence[Unit]
    outputs: Sequence[int]
    priors: Distribution  # for a row whose outputs are all 0; empty for a numeric target

    def predict(self, row: Row) -> Distribution:
        values = [0.0 if math.isnan(value) else value for value in row]
        for unit in self.units:
            values.append(unit.compute_activation(values))
        outputs = [values[index] for index in self.outputs]
        if not self.priors:
            return outputs
        return normalize(outputs) if any(outputs) else self.priors
