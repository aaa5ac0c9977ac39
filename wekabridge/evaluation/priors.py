"""The priors of each fold's training rows, which the relative errors need. Each side computes its own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from wekabridge import metrics
from wekabridge.errors import CrossCheckError
from wekabridge.evaluation.jobs import FoldResult, format_fold_name, hash_row_indices
from wekabridge.evaluation.task import Task
from wekabridge.schema import FloatArray, RowIndices
from wekabridge.weka.evaluation import PriorEstimator


@dataclass(frozen=True)
class FoldPriors:
    """A row for each fold. The reference has class probabilities, or a list of one mean."""

    weka: FloatArray
    reference: list[list[float]]


def _iter_train_indices(task: Task, fold_results: Sequence[FoldResult]) -> Iterator[RowIndices]:
    regenerated_folds = task.iter_folds()
    for result in fold_results:
        if result.train_indices is not None:
            yield result.train_indices
            continue
        train_indices = next(regenerated_folds).train_indices
        if hash_row_indices(train_indices) != result.train_digest:
            raise CrossCheckError(
                f"The cross-check failed for {format_fold_name(result)}: {task.splitter!r} now generates other "
                "training rows than it did during the evaluation."
            )
        yield train_indices


def _compute_reference_priors(task: Task, train_indices: RowIndices) -> list[float]:
    targets = task.data.target_values[train_indices].tolist()
    weights = task.data.weights[train_indices]
    optional_weights = weights.tolist() if (weights != 1).any() else None
    if task.target_type == "numeric":
        return [metrics.compute_target_mean(targets, optional_weights)]
    return metrics.compute_class_priors(targets, range(len(task.target.values)), optional_weights)


def compute_fold_priors(task: Task, fold_results: Sequence[FoldResult]) -> FoldPriors:
    """Compute the priors from the training rows of `fold_results`, which are in the splitter's order."""
    estimator = PriorEstimator(task.target, task.data.target_values, task.data.weights)
    all_train_indices = _iter_train_indices(task, fold_results)
    weka_priors = []
    reference_priors = []
    while index_arrays := list(islice(all_train_indices, estimator.batch_size)):
        weka_priors.append(estimator.compute_priors(index_arrays))
        reference_priors += [_compute_reference_priors(task, train_indices) for train_indices in index_arrays]
    return FoldPriors(np.concatenate(weka_priors), reference_priors)
