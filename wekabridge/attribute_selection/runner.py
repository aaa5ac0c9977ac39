"""The steps of the Select attributes tab."""

from contextlib import closing
from dataclasses import dataclass
from functools import partial

import numpy as np

from wekabridge.attribute_selection.task import SelectionTask
from wekabridge.errors import LearnerError, add_error_context
from wekabridge.evaluation.executors import count_threads
from wekabridge.java import runtime, threads
from wekabridge.progress import show_progress
from wekabridge.splits.base import Fold, Target
from wekabridge.splits.seeded import Stratified
from wekabridge.tabs.steps import run_step
from wekabridge.weka import attribute_selection, instances
from wekabridge.weka.attribute_selection import SearchOutput


@dataclass(frozen=True, eq=False)
class SelectionRun:
    """The output of one search on all rows, or of one per fold. Its indices refer to `names`."""

    task: SelectionTask
    names: list[str]
    outputs: list[SearchOutput]
    text: str  # Weka's, for a search on all rows
    weka_version: str


def search_all_rows(task: SelectionTask, progress: bool | None) -> SelectionRun:
    """Run one search, whether or not `task` has folds."""
    output, names, text = run_step(
        task.evaluator,
        lambda: attribute_selection.search_all_rows(task.evaluator, task.search, task.data.instances),
        progress,
    )
    return SelectionRun(task, names, [output], text, runtime.get_weka_version())


def _search_fold(task: SelectionTask, fold: Fold) -> SearchOutput:
    with add_error_context(LearnerError, f"{task.evaluator.short_name} failed in fold {fold.number}: "):
        rows = instances.select_rows(task.data.instances, fold.train_indices)
        return attribute_selection.search_fold(task.evaluator, task.search, rows)


def cross_validate(
    task: SelectionTask, splitter: Stratified, n_jobs: int | None, progress: bool | None
) -> SelectionRun:
    """Search the training rows of each fold, in parallel."""
    data = task.data
    is_supervised = task.traits.is_supervised
    target = Target(data.target_values, len(data.labels)) if is_supervised else Target(np.zeros(len(data)), 0)
    fold_count = int(splitter.n_splits)
    is_serial = task.evaluator.external_locations or task.search.external_locations
    thread_count = count_threads(n_jobs, 1 if is_serial else fold_count)
    searches = threads.map_in_threads(partial(_search_fold, task), splitter.iter_folds(target), thread_count)
    outputs_by_number = {}
    with show_progress("Folds", fold_count, progress) as advance, closing(searches):
        for fold, output in searches:
            if isinstance(output, BaseException):
                raise output
            outputs_by_number[fold.number] = output
            advance()
    outputs = [outputs_by_number[number] for number in sorted(outputs_by_number)]
    return SelectionRun(task, data.names, outputs, "", runtime.get_weka_version())


def run_selection(task: SelectionTask, n_jobs: int | None, progress: bool | None) -> SelectionRun:
    """Run `task` in its evaluation mode."""
    if task.splitter:
        return cross_validate(task, task.splitter, n_jobs, progress)
    return search_all_rows(task, progress)
