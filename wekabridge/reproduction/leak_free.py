"""The result that saved output would have had without its data leakage."""

from collections.abc import Sequence
from dataclasses import replace

from wekabridge.data.leakage import list_split_leaks
from wekabridge.data.state import DatasetState
from wekabridge.errors import InputError
from wekabridge.evaluation.runner import run_task
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.evaluation.task import create_task
from wekabridge.learners.conversion import convert_to_learner
from wekabridge.metrics.registry import MetricKey


def _find_last_clean_stage(stages: Sequence[DatasetState], target_name: str) -> DatasetState | None:
    for stage in reversed(stages):
        if target_name in stage.names:
            data = stage.replace_target(stage.names.index(target_name))
            if not list_split_leaks(data):
                return data
    return None


def run_without_leakage(scores: ScoredFolds, stages: Sequence[DatasetState]) -> tuple[ScoredFolds | None, str]:
    """Move the first leaking filter, and those after it, into the folds. Return the result if it runs, and a note.

    `stages` is the data before the filters and after each one.
    """
    data = _find_last_clean_stage(stages, scores.task.target.name)
    if data is None:
        return None, "For the leak-free value, pass the data as it was before these filters."
    commands = [step.command for step in scores.task.data.origin.filter_steps[len(data.origin.filter_steps) :]]
    try:
        learner = convert_to_learner(scores.learner, commands)
        [leak_free_scores] = run_task(
            replace(create_task(data, scores.task.splitter), costs=scores.task.costs), [learner], progress=False
        )
    except InputError as error:
        return None, f"There is no leak-free value, because the filters cannot run inside the folds: {error}"
    key = MetricKey(scores.primary_metric)
    return leak_free_scores, (
        f"The leak-free {key.name} is {leak_free_scores.get_pooled_value(key):.4f}, instead of "
        f"{scores.get_pooled_value(key):.4f}. It has the filters fitted to each fold's training rows, as with filters=."
    )
