"""A learner behind a filter that is fitted to the training rows only."""

from dataclasses import dataclass

from wekabridge.data.filtering import fit_filter, transform_rows
from wekabridge.data.origin import FittedFilter
from wekabridge.data.state import DatasetState
from wekabridge.errors import LearnerError
from wekabridge.learners.base import FittedModel, Learner, bind_labels, list_weka_schemes
from wekabridge.learners.weka_learner import WekaLearner, compute_scheme_identity
from wekabridge.schema import Header, ModelOutput, RowIndices, create_row_indices
from wekabridge.weka import classifiers, instances
from wekabridge.weka.schemes import Scheme


@dataclass(frozen=True)
class _FilteredModel:
    fitted_filters: tuple[FittedFilter, ...]
    output_header: Header
    model: FittedModel
    train_row_count: int

    @property
    def estimator(self) -> object:
        """The estimator behind the filters."""
        return getattr(self.model, "estimator", self.model)

    def predict(self, data: DatasetState, row_indices: RowIndices) -> ModelOutput:
        rows = instances.select_rows(data.instances, row_indices)
        instances.clear_targets(rows)
        filtered_data = transform_rows(
            self.fitted_filters, DatasetState(rows, data.target_index), self.output_header, []
        )
        return self.model.predict(filtered_data, create_row_indices(len(filtered_data)))


@dataclass(frozen=True)
class _FilteredLearner:
    filter_scheme: Scheme
    learner: Learner
    name: str

    @property
    def command(self) -> str:
        return f"{self.learner.command} after {self.filter_scheme.command}"

    def compute_identity(self) -> str:
        return f"{self.learner.compute_identity()} after {compute_scheme_identity(self.filter_scheme)}"

    def list_schemes(self) -> list[Scheme]:
        return [self.filter_scheme, *list_weka_schemes(self.learner)]

    def bind_labels(self, labels: list[str]) -> Learner:
        return add_filter(bind_labels(self.learner, labels), self.filter_scheme)

    def fit(self, data: DatasetState, row_indices: RowIndices) -> FittedModel:
        fitted_filters, filtered_data = fit_filter(self.filter_scheme, data, row_indices)
        if filtered_data.target != data.target:
            raise LearnerError(f"the filter {self.filter_scheme.short_name} changes the target; use apply_filter")
        model = self.learner.fit(filtered_data, create_row_indices(len(filtered_data)))
        return _FilteredModel(fitted_filters, filtered_data.header, model, len(row_indices))


def add_filter(learner: Learner, filter_scheme: Scheme) -> Learner:
    """Put a filter in front of `learner`."""
    name = f"{learner.name} after {filter_scheme.short_name}"
    if not isinstance(learner, WekaLearner):
        return _FilteredLearner(filter_scheme, learner, name)
    # Weka's own FilteredClassifier gives the GUI's results, and a model file that the GUI opens.
    return WekaLearner(classifiers.add_filter(filter_scheme, learner.scheme), name)
