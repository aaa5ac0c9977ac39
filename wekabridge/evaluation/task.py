"""A task: a dataset, and the way to test a learner on it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wekabridge.data import identifiers, leakage
from wekabridge.data.alignment import TestSet, align_test_set
from wekabridge.data.costs import CostSource, convert_to_costs
from wekabridge.data.dataset import Dataset, get_state
from wekabridge.data.loading import DataSource
from wekabridge.data.row_values import align_by_index
from wekabridge.data.state import DatasetState
from wekabridge.errors import LeakageError, SplitError
from wekabridge.io.column_types import find_column_index
from wekabridge.learners.requirements import check_training_data
from wekabridge.metrics.registry import TargetType
from wekabridge.schema import Attribute, FloatArray
from wekabridge.splits.base import Fold, Splitter, Target
from wekabridge.splits.conversion import Groups, SplitterLike, convert_to_splitter, create_group_splitter
from wekabridge.splits.ordered import SuppliedTestSet, TrainingSet
from wekabridge.splits.subsampling import Subsample

_DEFAULT_FOLD_COUNT = 10


@dataclass(frozen=True, eq=False)
class Task:
    """Training indices refer to `data`, and test indices to `test_set`, which is `data` unless one is supplied."""

    data: DatasetState
    splitter: Splitter
    test_set: TestSet
    leaks: tuple[str, ...] = ()  # the data leakage that the user has allowed
    costs: FloatArray | None = None  # a row for each actual class of `target`
    threshold: tuple[int, float] | None = None  # a class, and the probability from which it is predicted
    subsample: Subsample | None = None  # of each fold's training rows

    @property
    def target(self) -> Attribute:
        return self.test_set.target

    @property
    def target_type(self) -> TargetType:
        return "nominal" if self.data.has_nominal_target else "numeric"

    @property
    def has_supplied_test_set(self) -> bool:
        return isinstance(self.splitter, SuppliedTestSet)

    @property
    def has_training_rows(self) -> bool:
        """False for the evaluation of a saved model, whose training rows are unknown."""
        return len(self.data) > 0

    @cached_property
    def fold_count(self) -> int:
        return self.splitter.count_folds(len(self.data))

    def iter_folds(self) -> Iterator[Fold]:
        """Yield the folds lazily."""
        target = Target(self.data.target_values, len(self.data.labels))
        folds = self.splitter.iter_folds(target)
        return folds if self.subsample is None else self.subsample.reduce_folds(folds, target)

    def add_costs(self, costs: "CostSource | None") -> "Task":
        """Return the task with the `costs` argument."""
        return self if costs is None else replace(self, costs=convert_to_costs(costs).create_matrix(self.target.values))


def _extract_group_column(data: DatasetState, name: str) -> tuple[DatasetState, FloatArray]:
    """Return `data` in which the column `name` is not a feature, and that column's cells."""
    names = [attribute.name for attribute in identifiers.list_all_attributes(data)]
    name = names[find_column_index(name, names)]
    if name == data.target.name:
        raise SplitError(f"groups must name a column other than the target; got groups={name!r}.")
    data = identifiers.select_id_columns(data, [*data.origin.id_names, name])
    cells = data.origin.id_columns[data.origin.id_names.index(name)].cells
    if missing_count := np.isnan(cells).sum():
        raise SplitError(
            f"Column {name!r} is missing in {missing_count:,} rows. groups= requires a group for each row."
        )
    return data, cells


def _check_leaks(leaks: list[str], allow_leakage: bool) -> tuple[str, ...]:
    if leaks and not allow_leakage:
        raise LeakageError(
            f"Data leakage: before the split, {'; '.join(leaks)}, so the score would be optimistic. Start from the "
            "unfiltered data, and pass the filter as filters=, which fits it to each fold's training rows. For the "
            "Explorer's value, set allow_leakage=True."
        )
    return tuple(leaks)


def _create_split_task(data: DatasetState, split: SplitterLike, groups: "Groups | str", allow_leakage: bool) -> Task:
    if isinstance(groups, str):
        data, groups = _extract_group_column(data, groups)
    groups = align_by_index("groups", groups, data)
    check_training_data(data)
    if split is None and groups is not None:
        group_count = len(set(np.asarray(groups).tolist()))
        split = create_group_splitter(data.has_nominal_target, min(_DEFAULT_FOLD_COUNT, group_count))
    splitter = convert_to_splitter(split, groups, data.has_nominal_target)
    leaks = [] if isinstance(splitter, TrainingSet) else leakage.list_split_leaks(data)
    return Task(data, splitter, TestSet(data, data.target, data.target_values), _check_leaks(leaks, allow_leakage))


def create_task(
    data: DatasetState,
    split: SplitterLike = None,
    test: "DataSource | None" = None,
    groups: "Groups | str" = None,
    *,
    allow_leakage: bool = False,
    is_test_prefiltered: bool = False,
) -> Task:
    """Validate and convert the arguments of `wb.evaluate`."""
    if test is None:
        return _create_split_task(data, split, groups, allow_leakage)
    check_training_data(data)
    if split is not None or groups is not None:
        raise SplitError("A supplied test set replaces the split. Pass test= or split=, not both.")
    test_set = align_test_set(test, data, is_test_prefiltered)
    leaks = leakage.list_shared_leaks(data, get_state(test) if isinstance(test, Dataset) else test_set.rows)
    leaks = leaks or leakage.list_fitted_row_leaks(data, test_set.rows)
    return Task(data, SuppliedTestSet(len(test_set.rows)), test_set, _check_leaks(leaks, allow_leakage))
