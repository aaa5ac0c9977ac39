"""A job: one learner on a batch of folds."""

import hashlib
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from wekabridge.data.state import DatasetState
from wekabridge.errors import CrossCheckError, HeapError, LearnerError, add_error_context
from wekabridge.evaluation.task import Task
from wekabridge.learners.base import FittedModel, Learner
from wekabridge.learners.weka_learner import FittedBatch, FittedClassifier, WekaLearner
from wekabridge.models.state import create_model
from wekabridge.schema import FloatArray, FoldPredictions, ModelOutput, RowIndices, compute_offsets
from wekabridge.splits.base import Fold
from wekabridge.splits.ordered import TrainingSet


class GridIndex(NamedTuple):
    """The position of a job in a grid of tasks and learners."""

    task_index: int
    learner_index: int


@dataclass(frozen=True, eq=False)
class Job:
    """Only a WekaLearner gets several folds. With `stored_output`, which is that of one fold, nothing is trained."""

    grid_index: GridIndex
    task: Task
    learner: Learner
    folds: tuple[Fold, ...]
    stored_output: ModelOutput | None = None
    returns_model: bool = False


@dataclass(frozen=True, eq=False)
class FoldResult:
    """The outcome of one fold."""

    repeat: int
    number: int
    train_row_count: int
    train_digest: str
    # None if the splitter can generate them again. For leave-one-out, keeping them would take quadratic memory.
    train_indices: RowIndices | None
    test_indices: RowIndices
    predictions: FoldPredictions
    training_seconds: float  # the fold's share of its batch
    prediction_seconds: float
    model: object = None  # a ModelState or an estimator, if the job returns it


JobOutput: TypeAlias = list[FoldResult] | BaseException


def format_fold_name(fold: Fold | FoldResult) -> str:
    """Return a text such as "fold 3 of repeat 2"."""
    return f"fold {fold.number}" if fold.repeat == 1 else f"fold {fold.number} of repeat {fold.repeat}"


def format_fold_number(repeat: object, number: object, has_repeats: bool) -> str:
    """Return a text such as "2.3" for fold 3 of repeat 2, or "3" if there are no repeats."""
    return f"{repeat}.{number}" if has_repeats else str(number)


def hash_row_indices(row_indices: RowIndices) -> str:
    """Return a digest of the rows and their order. The keys of experiment stores depend on it."""
    return hashlib.sha256(row_indices.astype("<i4", copy=False).tobytes()).hexdigest()


def _check_disjoint_rows(task: Task, fold: Fold) -> None:
    if task.has_supplied_test_set or isinstance(task.splitter, TrainingSet):
        return
    is_training_row = np.zeros(len(task.data), bool)
    is_training_row[fold.train_indices] = True
    if leaked_count := np.count_nonzero(is_training_row[fold.test_indices]):
        raise CrossCheckError(
            f"The cross-check failed for {format_fold_name(fold)} of {task.splitter!r}: {leaked_count:,} of its "
            f"{len(fold.test_indices):,} test rows are also training rows, which is data leakage. To test on the "
            "training rows, use wb.TrainingSet()."
        )


def _check_train_row_counts(job: Job, row_counts: list[int]) -> None:
    for fold, row_count in zip(job.folds, row_counts, strict=True):
        if row_count > len(fold.train_indices):
            raise CrossCheckError(
                f"The cross-check failed for {job.learner.name}, {format_fold_name(fold)}: the learner received "
                f"{row_count:,} rows, but the fold has only {len(fold.train_indices):,} training rows."
            )


@dataclass(frozen=True)
class _SingleModel:
    """The model of a learner other than Weka's, with the interface of a FittedBatch."""

    model: FittedModel

    @property
    def train_row_counts(self) -> list[int]:
        return [self.model.train_row_count]

    def get_model(self, index: int) -> FittedModel:
        return self.model

    def predict(self, data: DatasetState, index_arrays: list[RowIndices]) -> ModelOutput:
        [row_indices] = index_arrays
        return self.model.predict(data, row_indices)


class _BatchOutput(NamedTuple):
    output: ModelOutput  # for the test rows of all folds
    models: list[object]
    training_seconds: float
    prediction_seconds: float


def _export_model(model: FittedModel, data: DatasetState) -> object:
    if isinstance(model, FittedClassifier):
        return create_model(model, data, is_shared=True)
    return getattr(model, "estimator", model)


def _fit_folds(job: Job) -> FittedBatch | _SingleModel:
    if isinstance(job.learner, WekaLearner):
        return job.learner.fit_batch(job.task.data, [fold.train_indices for fold in job.folds])
    [fold] = job.folds
    return _SingleModel(job.learner.fit(job.task.data, fold.train_indices))


def _fit_and_predict(job: Job) -> _BatchOutput:
    with add_error_context(LearnerError, f"{job.learner.name} failed in {format_fold_name(job.folds[0])}: "):
        start_time = time.perf_counter()
        batch = _fit_folds(job)
        _check_train_row_counts(job, batch.train_row_counts)
        models = [
            _export_model(batch.get_model(index), job.task.data) if job.returns_model else None
            for index in range(len(job.folds))
        ]
        training_end_time = time.perf_counter()
        output = batch.predict(job.task.test_set.rows, [fold.test_indices for fold in job.folds])
    return _BatchOutput(output, models, training_end_time - start_time, time.perf_counter() - training_end_time)


def _pad_columns(scores: FloatArray, label_count: int) -> FloatArray:
    """Add a column of zeros for each label that only the test set has."""
    missing_count = label_count - scores.shape[1]
    return np.pad(scores, [(0, 0), (0, missing_count)]) if missing_count > 0 else scores


def _create_predictions(task: Task, fold: Fold, output: ModelOutput) -> FoldPredictions:
    label_count = len(task.target.values)
    return FoldPredictions(
        actual=task.test_set.target_values[fold.test_indices],
        predicted=output.predicted,
        distributions=_pad_columns(output.distributions, label_count),
        weights=task.test_set.rows.weights[fold.test_indices],
        rankings=None if output.rankings is None else _pad_columns(output.rankings, label_count),
    )


def _run_batch(job: Job) -> list[FoldResult]:
    for fold in job.folds:
        _check_disjoint_rows(job.task, fold)
    batch = _BatchOutput(job.stored_output, [None], 0.0, 0.0) if job.stored_output else _fit_and_predict(job)
    offsets = compute_offsets([len(fold.test_indices) for fold in job.folds]).tolist()
    return [
        FoldResult(
            repeat=fold.repeat,
            number=fold.number,
            train_row_count=len(fold.train_indices),
            train_digest=hash_row_indices(fold.train_indices),
            train_indices=None if job.task.splitter.is_deterministic else fold.train_indices,
            test_indices=fold.test_indices,
            predictions=_create_predictions(job.task, fold, batch.output.slice_rows(slice(start, end))),
            training_seconds=batch.training_seconds / len(job.folds),
            prediction_seconds=batch.prediction_seconds / len(job.folds),
            model=model,
        )
        for fold, model, (start, end) in zip(job.folds, batch.models, pairwise(offsets), strict=True)
    ]


def run_job(job: Job) -> list[FoldResult]:
    """Train and predict, or use the stored output."""
    if len(job.folds) > 1:
        with suppress(LearnerError, HeapError):
            return _run_batch(job)
    # If a batch fails, its folds run separately, so that the error names the fold and the heap holds one model.
    return [result for fold in job.folds for result in _run_batch(replace(job, folds=(fold,)))]
