"""The cost of predictions."""

import math
from collections.abc import Sequence

from wekabridge.metrics.confusion import PairWeights


def compute_total_cost(pair_weights: PairWeights, costs: Sequence[Sequence[float]]) -> float:
    """Sum ``costs[actual][predicted]`` over class indices. An unclassified row has its class's highest cost."""
    terms = []
    for (actual, predicted), weight in pair_weights.items():
        assert isinstance(actual, int)
        terms.append(weight * (costs[actual][predicted] if isinstance(predicted, int) else max(costs[actual])))
    return math.fsum(terms)
