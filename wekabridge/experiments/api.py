"""`wb.experiment` and `wb.load_experiment`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from wekabridge import files
from wekabridge.data.costs import CostSource
from wekabridge.data.filtering import FilterChain
from wekabridge.data.loading import DataSource, load_state
from wekabridge.errors import InputError, emit_warnings
from wekabridge.evaluation.notes import list_warnings
from wekabridge.evaluation.runner import run_grid
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.evaluation.store import FoldStore
from wekabridge.evaluation.task import Task, create_task
from wekabridge.experiments import experimenter_files
from wekabridge.experiments.fold_scores import ComputedScores, PairName, ResultGrid, describe_failures
from wekabridge.experiments.study import Study
from wekabridge.io.liac import is_liac_dict
from wekabridge.learners.conversion import LearnerLike, convert_to_learner
from wekabridge.messages import deduplicate_names
from wekabridge.splits.conversion import SplitterLike
from wekabridge.splits.seeded import Stratified


def _is_feature_target_pair(source: object) -> bool:
    if not isinstance(source, tuple) or len(source) != 2:
        return False
    X, y = source
    return len(getattr(X, "shape", ())) > 1 and len(getattr(y, "shape", (0,))) == 1


def _list_named_items(parameter_name: str, source: object) -> list[tuple[str | None, Any]]:
    """Convert a dict, a list, an iterator or a single item. Only a dict supplies names."""
    items: list[tuple[str | None, Any]]
    if isinstance(source, Mapping) and not is_liac_dict(source):
        items = [(str(name), item) for name, item in source.items()]
    elif isinstance(source, list | tuple | Iterator) and not _is_feature_target_pair(source):
        items = [(None, item) for item in source]
    else:
        items = [(None, source)]
    if not items:
        raise InputError(f"{parameter_name} must have at least one item.")
    return items


def _get_default_dataset_names(tasks: Sequence[Task]) -> list[str]:
    """Use the relation name, or the file name where several datasets have the same relation."""
    relation_counts = Counter(task.data.relation for task in tasks)
    names = []
    for task in tasks:
        relation, path = task.data.relation, task.data.origin.path
        names.append(Path(path).stem if path and relation_counts[relation] > 1 else relation)
    return names


def _merge_names(named_items: Sequence[tuple[str | None, object]], default_names: Iterable[str]) -> list[str]:
    pairs = zip(named_items, default_names, strict=True)
    return deduplicate_names([name or default_name for (name, _), default_name in pairs])


def experiment(
    learners: "LearnerLike | Iterable[LearnerLike] | Mapping[str, LearnerLike]",
    datasets: "DataSource | Iterable[DataSource] | Mapping[str, DataSource]",
    split: SplitterLike = None,
    store: files.PathLike | None = None,
    *,
    filters: FilterChain = None,
    groups: str | None = None,
    costs: "CostSource | None" = None,
    allow_leakage: bool = False,
    n_jobs: int | None = None,
    progress: bool | None = None,
) -> Study:
    """Evaluate every learner on every dataset, on the same folds, as Weka's Experimenter does.

    A learner that fails on a dataset is recorded in ``study.failures``, and the others continue.

    Parameters
    ----------
    learners : list or dict of learners
        Each is a learner of `wb.evaluate`. The keys of a dict are their names.
    datasets : list or dict of data sources
        Each is a Dataset, or a source of `wb.load`. The keys of a dict are their names; the default is the relation.
    split : splitter, int or str, optional
        The default is 10 repeats of stratified 10-fold cross-validation.
    store : path-like, optional
        A directory in which finished folds are saved, so that a later call does not run them again.
    filters : str or list of str, optional
        Weka filters that are fitted to the training rows of each fold.
    groups : str, optional
        The name of a column of groups, as for `wb.evaluate`. The default `split` then has one repeat.
    costs : dict, DataFrame or path-like, optional
        As for `wb.evaluate`.
    allow_leakage : bool, default=False
        As for `wb.evaluate`.
    n_jobs : int, optional
        Number of folds that run in parallel, as for `wb.evaluate`.
    progress : bool, optional
        Whether to show a progress bar, as for `wb.evaluate`.

    Returns
    -------
    Study

    Examples
    --------
    >>> wb.experiment(["J48", "OneR"], ["arff_data/iris.arff"], wb.Stratified(5))
    Study(2 learners, 1 datasets, 0 failures)
    """
    named_learners = _list_named_items("learners", learners)
    named_datasets = _list_named_items("datasets", datasets)
    converted_learners = [convert_to_learner(learner, filters) for _, learner in named_learners]
    splitter = Stratified(10, repeats=10) if split is None and groups is None else split
    tasks = [
        create_task(load_state(source), splitter, groups=groups, allow_leakage=allow_leakage).add_costs(costs)
        for _, source in named_datasets
    ]
    learner_names = _merge_names(named_learners, (learner.name for learner in converted_learners))
    dataset_names = _merge_names(named_datasets, _get_default_dataset_names(tasks))
    fold_store = None if store is None else FoldStore(store)
    outputs = run_grid(
        tasks, converted_learners, n_jobs=n_jobs, progress=progress, store=fold_store, continue_on_error=True
    )
    grid: ResultGrid = {
        PairName(dataset_names[index.task_index], learner_names[index.learner_index]): (
            ComputedScores(output) if isinstance(output, ScoredFolds) else output
        )
        for index, output in outputs.items()
    }
    for dataset_name, task in zip(dataset_names, tasks, strict=True):
        emit_warnings([f"{dataset_name}: {warning}" for warning in list_warnings(task)])
    emit_warnings(describe_failures(grid))
    return Study(grid, [task.data.origin.absolute_path for task in tasks])


def load_experiment(path: files.PathLike) -> Study:
    """Load a result file of Weka's Experimenter, or one that `Study.save` has written.

    Parameters
    ----------
    path : path-like
        An ARFF or CSV file.

    Returns
    -------
    Study
    """
    return Study(experimenter_files.read_results(path), [str(Path(path).expanduser().absolute())])
