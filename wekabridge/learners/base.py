"""The interface between the evaluation loop and a learning algorithm."""

from typing import Protocol, runtime_checkable

from wekabridge.data.state import DatasetState
from wekabridge.schema import ModelOutput, RowIndices
from wekabridge.weka.schemes import Scheme


class FittedModel(Protocol):
    """The result of `Learner.fit`."""

    @property
    def train_row_count(self) -> int:
        """The number of rows that the algorithm received."""

    def predict(self, data: DatasetState, row_indices: RowIndices) -> ModelOutput:
        """Predict these rows of `data`, which has the training header."""


@runtime_checkable
class Learner(Protocol):
    """An immutable, picklable learning algorithm with its hyperparameters."""

    @property
    def name(self) -> str:
        """A short name for tables."""

    @property
    def command(self) -> str:
        """The complete settings, for reports."""

    def compute_identity(self) -> str:
        """Return a text that changes whenever the predictions could. It is part of the experiment store's keys."""

    def fit(self, data: DatasetState, row_indices: RowIndices) -> FittedModel:
        """Train a new model on these rows, in this order."""


def list_weka_schemes(learner: Learner) -> list[Scheme]:
    """Return the Weka classifiers and filters that `learner` runs. Only a learner that has any defines the method."""
    list_schemes = getattr(learner, "list_schemes", list)
    return list(list_schemes())


def bind_labels(learner: Learner, labels: list[str]) -> Learner:
    """Return the learner for data with these classes. Only one whose options name classes defines the method."""
    bound_learner: Learner = learner.bind_labels(labels) if hasattr(learner, "bind_labels") else learner
    return bound_learner
