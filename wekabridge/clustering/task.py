"""Validation of the arguments of `wb.find_clusters`."""

from dataclasses import dataclass, replace
from numbers import Real

import numpy as np

from wekabridge import validation
from wekabridge.data import identifiers
from wekabridge.data.alignment import align_rows, select_test_options
from wekabridge.data.columns import select_columns
from wekabridge.data.dataset import Dataset, get_state
from wekabridge.data.loading import DataSource
from wekabridge.data.state import DatasetState
from wekabridge.data.training_header import TrainingHeader
from wekabridge.errors import DataError, InputError, SplitError
from wekabridge.io.column_types import ColumnKey, ColumnSelection, find_column_index, list_columns
from wekabridge.models.headers import create_model_header
from wekabridge.tabs.steps import check_has_rows


@dataclass(frozen=True, eq=False)
class ClusteringTask:
    """The data, the columns to cluster, and the test mode. At most one of the last three fields is set."""

    data: DatasetState
    features: DatasetState  # the columns that are clustered
    training: TrainingHeader
    ignored_names: list[str]  # those of the argument `ignore`
    notes: list[str]
    uses_classes: bool
    train_percent: int | None
    test_rows: DatasetState | None

    @property
    def train_row_count(self) -> int:
        """Unlike the Classify tab, the Cluster tab rounds down."""
        return len(self.data) * (self.train_percent or 100) // 100


def _select_classes(data: DatasetState, column: ColumnKey) -> DatasetState:
    data = get_state(Dataset(data).with_target(column))
    name = data.target.name
    if not data.has_nominal_target:
        raise DataError(f"The target {name!r} is {data.target.kind}, and must be nominal. List it in nominal=.")
    if np.isnan(data.target_values).all():
        raise DataError(f"The target {name!r} is missing in every row. Select another with target=.")
    validation.check_class_count(name, len(data.labels), len(data))
    return data


def _convert_percent(train_percent: object, row_count: int) -> int:
    if not isinstance(train_percent, Real) or train_percent not in range(1, 100):
        raise SplitError(f"train_percent must be a whole number from 1 to 99; got train_percent={train_percent!r}.")
    percent = int(float(train_percent))
    if not row_count * percent // 100:
        raise SplitError(f"train_percent={percent} leaves none of the {row_count} rows for training. Increase it.")
    return percent


def _select_features(data: DatasetState, excluded_names: set[str]) -> DatasetState:
    indices = [index for index, name in enumerate(data.names) if name not in excluded_names]
    if not indices:
        raise DataError("No column is left to cluster. Omit some from ignore=.")
    if len(indices) == data.column_count:
        return data.replace_target(None)
    return DatasetState(select_columns(data.table, indices), None, replace(data.origin, column_labels=None))


def _describe_clustered_class(data: DatasetState, features: DatasetState) -> list[str]:
    name = data.names[-1] if data.target_index is None else data.target.name
    is_class = name.lower() == "class" or data.has_nominal_target
    if not is_class or name not in features.names:
        return []
    return [f"As in the Explorer, the column {name!r} is clustered too. If it is a class, use ignore= or target=."]


def create_task(
    data: DatasetState,
    ignore: ColumnSelection = None,
    target: ColumnKey | None = None,
    train_percent: int | None = None,
    test: "DataSource | None" = None,
    is_test_prefiltered: bool = False,
) -> ClusteringTask:
    """Validate and convert the arguments."""
    if sum(value is not None for value in (target, train_percent, test)) > 1:
        raise InputError("target=, train_percent= and test= are different test modes. Use at most one.")
    check_has_rows(data)
    all_names = [attribute.name for attribute in identifiers.list_all_attributes(data)]
    ignored_names = [all_names[find_column_index(column, all_names)] for column in list_columns(ignore)]
    if target is not None:
        data = _select_classes(data, target)
    features = _select_features(data, {*ignored_names, *([] if target is None else [data.target.name])})
    training = replace(TrainingHeader.from_data(features), header=create_model_header(features))
    notes = _describe_clustered_class(data, features) if target is None else []
    percent = None if train_percent is None else _convert_percent(train_percent, len(data))
    test_rows = None
    if test is not None:
        test_rows, test_notes = align_rows(test, training, select_test_options(test, data), is_test_prefiltered)
        check_has_rows(test_rows)
        notes += test_notes
    return ClusteringTask(data, features, training, ignored_names, notes, target is not None, percent, test_rows)
