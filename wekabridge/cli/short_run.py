"""An estimate, made before Java starts, of whether a command is too short to gain from the optimizing compiler."""

import os
from collections.abc import Sequence

from wekabridge.cli.split_options import SplitOptions
from wekabridge.learners.speed import is_fast_classifier

_FAST_TAB_SCHEMES = (
    "SimpleKMeans",
    "FarthestFirst",
    "InfoGainAttributeEval",
    "GainRatioAttributeEval",
    "CorrelationAttributeEval",
    "CfsSubsetEval",
)
_MAX_PREDICTION_BYTES = 200_000
_MAX_TRAINING_BYTES = 10_000_000  # about 1.5 seconds of J48


def _is_fast_learner(command: str) -> bool:
    class_name, _, _ = command.strip().partition(" ")
    return is_fast_classifier(command) or class_name.rpartition(".")[2] in _FAST_TAB_SCHEMES


def is_short_run(
    paths: Sequence[str],
    classifiers: Sequence[str],
    filters: Sequence[str],
    split_options: SplitOptions,
    default_repeats: int = 1,
) -> bool:
    """Return True only if the amount of training is known to be small."""
    if not classifiers or filters or split_options.split == "loo" or not all(map(_is_fast_learner, classifiers)):
        return False
    if not all(os.path.isfile(path) and not path.endswith(".gz") for path in paths):
        return False
    fold_count = (split_options.folds or 10) * (split_options.repeats or default_repeats)
    return sum(map(os.path.getsize, paths)) * fold_count * len(classifiers) <= _MAX_TRAINING_BYTES


def are_small_files(*paths: str) -> bool:
    """Return True only if a model and its rows are so small that even a lazy learner predicts them quickly."""
    return all(os.path.isfile(path) and os.path.getsize(path) <= _MAX_PREDICTION_BYTES for path in paths)
