"""The evaluation loop: every fold of every task with every learner, as one stream of jobs."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from wekabridge.errors import HeapError, JavaError, LearnerError, SplitError, WekaBridgeError
from wekabridge.evaluation.batch_sizes import BatchSizer
from wekabridge.evaluation.executors import create_executor
from wekabridge.evaluation.jobs import FoldResult, GridIndex, Job, JobOutput
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.evaluation.store import FoldStore
from wekabridge.evaluation.task import Task
from wekabridge.learners.base import Learner, bind_labels, list_weka_schemes
from wekabridge.learners.weka_learner import WekaLearner
from wekabridge.progress import show_progress
from wekabridge.schema import ModelOutput
from wekabridge.splits.base import Fold


def _has_external_classes(learners: Sequence[Learner]) -> bool:
    """A package's classes may share static state, so their folds run one at a time and in order, as in Weka."""
    return any(scheme.external_locations for learner in learners for scheme in list_weka_schemes(learner))


class _GridRun:
    """The progress of one `run_grid` call."""

    def __init__(
        self,
        tasks: Sequence[Task],
        learners: Sequence[Learner],
        batch_sizer: BatchSizer,
        store: FoldStore | None,
        continue_on_error: bool,
        return_models: bool,
    ) -> None:
        self._tasks = tasks
        self._learners = {
            GridIndex(task_index, learner_index): bind_labels(learner, task.data.labels)
            for task_index, task in enumerate(tasks)
            for learner_index, learner in enumerate(learners)
        }
        self._batch_sizer = batch_sizer
        # The models of a batch share their date formats, which are not thread-safe.
        self._allows_batches = not return_models and not _has_external_classes(learners)
        self._return_models = return_models
        self._store = store
        self._continue_on_error = continue_on_error
        self._errors: dict[GridIndex, WekaBridgeError] = {}
        self._fold_results: dict[GridIndex, list[FoldResult]] = {index: [] for index in self._learners}
        self._scores: dict[GridIndex, ScoredFolds] = {}

    def _submit_folds(self, template: Job, folds: list[Fold], stored_output: ModelOutput | None = None) -> Job:
        self._batch_sizer.record_submission(len(folds))
        return replace(template, folds=tuple(folds), stored_output=stored_output)

    def _compute_batch_size(self, template: Job) -> int:
        supports_batches = self._allows_batches and isinstance(template.learner, WekaLearner)
        return self._batch_sizer.compute_size(template) if supports_batches else 1

    def _iter_task_jobs(self, task_index: int) -> Iterator[Job]:
        """Each fold is generated once, and joins the pending batch of every learner."""
        task = self._tasks[task_index]
        pending_folds: dict[Job, list[Fold]] = {
            Job(index, task, learner, (), returns_model=self._return_models): []
            for index, learner in self._learners.items()
            if index.task_index == task_index
        }
        for fold in task.iter_folds():
            for template, folds in pending_folds.items():
                if template.grid_index in self._errors:
                    folds.clear()
                elif self._store and (stored_output := self._store.load_output(template, fold)):
                    yield self._submit_folds(template, [fold], stored_output)
                else:
                    folds.append(fold)
                    if len(folds) >= self._compute_batch_size(template):
                        yield self._submit_folds(template, folds)
                        folds.clear()
        yield from (self._submit_folds(template, folds) for template, folds in pending_folds.items() if folds)

    def iter_jobs(self) -> Iterator[Job]:
        for task_index in range(len(self._tasks)):
            try:
                yield from self._iter_task_jobs(task_index)
            except SplitError as error:
                if not self._continue_on_error:
                    raise
                self._errors |= {index: error for index in self._learners if index.task_index == task_index}

    def _save_results(self, store: FoldStore, job: Job, results: list[FoldResult]) -> None:
        for fold, result in zip(job.folds, results, strict=True):
            predictions = result.predictions
            output = ModelOutput(predictions.predicted, predictions.distributions, predictions.rankings)
            store.save_output(job, fold, output)

    def record_output(self, job: Job, output: JobOutput) -> None:
        if self._continue_on_error and isinstance(output, LearnerError | HeapError):
            self._errors.setdefault(job.grid_index, output)
            return
        if isinstance(output, BaseException):
            raise output
        if not job.stored_output:
            self._batch_sizer.record_duration(job.grid_index, output[0])
            if self._store:
                self._save_results(self._store, job, output)
        fold_results = self._fold_results[job.grid_index]
        fold_results += output
        if len(fold_results) == job.task.fold_count:  # the workers continue with other tasks meanwhile
            self._scores[job.grid_index] = ScoredFolds(job.task, job.learner, fold_results)

    def _get_scores(self, grid_index: GridIndex) -> ScoredFolds:
        finished_count, fold_count = len(self._fold_results[grid_index]), self._tasks[grid_index.task_index].fold_count
        if finished_count != fold_count:
            raise JavaError(f"{finished_count} of {fold_count} folds finished. Check the splitter and the workers.")
        return self._scores[grid_index]

    def collect_results(self) -> dict[GridIndex, ScoredFolds | WekaBridgeError]:
        return {index: self._errors.get(index) or self._get_scores(index) for index in self._learners}


def run_grid(
    tasks: Sequence[Task],
    learners: Sequence[Learner],
    *,
    n_jobs: int | None = None,
    progress: bool | None = None,
    store: FoldStore | None = None,
    continue_on_error: bool = False,
    return_models: bool = False,
) -> dict[GridIndex, ScoredFolds | WekaBridgeError]:
    """Run every learner on every task. With `continue_on_error`, a failed pair has its error instead of scores."""
    fold_count = sum(task.fold_count for task in tasks) * len(learners)
    executor = create_executor(n_jobs, max_thread_count=1 if _has_external_classes(learners) else fold_count)
    run = _GridRun(
        tasks, learners, BatchSizer(fold_count, executor.worker_count), store, continue_on_error, return_models
    )
    with (
        show_progress("Folds", fold_count, progress) as advance,
        closing(executor.run_jobs(run.iter_jobs())) as outputs,
    ):
        for job, output in outputs:
            run.record_output(job, output)
            for _ in job.folds:
                advance()
    return run.collect_results()


def run_task(
    task: Task,
    learners: Sequence[Learner],
    *,
    n_jobs: int | None = None,
    progress: bool | None = None,
    return_models: bool = False,
) -> list[ScoredFolds]:
    """Run several learners on the same folds. The first error is raised."""
    results = run_grid([task], learners, n_jobs=n_jobs, progress=progress, return_models=return_models)
    return [result for result in results.values() if isinstance(result, ScoredFolds)]
