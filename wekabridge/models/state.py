"""The content of a Model, as the other packages use it."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from wekabridge.data.alignment import align_labelled_rows, align_rows
from wekabridge.data.identifiers import insert_blank_columns
from wekabridge.data.loading import DataSource
from wekabridge.data.origin import Origin
from wekabridge.data.state import DatasetState
from wekabridge.data.training_header import TrainingHeader
from wekabridge.errors import DataError, LearnerError, WekaBridgeError, add_error_context
from wekabridge.io.csv_options import CsvOptions
from wekabridge.java import runtime, threads
from wekabridge.java.exceptions import translate_exceptions
from wekabridge.learners.weka_learner import FittedClassifier, WekaLearner, create_model_output
from wekabridge.models import storage
from wekabridge.models.headers import (
    MISSING_HEADER_MESSAGE,
    create_model_header,
    create_training_header,
    read_declared_rows,
)
from wekabridge.models.predictions import RowPredictions, create_predictions
from wekabridge.models.row_pipeline import RowPipeline, supports_pipeline
from wekabridge.schema import (
    Attribute,
    FloatArray,
    ModelOutput,
    create_row_indices,
)
from wekabridge.weka import allow_list, classifiers, introspection, neighbors, schemes
from wekabridge.weka.handles import ClassifierHandle, DistanceHandle
from wekabridge.weka.model_files import ClassifierFile
from wekabridge.weka.options import list_option_files
from wekabridge.weka.structure.reader import Structure, read_structure

Output = TypeVar("Output")

_DEFAULT_OPTIONS = CsvOptions()
_EMPTY_ORIGIN = Origin()


class ModelState:
    """A trained Weka classifier with its training header, if that is known. Threads may share it."""

    def __init__(self, classifier: ClassifierHandle, training: TrainingHeader | None, is_trusted: bool) -> None:
        self._classifier = classifier
        self._is_trusted = is_trusted
        self._lock = threading.Lock()
        with nullcontext() if is_trusted else allow_list.restrict_deserialization():
            full_command = schemes.try_read_command(classifier)
        self.command = full_command or schemes.get_class_name(classifier)
        self._is_stateful = full_command is None or introspection.is_stateful(full_command)
        self.optional_training = training
        self.input_paths: tuple[str, ...] = ()  # the files that `Model.save` must not overwrite

    def __reduce__(self) -> tuple[object, ...]:
        content = self._call_with_classifier(classifiers.serialize_classifier)
        return _unpickle_model, (content, self.optional_training, self._is_trusted)

    @property
    def training(self) -> TrainingHeader:
        if self.optional_training is None:
            raise DataError(MISSING_HEADER_MESSAGE)
        return self.optional_training

    @property
    def target(self) -> Attribute:
        assert self.training.header.target is not None
        return self.training.header.target

    def replace_training(self, training: TrainingHeader) -> "ModelState":
        """Return the same classifier with another training header."""
        model = object.__new__(ModelState)
        vars(model).update(vars(self), optional_training=training)  # shares the lock
        for name in ("structure", "_pipeline"):
            vars(model).pop(name, None)
        return model

    def add_training_data(self, source: DataSource) -> "ModelState":
        """Take a missing header from the raw training data, or refit to it the filters that the header names."""
        saved_header = self.optional_training.header if self.optional_training else None
        return self.replace_training(create_training_header(source, saved_header))

    def adopt_header(self, source: DataSource, options: CsvOptions) -> "ModelState":
        """Return this model, or for one without a header, the model with that of an ARFF source, as Weka's -l does."""
        if self.optional_training is not None:
            return self
        data = read_declared_rows(source, options)
        if data is None:
            return self
        return self.replace_training(TrainingHeader(replace(create_model_header(data), relation="")))

    def _guard_model_files(self) -> AbstractContextManager[None]:
        """A model from a file can contain a scheme that reads another file, whatever its command line shows."""
        return schemes.guard_model_files(self.command) if self._is_trusted else allow_list.restrict_deserialization()

    def _call_with_classifier(self, function: Callable[[ClassifierHandle], Output]) -> Output:
        def call_with_lock() -> Output:
            with self._lock, self._guard_model_files():
                return function(self._classifier)

        try:
            return threads.run_in_worker(call_with_lock)
        except WekaBridgeError as error:
            if self._is_trusted or error.java_class_name != "java.lang.NullPointerException":
                raise
            raise DataError(
                "The model file lacks a value that Weka 3.9 requires. It is from an older version, such as Weka 3.6, "
                "or its classifier was never trained. Train it again."
            ) from error

    def serialize(self) -> bytes:
        """Return the content of a .model file."""
        return self._call_with_classifier(
            lambda classifier: storage.serialize_model(classifier, self.optional_training)
        )

    def format_text(self) -> str:
        """Return Weka's text representation."""
        return self._call_with_classifier(classifiers.format_classifier)

    @cached_property
    def structure(self) -> Structure:
        """The classifier as plain values. Its input has the training header."""
        header = self.training.header
        return self._call_with_classifier(lambda classifier: read_structure(classifier, header))

    def update(self, source: DataSource) -> list[str]:
        """Train an updateable classifier on further rows, in place. Return notes for the user."""
        test_set = align_labelled_rows(source, self.training, CsvOptions())
        if test_set.target != self.target:
            raise DataError("The rows have a class that the model does not have. List every class in classes=.")
        rows = test_set.restore_targets()
        self._call_with_classifier(lambda classifier: classifiers.update_classifier(classifier, rows.instances))
        vars(self).pop("structure", None)
        return list(test_set.notes)

    @cached_property
    def _distance(self) -> DistanceHandle | None:
        has_only_range_state = introspection.has_only_range_state(self.command)
        return self._call_with_classifier(neighbors.find_distance) if has_only_range_state else None

    @property
    def _requires_clone(self) -> bool:
        """Whether only a deep copy can keep a prediction from affecting later calls."""
        return self._is_stateful and self._distance is None

    def _preserve_state(self) -> AbstractContextManager[None]:
        return nullcontext() if self._distance is None else neighbors.preserve_ranges(self._distance)

    def predict_aligned_rows(self, rows: DatasetState) -> ModelOutput:
        """Predict rows that have the training header, and whose targets are missing."""
        requires_clone = self._requires_clone

        def predict_distributions(classifier: ClassifierHandle) -> FloatArray:
            if requires_clone:
                classifier = classifiers.clone_classifier(classifier)
            classifier_list = classifiers.create_classifier_list(classifier)
            with self._preserve_state():
                return classifiers.predict_distributions(classifier_list, rows.instances, [len(rows)])

        return create_model_output(self._call_with_classifier(predict_distributions), self.target.kind == "nominal")

    def predict(self, source: DataSource, options: CsvOptions, prefiltered: bool = False) -> RowPredictions:
        """Align the rows of `source` with the training header, and predict them."""
        model = self.adopt_header(source, options)
        rows, notes = align_rows(source, model.training, options, prefiltered)
        return create_predictions(model.predict_aligned_rows(rows), model.target, rows.origin, notes)

    @cached_property
    def _pipeline(self) -> RowPipeline | None:
        def create_pipeline() -> RowPipeline | None:
            with allow_list.restrict_deserialization() if self.training.fitted_filters else nullcontext():
                return RowPipeline(self.training) if supports_pipeline(self.training) else None

        return None if self._requires_clone else threads.run_in_worker(create_pipeline)

    def _predict_features(self, pipeline: RowPipeline, features: FloatArray) -> ModelOutput | None:
        """Predict on the calling thread. Return None after an error, which a worker's larger stack may avoid."""
        try:
            with self._lock, translate_exceptions(LearnerError), self._guard_model_files(), self._preserve_state():
                distributions = classifiers.predict_few_rows(self._classifier, pipeline.create_rows(features))
        except WekaBridgeError:
            return None
        runtime.flush_console()
        is_complete = distributions.shape == (len(features), max(1, len(self.target.values)))
        return create_model_output(distributions, self.target.kind == "nominal") if is_complete else None

    def predict_values(self, source: DataSource, options: CsvOptions) -> RowPredictions:
        """Like `predict`, but the origin may lack the ID columns and the row labels. That is faster for a few rows."""
        training = self.optional_training
        if training is None or training.na_values or options != _DEFAULT_OPTIONS:
            return self.predict(source, options)
        features = training.small_input_encoder.encode(source)
        if features is None or training.matches_training_rows(features) or self._pipeline is None:
            return self.predict(source, options)
        output = self._predict_features(self._pipeline, features)
        return create_predictions(output, self.target, _EMPTY_ORIGIN, []) if output else self.predict(source, options)


def _unpickle_model(content: bytes, training: TrainingHeader | None, is_trusted: bool) -> ModelState:
    return threads.run_in_worker(lambda: ModelState(classifiers.deserialize_classifier(content), training, is_trusted))


def restore_model(model_file: ClassifierFile) -> ModelState:
    """Create the model of an untrusted .model file."""
    classifier, training = storage.restore_model(*model_file)
    return ModelState(classifier, training, is_trusted=False)


def create_model(fitted: FittedClassifier, data: DatasetState, is_shared: bool = False) -> ModelState:
    """Return the model of a classifier that was trained on rows of `data`. `is_shared`: `fitted` will still predict."""
    must_copy = is_shared and introspection.is_stateful(fitted.command)
    classifier = classifiers.clone_classifier(fitted.classifier) if must_copy else fitted.classifier
    header = create_model_header(insert_blank_columns(data, fitted.id_positions))
    model = ModelState(classifier, replace(TrainingHeader.from_data(data), header=header), is_trusted=True)
    model.input_paths = tuple(filter(None, [data.origin.absolute_path, *list_option_files(fitted.command)]))
    return model


def train_model(learner: WekaLearner, data: DatasetState, row_count: int | None = None) -> ModelState:
    """Train on the first `row_count` rows or on all, in their original order."""
    row_indices = create_row_indices(len(data) if row_count is None else row_count)
    with add_error_context(LearnerError, f"{learner.name} cannot be trained: "):
        return threads.run_in_worker(lambda: create_model(learner.fit(data, row_indices), data))
