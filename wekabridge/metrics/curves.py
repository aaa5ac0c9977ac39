"""ROC and precision-recall curves for one class against the rest."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import TypeAlias

from wekabridge.metrics.conventions import compute_ratio

# The weights of the true and the false positives at decreasing thresholds, starting with (0, 0).
CurvePoints: TypeAlias = list[tuple[float, float]]


class _SortedScores:
    """The scores of some rows in ascending order. `weights_from[i]` is the total weight of `scores[i:]`."""

    def __init__(self, scores: list[float], weights: list[float] | None) -> None:
        self.scores = sorted(scores)
        self.weights_from: Sequence[float] = range(len(scores), -1, -1)
        if weights is not None:
            descending_order = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
            self.weights_from = list(accumulate(map(weights.__getitem__, descending_order), initial=0.0))[::-1]

    def sum_weights(self, thresholds: list[float], includes_ties: bool) -> list[float]:
        """Return the weight of the rows that score above each threshold."""
        find_index = bisect_left if includes_ties else bisect_right
        return [self.weights_from[find_index(self.scores, threshold)] for threshold in thresholds]


def _select_rows(values: list[float], row_indices: list[int]) -> list[float]:
    return list(map(values.__getitem__, row_indices))


def _exclude_rows(values: list[float], row_indices: list[int]) -> list[float]:
    remaining_values = []
    for previous_index, index in pairwise([-1, *row_indices, len(values)]):
        remaining_values += values[previous_index + 1 : index]
    return remaining_values


def count_rows_from(scores: list[float], weights: list[float], thresholds: list[float]) -> list[float]:
    """Return the weight of the rows that score each threshold or more."""
    return _SortedScores(scores, weights).sum_weights(thresholds, includes_ties=True)


def compute_curve_points(
    scores: list[float], positive_rows: list[int], weights: list[float] | None, corners_only: bool
) -> CurvePoints:
    """Return a point for each distinct score. `positive_rows` is ascending.

    With `corners_only`, the points are those just above and at each score of a positive row, and the last one. The
    curve is straight between them, and with many classes they are far fewer.
    """
    positives = _SortedScores(_select_rows(scores, positive_rows), weights and _select_rows(weights, positive_rows))
    negatives = _SortedScores(_exclude_rows(scores, positive_rows), weights and _exclude_rows(weights, positive_rows))
    thresholds = list(dict.fromkeys(reversed(positives.scores if corners_only else sorted(scores))))
    true_positives = positives.sum_weights(thresholds, includes_ties=True)
    false_positives = negatives.sum_weights(thresholds, includes_ties=True)
    higher_false_positives = negatives.sum_weights(thresholds, includes_ties=False)
    points = [(0.0, 0.0)]
    for tp, fp, higher_fp in zip(true_positives, false_positives, higher_false_positives, strict=True):
        previous_tp, previous_fp = points[-1]
        if higher_fp > previous_fp:
            points.append((previous_tp, higher_fp))
        points.append((tp, fp))
    last_point = (positives.weights_from[0], negatives.weights_from[0])
    return points if points[-1] == last_point else [*points, last_point]


def compute_roc_area(points: CurvePoints) -> float:
    """Return the probability that a positive row scores higher than a negative one. A tie counts half."""
    positive_weight, negative_weight = points[-1]
    trapezoid_areas = (
        (fp - previous_fp) * (tp + previous_tp) / 2 for (previous_tp, previous_fp), (tp, fp) in pairwise(points)
    )
    return compute_ratio(math.fsum(trapezoid_areas), positive_weight * negative_weight)


def compute_prc_area(points: CurvePoints) -> float:
    """Return the average precision: the sum, over the thresholds, of precision times the increase in recall."""
    positive_weight, _ = points[-1]
    step_areas = (tp / (tp + fp) * (tp - previous_tp) for (previous_tp, _), (tp, fp) in pairwise(points) if tp)
    return compute_ratio(math.fsum(step_areas), positive_weight)
