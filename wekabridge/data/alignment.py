"""Preparation of new rows for a model: reading them, applying its fitted filters once, and matching its header."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from wekabridge.data import filter_effects, identifiers
from wekabridge.data.columns import replace_columns
from wekabridge.data.dataset import Dataset, get_state
from wekabridge.data.filtering import transform_rows
from wekabridge.data.loading import DataSource
from wekabridge.data.matching import adapt_declarations, match_columns, match_target
from wekabridge.data.sources import list_applicable_options, read_source
from wekabridge.data.state import DatasetState
from wekabridge.data.training_header import TrainingHeader, compute_feature_digest
from wekabridge.errors import DataError, MissingTargetError
from wekabridge.io.column_types import ColumnTypes, is_id_name
from wekabridge.io.csv_options import CsvOptions
from wekabridge.java import threads
from wekabridge.messages import format_list
from wekabridge.name_matching import map_similar_texts
from wekabridge.schema import DEFAULT_RELATION, Attribute, FloatArray, Header, Table

_PREFILTERED_HINT = "If they have exactly the training data's transformation, load them with prefiltered=True."


@dataclass(frozen=True, eq=False)
class TestSet:
    """Rows with the training header, and their actual targets."""

    rows: DatasetState
    target: Attribute  # the training labels, followed by any that only the test rows have
    target_values: FloatArray
    notes: tuple[str, ...] = ()

    def restore_targets(self) -> DatasetState:
        """Return the rows with their actual targets."""
        index = self.rows.require_target_index()
        attributes = list(self.rows.attributes)
        attributes[index] = self.target
        table = replace_columns(self.rows.table, range(len(attributes)), attributes, {index: self.target_values})
        return DatasetState(table, index, self.rows.origin)


class _Input(NamedTuple):
    data: DatasetState
    requires_filters: bool


def _get_target_names(header: Header) -> set[str]:
    return {header.target.name} if header.target else set()


def _list_value_filters(data: DatasetState) -> Counter[str]:
    return filter_effects.count_value_filters(data.relation)


def _restore_source_rows(data: DatasetState, source_rows: Table) -> DatasetState:
    origin = replace(data.origin, fitted_filters=(), source_rows=None)
    return DatasetState(replace(source_rows, weights=data.weights), None, origin)


def _has_missing_features(data: DatasetState) -> bool:
    cells = data.table.cells[:, data.feature_indices]
    return bool(np.isnan(cells.data if data.table.is_sparse else cells).any())


class _RowAligner:
    """Aligns one source with one training header. `notes` collects the assumptions."""

    def __init__(self, source: DataSource, training: TrainingHeader, options: CsvOptions, prefiltered: bool) -> None:
        self.notes: list[str] = []
        self._source = source
        self._training = training
        self._options = options
        self._input = self._select_input(prefiltered)
        if not isinstance(source, Dataset):
            self.notes += self._input.data.origin.notes

    def _read_rows(self, header: Header) -> DatasetState:
        """Read the source with the column types of `header`."""
        id_names = self._training.id_names
        attributes = tuple(attribute for attribute in header.attributes if attribute.name not in id_names)
        if isinstance(self._source, Dataset):
            data = get_state(self._source)
            other_names = {item.name for item in identifiers.list_all_attributes(data)}
            training_names = [attribute.name for attribute in attributes]
            other_names -= {*training_names, *map_similar_texts(list(other_names), training_names)}
            known_id_names = {*id_names, *data.origin.id_names}
            data_id_names = {name for name in other_names if name in known_id_names or is_id_name(name)}
            return adapt_declarations(identifiers.select_id_columns(data, data_id_names), header)
        column_types = ColumnTypes(
            target=False,
            training_header=attributes,
            training_target_name=header.target.name if header.target else None,
            training_id_names=id_names,
            optional_names=self._training.unused_names | _get_target_names(header),
        )
        return adapt_declarations(read_source(self._source, column_types, self._options), header)

    def _list_blank_names(self, data: DatasetState, header: Header) -> set[str]:
        absent_names = self._training.unused_names - set(data.names)
        return {*self._training.id_names, *absent_names, *_get_target_names(header)}

    def _match_filtered_rows(self, data: DatasetState, notes: list[str]) -> DatasetState:
        header = self._training.header
        return match_columns(data, header, {*self._training.id_names, *_get_target_names(header)}, notes)

    def _has_training_filters(self, data: DatasetState) -> bool:
        """Return whether the origin of the rows records the training data's own fitted filters."""
        return data.origin.is_prefiltered or data.origin.filter_fingerprint == self._training.fingerprint

    def _equals_training_rows(self, data: DatasetState) -> bool:
        target = self._training.header.target
        unknown_class_notes: list[str] = []
        try:
            rows = self._match_filtered_rows(data, [])
            if target and target.name in data.names:  # the filters may have changed the target alone
                match_target(data, target, unknown_class_notes)
        except DataError:
            return False
        return not unknown_class_notes and compute_feature_digest(rows) == self._training.feature_digest

    def _check_unfiltered(self, data: DatasetState) -> None:
        training_filters = filter_effects.count_value_filters(self._training.raw_header.relation)
        if filter_names := _list_value_filters(data) - training_filters:
            raise DataError(
                f"{data.origin.path or 'The rows'} went through {format_list(filter_names)} separately from the "
                f"training data. Pass the raw rows, to which the fitted filters are applied. {_PREFILTERED_HINT}"
            )

    def _select_raw_input(self) -> _Input:
        raw_header = self._training.raw_header
        data = self._read_rows(raw_header)
        origin = data.origin
        if self._has_training_filters(data):
            return _Input(self._read_rows(self._training.header), requires_filters=False)
        if self._equals_training_rows(data):
            return _Input(data, requires_filters=False)
        if origin.source_rows is not None:  # the rows were filtered separately, by filters with other parameters
            data = _restore_source_rows(data, origin.source_rows)
        self._check_unfiltered(data)
        unknown_label_notes: list[str] = []
        match_columns(data, raw_header, self._list_blank_names(data, raw_header), unknown_label_notes)
        if unknown_label_notes:  # they may be the labels that a filter has created
            with suppress(DataError):
                return self._select_filtered_input(DataError())
        return _Input(data, requires_filters=True)

    def _select_filtered_input(self, raw_error: DataError) -> _Input:
        """Accept rows that cannot be raw, if their header proves that they have the training transformation."""
        unknown_label_notes: list[str] = []
        try:
            data = self._read_rows(self._training.header)
            self._match_filtered_rows(data, unknown_label_notes)
        except DataError:
            raise raw_error from None
        is_proven = not self._training.changes_values_only and not unknown_label_notes
        if is_proven or self._has_training_filters(data) or self._equals_training_rows(data):
            return _Input(data, requires_filters=False)
        if _PREFILTERED_HINT not in str(raw_error):
            raw_error.args = (f"{raw_error} The model filters raw rows itself. {_PREFILTERED_HINT}",)
        raise raw_error

    def _select_unfiltered_input(self) -> _Input:
        """The training data has no fitted filter, so a filter that has rescaled these rows alone is undone."""
        header = self._training.header
        data = self._read_rows(header)
        added_names = _list_value_filters(data).keys() - filter_effects.count_value_filters(header.relation).keys()
        rescaling_names = sorted(name for name in added_names if not filter_effects.is_imputation(name))
        if not rescaling_names or data.origin.is_prefiltered:
            return _Input(data, requires_filters=False)
        source_rows = data.origin.source_rows
        # A frame's default relation does not prove that the training rows were raw.
        if source_rows is not None and source_rows.relation == header.relation != DEFAULT_RELATION:
            return _Input(_restore_source_rows(data, source_rows), requires_filters=False)
        raise DataError(
            f"{data.origin.path or 'The rows'} went through {format_list(rescaling_names)}, and the training data has "
            f"no record of that filter. Pass the raw rows. {_PREFILTERED_HINT}"
        )

    def _select_input(self, prefiltered: bool) -> _Input:
        if prefiltered:
            data = self._read_rows(self._training.header)
            return _Input(data.replace_origin(replace(data.origin, is_prefiltered=True)), requires_filters=False)
        if not self._training.fitted_filters:
            return self._select_unfiltered_input()
        try:
            return self._select_raw_input()
        except DataError as error:
            return self._select_filtered_input(error)

    def _check_unrecorded_filters(self, rows: DatasetState) -> None:
        """The relation of the training data may name filters that were fitted elsewhere, such as in the Explorer."""
        header = self._training.raw_header
        features = [attribute for attribute in header.attributes if attribute != header.target]
        has_numeric_features = any(attribute.kind == "numeric" for attribute in features)
        required_names = [
            name
            for name in filter_effects.count_value_filters(header.relation)
            if (_has_missing_features(rows) if filter_effects.is_imputation(name) else has_numeric_features)
        ]
        data = self._input.data
        if not required_names or data.origin.is_prefiltered:
            return
        refitted_names = {fitted.class_name.rpartition(".")[2] for fitted in data.origin.fitted_filters}
        if self._training.fitted_filters:
            refitted_names.clear()  # they are the model's own
        applied_names = _list_value_filters(data).keys() - refitted_names
        if absent_names := [name for name in required_names if name not in applied_names]:
            raise DataError(
                f"The training data was filtered with {format_list(absent_names)} before it was loaded, so the model "
                f"does not have the fitted filter, and {data.origin.path or 'the rows'} did not go through it. Train "
                f"on the raw data, or pass it to load_model as training_data=. {_PREFILTERED_HINT}"
            )

    def _transform(self, blank_names: set[str], notes: list[str]) -> DatasetState:
        training = self._training
        raw_rows = match_columns(self._input.data, training.raw_header, blank_names, notes)
        self._check_unrecorded_filters(raw_rows)
        attributes = tuple(item for item in training.header.attributes if item.name not in training.id_names)
        output_header = Header(training.header.relation, attributes, None)
        return threads.run_in_worker(lambda: transform_rows(training.fitted_filters, raw_rows, output_header, notes))

    def align_features(self) -> DatasetState:
        """Return the rows with the training header. Every target is missing, and no filter has received it."""
        data = self._input.data
        if self._input.requires_filters:
            filtered_data = self._transform(self._list_blank_names(data, self._training.raw_header), self.notes)
            return self._match_filtered_rows(filtered_data, self.notes)
        rows = self._match_filtered_rows(data, self.notes)
        self._check_unrecorded_filters(rows)
        return rows

    def align_target(self, target: Attribute) -> tuple[Attribute, FloatArray]:
        """Return `target` with any new labels appended, and the actual target of each row."""
        data, raw_header = self._input.data, self._training.raw_header
        raw_target = raw_header.target
        has_same_labels = raw_target and raw_target.name == target.name and set(raw_target.values) == set(target.values)
        if self._input.requires_filters and not (target.kind == "nominal" and has_same_labels):
            data = self._transform(self._list_blank_names(data, raw_header) - _get_target_names(raw_header), [])
        return match_target(data, target, self.notes)


def _add_training_options(source: DataSource, options: CsvOptions, training_options: CsvOptions) -> CsvOptions:
    """Fill in the options with which the training data was read, as far as they apply to `source`."""
    applicable_names = list_applicable_options(source, options.encoding or training_options.encoding)
    default_options = {name: value for name, value in vars(training_options).items() if name in applicable_names}
    specified_options = {name: value for name, value in vars(options).items() if value is not None}
    return CsvOptions(**(default_options | specified_options))


def _create_aligner(
    source: DataSource, training: TrainingHeader, options: CsvOptions, prefiltered: bool
) -> _RowAligner:
    if isinstance(source, Dataset):
        options.check_unused("a Dataset")
    options = _add_training_options(source, options, CsvOptions(na_values=training.na_values))
    return _RowAligner(source, training, options, prefiltered)


def align_rows(
    source: DataSource, training: TrainingHeader, options: CsvOptions, prefiltered: bool = False
) -> tuple[DatasetState, list[str]]:
    """Return rows to predict, in which the target is optional, and notes for the user."""
    aligner = _create_aligner(source, training, options, prefiltered)
    return aligner.align_features(), list(dict.fromkeys(aligner.notes))


def align_labelled_rows(
    source: DataSource, training: TrainingHeader, options: CsvOptions, prefiltered: bool = False
) -> TestSet:
    """Return rows to score, of which at least one has a target."""
    assert training.header.target is not None
    aligner = _create_aligner(source, training, options, prefiltered)
    rows = aligner.align_features()
    target, target_values = aligner.align_target(training.header.target)
    if np.isnan(target_values).all():
        raise MissingTargetError("No test row has a target, so none can be scored. To label rows, use predict.")
    return TestSet(rows, target, target_values, tuple(dict.fromkeys(aligner.notes)))


def select_test_options(source: DataSource, training_data: DatasetState) -> CsvOptions:
    """A test file is read with the `header`, `encoding` and `na_values` of the training data."""
    training_options = replace(training_data.origin.csv_options, sep=None, decimal=None, sheet=None, reader=None)
    return _add_training_options(source, CsvOptions(), training_options)


def align_test_set(source: DataSource, training_data: DatasetState, prefiltered: bool = False) -> TestSet:
    """Return rows to score."""
    options = select_test_options(source, training_data)
    return align_labelled_rows(source, TrainingHeader.from_data(training_data), options, prefiltered)
