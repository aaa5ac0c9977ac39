"""A trained clusterer with its header, and its .model file."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from wekabridge.data import alignment
from wekabridge.data.loading import DataSource
from wekabridge.data.state import DatasetState
from wekabridge.data.training_header import TrainingHeader
from wekabridge.errors import DataError
from wekabridge.io.csv_options import CsvOptions
from wekabridge.java import threads
from wekabridge.models.headers import (
    MISSING_HEADER_MESSAGE,
    create_model_header,
    create_training_header,
    iter_loaded_datasets,
    read_declared_rows,
)
from wekabridge.models.metadata import decode_metadata, encode_metadata
from wekabridge.models.predictions import RowPredictions
from wekabridge.schema import FloatArray, Header, IndexArray
from wekabridge.weka import allow_list, clusterers, instances, model_files, model_layout, schemes
from wekabridge.weka.attributes import read_attributes
from wekabridge.weka.handles import ClustererHandle
from wekabridge.weka.model_files import ClustererFile

Output = TypeVar("Output")


def _create_unlabelled_header(data: DatasetState) -> Header:
    return replace(create_model_header(data), target_index=None)


@dataclass(frozen=True, eq=False)
class ClustererState:
    """A trained clusterer. Each call gets its own copy, because assigning a row changes some clusterers."""

    serialized_clusterer: bytes
    command: str
    cluster_count: int
    optional_training: TrainingHeader | None  # has the columns that are clustered
    full_header: Header | None  # also has the ignored columns
    is_trusted: bool = True
    input_paths: tuple[str, ...] = ()

    @property
    def training(self) -> TrainingHeader:
        if self.optional_training is None:
            raise DataError(MISSING_HEADER_MESSAGE)
        return self.optional_training

    def call_with_clusterer(self, function: Callable[[ClustererHandle], Output]) -> Output:
        """Call `function` on a worker thread, with a copy of the clusterer."""

        def call_with_copy() -> Output:
            with schemes.guard_model_files(self.command) if self.is_trusted else allow_list.restrict_deserialization():
                return function(clusterers.deserialize_clusterer(self.serialized_clusterer))

        return threads.run_in_worker(call_with_copy)

    def adopt_header(self, source: DataSource, options: CsvOptions) -> "ClustererState":
        """Return this model, or for one without a header, the model with that of an ARFF source."""
        data = None if self.optional_training else read_declared_rows(source, options)
        if data is None:
            return self
        header = replace(_create_unlabelled_header(data), relation="")
        return replace(self, optional_training=TrainingHeader(header), full_header=header)

    def add_training_data(self, source: DataSource) -> "ClustererState":
        """Take a missing header from the raw training data, or refit to it the filters that the header names."""
        if self.full_header is None:
            data = next(iter_loaded_datasets(source))
            header = _create_unlabelled_header(data)
            return replace(
                self, optional_training=replace(TrainingHeader.from_data(data), header=header), full_header=header
            )
        training = create_training_header(source, self.full_header)
        return replace(self, optional_training=replace(training, header=self.training.header))

    def align_rows(
        self, source: DataSource, options: CsvOptions, prefiltered: bool = False
    ) -> tuple[DatasetState, list[str]]:
        """Return the rows of `source` with the training header, and notes for the user."""
        return alignment.align_rows(source, self.adopt_header(source, options).training, options, prefiltered)

    def assign_rows(self, rows: DatasetState) -> IndexArray:
        """Return the cluster of each aligned row."""
        return self.call_with_clusterer(lambda model: clusterers.evaluate_clusterer(model, rows.instances)).assignments

    def predict_memberships(self, rows: DatasetState) -> FloatArray:
        """Return the probability of each cluster for each aligned row."""
        return self.call_with_clusterer(lambda model: clusterers.predict_memberships(model, rows.instances))

    def predict(self, source: DataSource, options: CsvOptions, prefiltered: bool = False) -> RowPredictions:
        """Align the rows of `source`, and return their clusters and memberships."""
        rows, notes = self.align_rows(source, options, prefiltered)
        cluster_names = tuple(map(str, range(self.cluster_count)))
        return RowPredictions(self.assign_rows(rows), self.predict_memberships(rows), cluster_names, rows.origin, notes)

    def serialize(self) -> bytes:
        """Return the content of a .model file."""

        def serialize_objects(clusterer: ClustererHandle) -> bytes:
            header = self.full_header
            if header is None:
                return model_files.serialize_clusterer_file(ClustererFile(clusterer, None, []))
            used_names = set(self.training.header.names)
            ignored_indices = [index for index, name in enumerate(header.names) if name not in used_names]
            java_header = instances.create_header(header.relation, header.attributes, None)
            java_header = model_layout.attach_metadata(java_header, 0, encode_metadata(self.training, False))
            return model_files.serialize_clusterer_file(ClustererFile(clusterer, java_header, ignored_indices))

        return self.call_with_clusterer(serialize_objects)


def restore_clusterer(model_file: ClustererFile) -> ClustererState:
    """Create the model of an untrusted .model file."""
    clusterer, java_header, ignored_indices = model_file
    training = full_header = None
    if java_header is not None:
        full_header = Header(instances.get_relation(java_header), read_attributes(java_header), None)
        attributes = tuple(item for index, item in enumerate(full_header.attributes) if index not in ignored_indices)
        metadata_text = model_layout.read_metadata(java_header, 0)
        training, _ = decode_metadata(replace(full_header, attributes=attributes), metadata_text)
    with allow_list.restrict_deserialization():
        command = schemes.try_read_command(clusterer) or schemes.get_class_name(clusterer)
        cluster_count = clusterers.count_clusters(clusterer)
    content = clusterers.serialize_clusterer(clusterer)
    return ClustererState(content, command, cluster_count, training, full_header, is_trusted=False)
