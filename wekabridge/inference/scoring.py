"""The evaluation of a trained model, through the same loop as a learner's."""

from dataclasses import dataclass

import numpy as np

from wekabridge.data.alignment import align_labelled_rows
from wekabridge.data.costs import CostSource
from wekabridge.data.loading import DataSource
from wekabridge.data.state import DatasetState
from wekabridge.evaluation.runner import run_task
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.evaluation.task import Task
from wekabridge.io.csv_options import CsvOptions
from wekabridge.models.state import ModelState
from wekabridge.schema import ModelOutput, RowIndices, Table
from wekabridge.splits.ordered import SuppliedTestSet
from wekabridge.weka.class_lookup import get_short_name


@dataclass(frozen=True)
class _TrainedLearner:
    """A Learner that ignores its training rows, and is its own FittedModel."""

    model: ModelState
    train_row_count: int = 0

    @property
    def name(self) -> str:
        return get_short_name(self.command.partition(" ")[0])

    @property
    def command(self) -> str:
        return self.model.command

    def compute_identity(self) -> str:
        raise NotImplementedError("A trained model's predictions are not stored.")

    def fit(self, data: DatasetState, row_indices: RowIndices) -> "_TrainedLearner":
        return self

    def predict(self, data: DatasetState, row_indices: RowIndices) -> ModelOutput:
        return self.model.predict_aligned_rows(data)  # the only fold tests every row


def score_model(
    model: ModelState,
    source: DataSource,
    options: CsvOptions,
    prefiltered: bool = False,
    costs: "CostSource | None" = None,
) -> ScoredFolds:
    """Predict and score the rows of `source`."""
    model = model.adopt_header(source, options)
    header = model.training.header
    test_set = align_labelled_rows(source, model.training, options, prefiltered)
    empty_table = Table(test_set.rows.relation, header.attributes, np.empty((0, len(header.attributes))), np.empty(0))
    task = Task(DatasetState(empty_table, header.target_index), SuppliedTestSet(len(test_set.rows)), test_set)
    [scores] = run_task(task.add_costs(costs), [_TrainedLearner(model)], progress=False)
    return scores
