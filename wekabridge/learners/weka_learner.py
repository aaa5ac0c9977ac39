"""A Weka classifier as a Learner."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wekabridge import files
from wekabridge.data import identifiers
from wekabridge.data.state import DatasetState
from wekabridge.errors import LearnerError
from wekabridge.schema import FloatArray, ModelOutput, RowIndices, find_most_probable
from wekabridge.weka import classifiers, instances, introspection
from wekabridge.weka.class_lookup import CLASSIFIERS
from wekabridge.weka.external_classes import hash_code
from wekabridge.weka.handles import ClassifierHandle, ClassifierListHandle
from wekabridge.weka.options import list_option_files
from wekabridge.weka.schemes import Scheme, guard_model_files, parse_scheme

_PACKAGE_PREFIX = re.compile(r"\bweka(?:\.[a-z]\w*)+\.")
_WORD_VECTOR_FILTER = "weka.filters.unsupervised.attribute.StringToWordVector"


def create_model_output(distributions: FloatArray, has_nominal_target: bool) -> ModelOutput:
    """Derive the predictions from a Weka classifier's distributions."""
    predicted = find_most_probable(distributions) if has_nominal_target else distributions[:, 0]
    return ModelOutput(predicted, distributions)


def compute_scheme_identity(scheme: Scheme) -> str:
    """Return the command line, with the digests of the files that it names and of any packages that it uses."""
    file_digests = [hashlib.sha256(files.read_bytes(path)).hexdigest() for path in list_option_files(scheme.command)]
    return " ".join([scheme.command, *file_digests, *map(hash_code, scheme.external_locations)])


def _format_training_hint(scheme: Scheme, data: DatasetState, error: LearnerError) -> str:
    """Return a hint for a training error, from the classifier's Capabilities; "" if they do not explain it."""
    target = data.target
    if classifiers.is_missing_target_error(error):
        return " A filter has removed the target. Check its range of columns."
    if not introspection.supports_attribute(scheme, data.instances, data.require_target_index()):
        if target.kind == "numeric":
            return (
                f" If the numbers in {target.name!r} are classes, load the data with nominal={target.name!r}; "
                "otherwise use a regression learner, such as M5P."
            )
        return (
            f" The target is {target.name!r}, with {len(data.labels)} labels. Select another with target=, list it in "
            "numeric= if it is a quantity, or use another learner."
        )
    text_indices = [index for index, attribute in enumerate(data.attributes) if attribute.kind == "string"]
    if text_indices and not introspection.supports_attribute(scheme, data.instances, text_indices[0]):
        return (
            f" Column {data.names[text_indices[0]]!r} is text. Use wb.text.naive_bayes(), or this command line: "
            f"{classifiers.format_filtered_command(_WORD_VECTOR_FILTER, scheme)}"
        )
    if not text_indices and introspection.uses_class(scheme.command, _WORD_VECTOR_FILTER):
        return " The data has no text column. Select the documents' column with text=."
    return ""


@dataclass(frozen=True)
class FittedClassifier:
    """A trained Weka classifier."""

    classifier: ClassifierHandle
    train_row_count: int
    command: str
    id_positions: dict[int, str]  # where its header has blank columns instead of the ID columns

    def predict(self, data: DatasetState, row_indices: RowIndices) -> ModelOutput:
        classifier_list = classifiers.create_classifier_list(self.classifier)
        batch = FittedBatch(classifier_list, [self.train_row_count], self.command, self.id_positions)
        return batch.predict(data, [row_indices])


@dataclass(frozen=True)
class FittedBatch:
    """Weka classifiers with the same settings, each trained on its own rows."""

    classifier_list: ClassifierListHandle
    train_row_counts: list[int]
    command: str
    id_positions: dict[int, str]

    def get_model(self, index: int) -> FittedClassifier:
        classifier = classifiers.get_classifier(self.classifier_list, index)
        return FittedClassifier(classifier, self.train_row_counts[index], self.command, self.id_positions)

    def predict(self, data: DatasetState, index_arrays: Sequence[RowIndices]) -> ModelOutput:
        """Predict an array of rows with each classifier, and concatenate the outputs."""
        all_rows = identifiers.insert_blank_columns(data, self.id_positions).instances
        rows = instances.select_rows(all_rows, np.concatenate(index_arrays))
        with guard_model_files(self.command):
            distributions = classifiers.predict_distributions(self.classifier_list, rows, list(map(len, index_arrays)))
        return create_model_output(distributions, data.has_nominal_target)


@dataclass(frozen=True)
class WekaLearner:
    """A configured Weka classifier."""

    scheme: Scheme
    name: str

    @classmethod
    def from_command(cls, command: str) -> "WekaLearner":
        """Parse a command line. The name shows the options as they are written there."""
        scheme = parse_scheme(command.strip(), CLASSIFIERS)
        written_options = command.split(maxsplit=1)[1:]
        return cls(scheme, _PACKAGE_PREFIX.sub("", " ".join([scheme.short_name, *written_options]).strip()))

    @property
    def command(self) -> str:
        return self.scheme.command

    def compute_identity(self) -> str:
        return compute_scheme_identity(self.scheme)

    def list_schemes(self) -> list[Scheme]:
        return [self.scheme]

    def fit(self, data: DatasetState, row_indices: RowIndices) -> FittedClassifier:
        return self.fit_batch(data, [row_indices]).get_model(0)

    def fit_batch(self, data: DatasetState, index_arrays: Sequence[RowIndices]) -> FittedBatch:
        """Train a classifier on each array of rows. The number of calls to Java does not depend on their number."""
        counts_id_columns = data.origin.id_columns and introspection.uses_column_indices(self.command)
        id_positions = identifiers.get_id_positions(data) if counts_id_columns else {}
        try:
            all_rows = identifiers.insert_blank_columns(data, id_positions).instances
            training_sets = instances.select_subsets(all_rows, index_arrays)
            row_counts = instances.count_subset_rows(training_sets)
            classifier_list = classifiers.train_classifiers(self.scheme, training_sets)
            return FittedBatch(classifier_list, row_counts, self.command, id_positions)
        except LearnerError as error:
            error.args = (f"{error}{_format_training_hint(self.scheme, data, error)}",)
            raise
