"""The cross-check. A metric is reported only if Weka and the reference implementation agree on it."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from wekabridge.errors import CrossCheckError
from wekabridge.evaluation import reference
from wekabridge.evaluation.priors import FoldPriors
from wekabridge.java import threads
from wekabridge.java.exceptions import call_java
from wekabridge.metrics.registry import MetricGroup, MetricKey
from wekabridge.schema import Attribute, FloatArray, FoldPredictions, select_rankings
from wekabridge.weka import evaluation as weka_evaluation
from wekabridge.weka import metric_reader
from wekabridge.weka.evaluation import FoldSubset
from wekabridge.weka.metric_reader import MetricValues

TOLERANCE = 1e-9
_MAX_SMALL_FOLD_ROW_COUNT = 50
_MIN_PARALLEL_PROBABILITY_COUNT = 100_000


@dataclass(frozen=True)
class CrossCheckSummary:
    """Summary of the comparisons between Weka's metrics and the reference implementation.

    Attributes
    ----------
    figures : int
        Number of metric values that had been compared when this summary was read. Metrics other than the default
        ones are compared on first use.
    max_difference : float
        Maximum of ``abs(a - b) / max(1, abs(a), abs(b))`` over all compared pairs.
    """

    figures: int = 0
    max_difference: float = 0.0

    @property
    def ok(self) -> bool:
        """bool: Whether values were compared, and all agree within 1e-9."""
        return self.figures > 0 and self.max_difference <= TOLERANCE

    def __add__(self, other: "CrossCheckSummary") -> "CrossCheckSummary":
        return CrossCheckSummary(self.figures + other.figures, max(self.max_difference, other.max_difference))

    def __str__(self) -> str:
        return f"{self.figures:,} values within {self.max_difference:.1g} of the Python reference"


def compute_difference(first: ArrayLike, second: ArrayLike) -> FloatArray:
    """Return the absolute difference for values up to 1, and the relative one above. NaN equals only NaN."""
    first, second = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    is_equal = (first == second) | (np.isnan(first) & np.isnan(second))
    with np.errstate(invalid="ignore", over="ignore"):
        differences = np.abs(first - second) / np.maximum(1.0, np.maximum(np.abs(first), np.abs(second)))
    return np.where(is_equal, 0.0, np.where(np.isnan(differences), np.inf, differences))


def _compare_arrays(
    weka_values: FloatArray, reference_values: FloatArray, describe_cell: Callable[..., tuple[str, str]]
) -> CrossCheckSummary:
    """Raise CrossCheckError for the first pair that differs. `describe_cell` returns its location and its name."""
    assert weka_values.shape == reference_values.shape
    differences = compute_difference(weka_values, reference_values)
    max_difference = float(differences.max(initial=0))
    if max_difference > TOLERANCE:
        cell = tuple(np.argwhere(differences > TOLERANCE)[0].tolist())
        location, description = describe_cell(*cell)
        raise CrossCheckError(
            f"The cross-check failed for {location}: {description} is {float(weka_values[cell])!r} in Weka, and "
            f"{float(reference_values[cell])!r} in the Python reference. Neither value is reliable; please report this "
            "with the data."
        )
    return CrossCheckSummary(differences.size, max_difference)


def compare_values(
    location: str, description: str, weka_values: Sequence[float], reference_values: Sequence[float]
) -> CrossCheckSummary:
    """Compare two lists. Raise CrossCheckError, with `description` and the index, for a pair that differs."""
    arrays = np.array(weka_values, dtype=float), np.array(reference_values, dtype=float)
    return _compare_arrays(*arrays, lambda index: (location, f"{description} at index {index}"))


def _count_outcomes(predictions: Sequence[FoldPredictions]) -> Hashable:
    """Return the number of rows with each target, prediction and weight, or None unless there is one small fold."""
    fold = predictions[0]
    if len(predictions) > 1 or len(fold.actual) > _MAX_SMALL_FOLD_ROW_COUNT:
        return None
    outcomes = zip(fold.actual.tolist(), fold.predicted.tolist(), fold.weights.tolist(), strict=True)
    return frozenset(Counter(outcomes).items())


def _describe_key(key: MetricKey, target: Attribute) -> str:
    if isinstance(key.scope, int):
        return f"{key.name} of {target.values[key.scope]!r}"
    return key.name if key.scope is None else f"{key.scope} {key.name}"


class CrossChecker:
    """Computes metrics of one learner's predictions twice. `summary` covers all comparisons so far."""

    def __init__(
        self, learner_name: str, target: Attribute, predictions: Sequence[FoldPredictions], costs: FloatArray | None
    ) -> None:
        self.summary = CrossCheckSummary()
        self._learner_name = learner_name
        self._target = target
        self._predictions = predictions
        self._costs = costs

    def _compute_reference_values(
        self, group: MetricGroup, keys: list[MetricKey], subsets: Iterable[FoldSubset], priors: FoldPriors | None
    ) -> FloatArray:
        """Return a row for each subset, and a column for each key."""
        rows = []
        getters = [reference.create_metric_getter(key, self._costs) for key in keys]
        rows_by_outcomes: dict[Hashable, list[float]] = {}  # small folds often have the same confusion matrix
        for subset in subsets:
            predictions = [self._predictions[index] for index in subset]
            outcomes = _count_outcomes(predictions) if group.uses_labels_only else None
            if outcomes is None or outcomes not in rows_by_outcomes:
                fold_priors = [priors.reference[index] for index in subset] if priors else None
                scores = reference.score_group(group, self._target, predictions, fold_priors)
                rows_by_outcomes[outcomes] = [get_value(scores) for get_value in getters]
            rows.append(rows_by_outcomes[outcomes])
        return np.array(rows, dtype=float)

    def compute_metrics(
        self, group: MetricGroup, subsets: Mapping[str, FoldSubset], priors: FoldPriors | None
    ) -> MetricValues:
        """Return Weka's values for the named subsets of folds. `MetricGroup.ERRORS` requires `priors`."""
        predictions = select_rankings(self._predictions) if group == MetricGroup.CURVES else self._predictions
        arguments = (group, self._target, predictions, list(subsets.values()), priors.weka if priors else None)
        specs = metric_reader.list_group_metrics(group, self._target)
        keys = [key for spec in specs for key in spec.list_keys(len(self._target.values))]

        def compute_weka_values() -> FloatArray:
            values = call_java(metric_reader.compute_metrics, *arguments, self._costs)
            return np.array([values[key] for key in keys]).T

        def compute_reference_values() -> FloatArray:
            return self._compute_reference_values(group, keys, subsets.values(), priors)

        if sum(fold.distributions.size for fold in predictions) < _MIN_PARALLEL_PROBABILITY_COUNT:
            weka_values, reference_values = compute_weka_values(), compute_reference_values()
        else:
            weka_values, reference_values = threads.call_in_parallel([compute_weka_values, compute_reference_values])

        def describe_cell(subset_index: int, key_index: int) -> tuple[str, str]:
            location = f"{self._learner_name}, {list(subsets)[subset_index]}"
            return location, _describe_key(keys[key_index], self._target)

        self.summary += _compare_arrays(weka_values, reference_values, describe_cell)
        return dict(zip(keys, weka_values.T, strict=True))

    def compute_confusion_matrix(self) -> FloatArray:
        """Return Weka's confusion matrix of all folds."""
        weka_matrix = call_java(weka_evaluation.compute_confusion_matrix, self._target, self._predictions)
        reference_matrix = reference.compute_confusion_matrix(self._target, self._predictions)

        def describe_cell(*class_indices: int) -> tuple[str, str]:
            actual_label, predicted_label = (self._target.values[index] for index in class_indices)
            return (
                f"{self._learner_name}, the pooled folds",
                f"the count of {actual_label!r} predicted as {predicted_label!r}",
            )

        self.summary += _compare_arrays(weka_matrix, reference_matrix, describe_cell)
        return weka_matrix
