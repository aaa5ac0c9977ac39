"""The number of folds in a job. Larger batches need fewer calls to Java, and so fewer waits for the GIL."""

import math

from wekabridge.evaluation.jobs import FoldResult, GridIndex, Job
from wekabridge.learners.speed import is_fast_classifier

_MAX_BATCH_SECONDS = 0.1  # Ctrl-C, the progress bar and the store wait for the end of a batch
_MIN_BATCH_SECONDS = 0.01
_MAX_BATCH_ROW_COUNT = 100_000  # the heap holds the rows of all its folds
_FAST_SECONDS_PER_CELL = 5e-7  # J48's training time


def _estimate_seconds_per_fold(job: Job) -> float:
    """An unknown learner may be slow, so its first batch has one fold."""
    if not is_fast_classifier(job.learner.command):
        return _MAX_BATCH_SECONDS
    return len(job.task.data) * job.task.data.column_count * _FAST_SECONDS_PER_CELL


class BatchSizer:
    """Sizes the batches of a learner on a task from the duration of its latest batch."""

    def __init__(self, fold_count: int, worker_count: int) -> None:
        self._remaining_fold_count = fold_count
        self._worker_count = worker_count
        self._max_size = math.ceil(fold_count / worker_count)
        self._seconds_per_fold: dict[GridIndex, float] = {}

    def record_submission(self, fold_count: int) -> None:
        self._remaining_fold_count -= fold_count

    def record_duration(self, grid_index: GridIndex, result: FoldResult) -> None:
        self._seconds_per_fold[grid_index] = result.training_seconds + result.prediction_seconds

    def compute_size(self, job: Job) -> int:
        """Return the number of folds for the next batch of the job's learner and task."""
        measured_seconds = self._seconds_per_fold.get(job.grid_index)
        seconds_per_fold = measured_seconds or _estimate_seconds_per_fold(job)
        size = min(self._max_size, _MAX_BATCH_SECONDS / seconds_per_fold, _MAX_BATCH_ROW_COUNT / len(job.task.data))
        if measured_seconds:  # near the end of the run the batches shrink, so that the workers finish together
            share = math.ceil(self._remaining_fold_count / self._worker_count)
            size = min(size, max(share, _MIN_BATCH_SECONDS / measured_seconds))
        return max(1, int(size))
