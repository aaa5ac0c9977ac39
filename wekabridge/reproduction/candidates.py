"""The training and test data that Weka may have had, which its output describes only in part."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from wekabridge.data.dataset import Dataset, get_state
from wekabridge.data.loading import DataSource
from wekabridge.data.relation_filters import apply_relation_filters, iter_filtered_variants, list_pending_filters
from wekabridge.data.sources import list_applicable_options, read_source
from wekabridge.data.state import DatasetState
from wekabridge.errors import DataError, InputError, LearnerError
from wekabridge.io.column_types import ColumnTypes
from wekabridge.io.csv_options import CsvOptions
from wekabridge.reproduction import diagnosis, run_settings
from wekabridge.reproduction.weka_output import WekaOutput

_MAX_TARGET_COUNT = 25
_MAX_VARIANT_COUNT = 50


class TrainingVariant(NamedTuple):
    """Training data with its target, and the data before each of its Preprocess filters and after the last."""

    data: DatasetState
    stages: list[DatasetState]


class TestVariant(NamedTuple):
    """A test set, and whether it must not go through the training data's filters."""

    source: DataSource
    is_prefiltered: bool


def _read_with_weka(path: str | os.PathLike[str], options: CsvOptions) -> list[DatasetState]:
    with suppress(DataError):
        if "reader" in list_applicable_options(path, options.encoding):
            return [read_source(path, ColumnTypes(), replace(options, reader="weka"))]
    return []


def read_training_data(source: DataSource) -> list[DatasetState]:
    """Return the ways to read `source`. A CSV file has two, because Weka's CSVLoader infers other types."""
    if isinstance(source, Dataset):
        data = get_state(source)
        origin = data.origin
        has_default_types = origin.load_arguments.keys() <= {"header", "sep", "encoding", "target"}
        if origin.path is None or origin.steps or origin.has_unrecorded_steps or not has_default_types:
            return [data]
        return [*_read_with_weka(origin.path, origin.csv_options), data]
    weka_datasets = _read_with_weka(source, CsvOptions()) if isinstance(source, str | os.PathLike) else []
    try:
        return [*weka_datasets, read_source(source, ColumnTypes(), CsvOptions())]
    except DataError:
        if not weka_datasets:
            raise
        return weka_datasets


def _iter_all_variants(output: WekaOutput, loaded_datasets: Sequence[DatasetState]) -> Iterator[TrainingVariant]:
    loaded_datasets = [run_settings.restore_features(output, data) for data in loaded_datasets]
    if len(loaded_datasets) > 1 and loaded_datasets[0].digest == loaded_datasets[1].digest:
        loaded_datasets = loaded_datasets[1:]  # the default reader gives the simpler script
    errors = []
    for loaded_data in loaded_datasets:
        probable_targets = run_settings.list_target_candidates(output, loaded_data)
        try:
            for stages in iter_filtered_variants(
                output.run_information.get("relation", ""), loaded_data, probable_targets
            ):
                for index in run_settings.list_target_candidates(output, stages[-1])[:_MAX_TARGET_COUNT]:
                    yield TrainingVariant(stages[-1].replace_target(index), stages)
        except LearnerError as error:
            errors.append(error)
    if len(errors) == len(loaded_datasets):
        raise errors[0]


def iter_training_variants(output: WekaOutput, loaded_datasets: Sequence[DatasetState]) -> Iterator[TrainingVariant]:
    """Yield the distinct variants that have the reported size and classes, or else the most probable one."""
    first_variant = None
    plausible_variants: list[TrainingVariant] = []
    for variant in _iter_all_variants(output, loaded_datasets):
        first_variant = first_variant or variant
        is_duplicate = any(variant.data.digest == other.data.digest for other in plausible_variants)
        if not is_duplicate and not diagnosis.describe_data_mismatch(output, variant.data):
            plausible_variants.append(variant)
            yield variant
        if len(plausible_variants) == _MAX_VARIANT_COUNT:
            break
    if first_variant and not plausible_variants:
        yield first_variant


def _refit_filters(source: DataSource, relation: str, variant: TrainingVariant) -> Iterator[TestVariant]:
    raw_data = variant.stages[0]
    with suppress(InputError):
        if isinstance(source, Dataset):
            data = get_state(source)
        else:
            reader = raw_data.origin.csv_options.reader if "reader" in list_applicable_options(source, None) else None
            data = read_source(source, ColumnTypes(), CsvOptions(reader=reader))
        if raw_data.target_index is not None and raw_data.target.name in data.names:
            data = data.replace_target(data.names.index(raw_data.target.name))
        if list_pending_filters(relation, data):
            yield TestVariant(Dataset(apply_relation_filters(relation, data)[-1]), is_prefiltered=True)


def iter_test_variants(source: DataSource, test_relation: str, variant: TrainingVariant) -> Iterator[TestVariant]:
    """The Explorer never filters a test set, so it was raw, or its user filtered it in batch mode or separately."""
    relation = variant.data.relation
    for is_prefiltered in (True, False) if "weka.filters." in relation else (False, True):
        yield TestVariant(source, is_prefiltered)
    yield from _refit_filters(source, test_relation or relation, variant)
