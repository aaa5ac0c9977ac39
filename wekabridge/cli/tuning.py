"""The --tune option: nested cross-validation with a grid search in each fold."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from wekabridge.evaluation.scoring import ScoredFolds
    from wekabridge.learners.base import Learner

tune_option = click.option(
    "--tune",
    multiple=True,
    metavar="NAME=VALUES",
    help="Select among these values in each fold, by an inner cross-validation, as in C=0.1,0.25.",
)


def _parse_value(text: str) -> str | bool:
    return {"true": True, "false": False}.get(text.lower(), text)


def _parse_grid(assignments: Sequence[str]) -> dict[str, list[str | bool]]:
    grid = {}
    for assignment in assignments:
        name, _, values = assignment.partition("=")
        name = name.strip().lstrip("-")
        if not name or not values.strip() or name in grid:
            raise click.UsageError(f"--tune takes each name once, with values, as in C=0.1,0.25; got {assignment!r}.")
        grid[name] = [_parse_value(value.strip()) for value in values.split(",")]
    return grid


def create_tuned_learners(
    classifiers: Sequence[str], assignments: Sequence[str], filters: Sequence[str], is_nominal: bool
) -> list["Learner"]:
    """Return a grid search for each classifier."""
    from wekabridge.estimators.tuning import create_grid_search
    from wekabridge.learners.sklearn_learner import SklearnLearner

    grid = _parse_grid(assignments)
    searches = {command: create_grid_search(command, grid, filters, is_nominal) for command in classifiers}
    return [SklearnLearner(search, f"{command}, tuned") for command, search in searches.items()]


def describe_best_parameters(scores: "ScoredFolds") -> str:
    """Return how many folds selected each combination of values."""
    counts: Counter[str] = Counter()
    for fold in scores.folds:
        parameters = vars(fold.model)["best_params_"]
        counts[", ".join(f"{name} {value}" for name, value in parameters.items())] += 1
    choices = "; ".join(f"{text} in {count}" for text, count in counts.most_common())
    return f"{scores.learner.name}: of {len(scores.folds)} folds, the search selected {choices}."
