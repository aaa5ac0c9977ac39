"""Weka's Evaluation class, applied to stored predictions."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from wekabridge.errors import LearnerError
from wekabridge.java import bulk
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.java.exceptions import translate_exceptions
from wekabridge.schema import (
    Attribute,
    BoolArray,
    FloatArray,
    FoldPredictions,
    IndexArray,
    RowIndices,
    concatenate_decisions,
    concatenate_predictions,
    convert_to_indices,
)
from wekabridge.weka import instances as instances_api
from wekabridge.weka.attributes import read_names
from wekabridge.weka.costs import create_cost_matrix
from wekabridge.weka.handles import InstancesHandle, InstancesListHandle

# The folds whose predictions one Evaluation pools, as indices into a sequence of FoldPredictions.
FoldSubset: TypeAlias = Sequence[int]

EVALUATION_CLASS = "weka.classifiers.evaluation.Evaluation"
_SCORE_ROW_SIGNATURE = f"{EVALUATION_CLASS}.evaluationForSingleInstance(double[], weka.core.Instance, boolean)"
_SET_PRIORS_SIGNATURE = f"{EVALUATION_CLASS}.setPriors(weka.core.Instances)"
_ENTROPY_METHODS = (
    "KBRelativeInformation",
    "KBInformation",
    "KBMeanInformation",
    "SFPriorEntropy",
    "SFMeanPriorEntropy",
    "SFSchemeEntropy",
    "SFMeanSchemeEntropy",
    "SFEntropyGain",
    "SFMeanEntropyGain",
)
_CELLS_PER_BATCH = 100_000
_ROWS_PER_BATCH = 20_000
_PROBABILITIES_PER_BATCH = 2_000_000


@lru_cache(maxsize=16)
def _get_target_header(target: Attribute) -> InstancesHandle:
    attribute = target if target.kind == "nominal" else Attribute(target.name)
    return instances_api.create_header("targets", (attribute,), target_index=0)


def _create_target_rows(target: Attribute, values: FloatArray, weights: FloatArray) -> InstancesHandle:
    """Return Instances whose only column is the target."""
    instances = instances_api.create_empty_copy(_get_target_header(target), len(values))
    instances_api.append_dense_rows(instances, values[:, None], weights)
    return instances


def count_evaluations_per_batch(target: Attribute) -> int:
    """Return the number of Evaluations that the heap may hold together. Each has a confusion matrix."""
    return max(1, _CELLS_PER_BATCH // max(len(target.values), 10) ** 2)


class PriorEstimator:
    """Computes Weka's priors for subsets of the training data, whose targets are `values`."""

    def __init__(self, target: Attribute, values: FloatArray, weights: FloatArray) -> None:
        self._is_nominal = target.kind == "nominal"
        self._rows = _create_target_rows(target, values, weights)
        self.batch_size = min(count_evaluations_per_batch(target), max(1, _CELLS_PER_BATCH // max(1, len(values))))

    def compute_priors(self, index_arrays: Sequence[RowIndices]) -> FloatArray:
        """Return a row for each array of training rows: each class's weight plus one, or a numeric target's mean."""
        count = len(index_arrays)
        training_sets = instances_api.select_subsets(self._rows, index_arrays)
        evaluations = training_sets.stream().map(bulk.get_function(f"{EVALUATION_CLASS}.new(weka.core.Instances)"))
        prior_arrays = evaluations.map(bulk.get_function(f"{EVALUATION_CLASS}.getClassPriors()"))
        priors = bulk.concatenate_arrays(prior_arrays).reshape(count, -1)
        if self._is_nominal:
            return priors
        # For a numeric target, Weka returns the weighted sum and keeps its divisor private.
        bulk.repeat_method("weka.core.Instances.deleteWithMissingClass()", count, training_sets.iterator())
        weight_sums = bulk.collect_numbers(training_sets.stream(), "weka.core.Instances.sumOfWeights()")
        return priors / np.where(weight_sums == 0, np.nan, weight_sums)[:, None]


def _create_prior_sets(target: Attribute, priors: FloatArray) -> InstancesListHandle:
    """Evaluation has no setter for its priors, so return, for each fold, rows from which it derives the same values."""
    fold_count, row_count = priors.shape
    if target.kind == "nominal":
        class_indices = np.tile(np.arange(row_count, dtype=float), fold_count)
        rows = _create_target_rows(target, class_indices, priors.ravel() - 1)
    else:
        rows = _create_target_rows(target, priors.ravel(), np.ones(fold_count))
    return instances_api.split_rows(rows, [row_count] * fold_count)


class _Rows(NamedTuple):
    """The rows to score. `distributions` is a Java Iterator."""

    subset_indices: IndexArray
    actual: FloatArray
    weights: FloatArray
    distributions: JavaObject


@lru_cache(maxsize=2)
def _get_decision_distributions(class_count: int) -> JavaObject:
    """Return a List of the distributions from which Weka derives each label, and then "unclassified"."""
    distributions = get_class("java.util.ArrayList")()
    arrays = bulk.split_matrix(np.eye(class_count + 1, class_count))
    bulk.repeat_method("java.util.List.add(java.lang.Object)", class_count + 1, distributions, arrays)
    return distributions


def _create_decision_rows(
    folds: Sequence[FoldPredictions], subset_indices: IndexArray, class_count: int, may_merge: bool
) -> _Rows:
    """The distributions give the predicted labels, which an estimator may derive with another rule than Weka's."""
    actual, predicted, weights = concatenate_decisions(folds)
    predicted_indices = convert_to_indices(predicted, class_count)
    # Rows with the same outcome become one weighted row. Sums of ones are exact in any order, so no digit changes.
    if may_merge and (weights == 1).all():
        shape = (int(subset_indices[-1]) + 1, class_count + 1, class_count + 1)
        outcomes = np.ravel_multi_index(
            (subset_indices, convert_to_indices(actual, class_count), predicted_indices), shape
        )
        _, indices, counts = np.unique(outcomes, return_index=True, return_counts=True)
        subset_indices, actual, predicted_indices = subset_indices[indices], actual[indices], predicted_indices[indices]
        weights = counts.astype(float)
    distributions = bulk.select_elements(_get_decision_distributions(class_count), predicted_indices)
    return _Rows(subset_indices, actual, weights, distributions.iterator())


def _create_probability_rows(folds: Sequence[FoldPredictions], subset_indices: IndexArray) -> _Rows:
    pooled = concatenate_predictions(folds)
    return _Rows(subset_indices, pooled.actual, pooled.weights, bulk.split_matrix(pooled.distributions))


def _score_with_priors(
    score_calls: JavaObject, receivers: JavaObject, prior_sets: InstancesListHandle, fold_sizes: list[int]
) -> None:
    """If there are several folds, each row's call is preceded by one that sets its fold's priors."""
    if len(fold_sizes) == 1:
        receivers.get(0).setPriors(prior_sets.get(0))
        score_calls.toArray()
        return
    row_priors = bulk.repeat_elements(prior_sets, fold_sizes)
    prior_calls = bulk.map_method(_SET_PRIORS_SIGNATURE, sum(fold_sizes), receivers.iterator(), row_priors)
    bulk.run_alternately(sum(fold_sizes), prior_calls, score_calls)


def _iter_batches(
    predictions: Sequence[FoldPredictions], subsets: Sequence[FoldSubset], column_count: int
) -> Iterator[tuple[list[int], list[int]]]:
    """Yield subset indices and their fold indices, so that many small folds are transferred to Java together."""
    subset_indices: list[int] = []
    fold_indices: list[int] = []
    row_count = 0
    for subset_index, subset in enumerate(subsets):
        for fold_index in subset:
            subset_indices.append(subset_index)
            fold_indices.append(fold_index)
            row_count += len(predictions[fold_index].actual)
            if row_count >= _ROWS_PER_BATCH or row_count * column_count >= _PROBABILITIES_PER_BATCH:
                yield subset_indices, fold_indices
                subset_indices, fold_indices, row_count = [], [], 0
    if row_count:
        yield subset_indices, fold_indices


def _create_evaluations(target: Attribute, count: int, costs: FloatArray | None) -> JavaObject:
    signature = f"{EVALUATION_CLASS}.new(weka.core.Instances, weka.classifiers.CostMatrix)"
    cost_matrix = None if costs is None else create_cost_matrix(costs)
    return bulk.map_method(signature, count, _get_target_header(target), cost_matrix).toList()


def run_evaluations(
    target: Attribute,
    predictions: Sequence[FoldPredictions],
    subsets: Sequence[FoldSubset],
    *,
    priors: FloatArray | None = None,
    use_decisions: bool = False,
    store_predictions: bool = False,
    costs: FloatArray | None = None,
) -> JavaObject:
    """Return a List with an Evaluation for each subset. With `priors`, each fold is scored against its own row."""
    class_count = len(target.values)
    with translate_exceptions(LearnerError, "Weka cannot score these predictions: "):
        evaluations = _create_evaluations(target, len(subsets), costs)
        for subset_indices, fold_indices in _iter_batches(predictions, subsets, 1 if use_decisions else class_count):
            folds = [predictions[fold_index] for fold_index in fold_indices]
            fold_sizes = [len(fold.actual) for fold in folds]
            row_subsets = np.repeat(subset_indices, fold_sizes)
            if use_decisions:
                rows = _create_decision_rows(
                    folds, row_subsets, class_count, may_merge=priors is None and costs is None
                )
            else:
                rows = _create_probability_rows(folds, row_subsets)
            receivers = bulk.select_elements(evaluations, rows.subset_indices)
            target_rows = _create_target_rows(target, rows.actual, rows.weights)
            arguments = (receivers.iterator(), rows.distributions, target_rows.iterator(), store_predictions)
            score_calls = bulk.map_method(_SCORE_ROW_SIGNATURE, len(rows.actual), *arguments)
            if priors is None:
                score_calls.toArray()
            else:
                _score_with_priors(score_calls, receivers, _create_prior_sets(target, priors[fold_indices]), fold_sizes)
    return evaluations


def compute_confusion_matrix(target: Attribute, predictions: Sequence[FoldPredictions]) -> FloatArray:
    """Return the confusion matrix of all folds, with a row for each actual class."""
    [evaluation] = run_evaluations(target, predictions, [range(len(predictions))], use_decisions=True)
    return bulk.copy_to_numpy(evaluation.confusionMatrix())


def compute_entropy_values(
    target: Attribute, predictions: Sequence[FoldPredictions], priors: FloatArray
) -> dict[str, float]:
    """Return the pooled values of the summary's entropy lines for a nominal target, by their method's name."""
    [evaluation] = run_evaluations(target, predictions, [range(len(predictions))], priors=priors)
    return {name: float(getattr(evaluation, name)()) for name in _ENTROPY_METHODS}


def compute_threshold_curve(is_positive: BoolArray, scores: FloatArray, weights: FloatArray) -> dict[str, FloatArray]:
    """Return the columns of Weka's ThresholdCurve for one class against the rest, by their names in Weka."""
    target = Attribute("class", "nominal", ("positive", "negative"))
    actual = np.where(is_positive, 0.0, 1.0)
    predictions = FoldPredictions(actual, actual, np.column_stack([scores, np.ones(len(scores))]), weights)
    [evaluation] = run_evaluations(target, [predictions], [[0]], store_predictions=True)
    curve = get_class("weka.classifiers.evaluation.ThresholdCurve")().getCurve(evaluation.predictions(), 0)
    return dict(zip(read_names(curve), instances_api.read_cells(curve).T, strict=True))
