"""The application of a selection to rows, with the record that the leakage check and models read."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from wekabridge.attribute_selection.task import SelectionTask
from wekabridge.data import alignment, preprocessing
from wekabridge.data.dataset import Dataset, get_state
from wekabridge.data.loading import DataSource
from wekabridge.data.row_overlap import exceeds_chance_overlap, hash_rows
from wekabridge.data.state import DatasetState
from wekabridge.data.training_header import TrainingHeader
from wekabridge.errors import DataError, MissingTargetError
from wekabridge.io.csv_options import CsvOptions
from wekabridge.java import threads
from wekabridge.schema import FloatArray
from wekabridge.weka.attribute_selection import create_filter


def reduce_training_data(task: SelectionTask) -> DatasetState:
    """Return the data of `task` after Weka's filter for this selection."""
    return threads.run_in_worker(
        lambda: preprocessing.apply_filter(create_filter(task.evaluator, task.search), task.data)
    )


def _has_seen_rows(training_data: DatasetState, source: DataSource, options: CsvOptions) -> bool:
    """Return whether the selection has seen rows of `source`."""
    with suppress(DataError):
        rows, _ = alignment.align_rows(source, TrainingHeader.from_data(training_data), options)
        hashes, training_hashes = hash_rows(rows), hash_rows(training_data)
        return bool(np.isin(hashes, training_hashes).all()) or exceeds_chance_overlap(hashes, training_hashes)
    return False


def _align_with_target(
    source: DataSource, training: TrainingHeader, options: CsvOptions
) -> tuple[DatasetState, list[str]]:
    if training.header.target_index is not None:
        with suppress(MissingTargetError):
            test_set = alignment.align_labelled_rows(source, training, options)
            return test_set.restore_targets(), list(test_set.notes)
    return alignment.align_rows(source, training, options)


def _hash_other_rows(reduced_data: DatasetState, rows: DatasetState) -> FloatArray:
    hashes = hash_rows(reduced_data)
    return hashes[~np.isin(hashes, hash_rows(rows))]


def reduce_rows(task: SelectionTask, reduced_data: DatasetState, source: DataSource) -> DatasetState:
    """Give `source` the columns of `reduced_data`, which is the output of `reduce_training_data`."""
    if isinstance(source, Dataset) and get_state(source) is task.data:
        return reduced_data
    options = alignment.select_test_options(source, task.data)
    rows, notes = _align_with_target(source, TrainingHeader.from_data(reduced_data), options)
    # For unseen rows, the fitted filters are not a leak, so they are recorded without their steps.
    is_seen = _has_seen_rows(task.data, source, options)
    origin = replace(
        rows.origin,
        steps=reduced_data.origin.steps if is_seen else (),
        has_unrecorded_steps=True,
        fitted_filters=reduced_data.origin.fitted_filters,
        source_rows=None,
        other_fitted_hashes=_hash_other_rows(reduced_data, rows) if is_seen else None,
        notes=tuple(notes),
    )
    relation = reduced_data.relation if is_seen else task.data.relation.partition("-weka.filters.")[0]
    return DatasetState(replace(rows.table, relation=relation), rows.target_index, origin)
