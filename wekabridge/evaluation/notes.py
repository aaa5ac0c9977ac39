"""Notes that qualify a result."""

import math
from collections.abc import Sequence

import numpy as np

from wekabridge.data.leakage import describe_class_balancing
from wekabridge.evaluation.jobs import format_fold_number
from wekabridge.evaluation.options import ScoringOptions
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.evaluation.task import Task
from wekabridge.learners.weka_learner import WekaLearner
from wekabridge.messages import format_list
from wekabridge.metrics.registry import METRICS, MetricGroup, MetricKey
from wekabridge.splits.ordered import TrainingSet, Tutorial
from wekabridge.weka.introspection import supports_weights

_CLINICAL_RATES = ("sensitivity", "specificity", "ppv", "npv")
_UNDEFINED_POLICY_DESCRIPTIONS = {
    "nan": "The mean is undefined too. Use the pooled value, undefined='skip' or undefined='zero'.",
    "skip": "Those folds are excluded from the mean.",
    "zero": "They count as 0 in the mean.",
}


def list_warnings(task: Task) -> list[str]:
    """Return the notes on conditions that the user may not have intended."""
    warnings = list(task.test_set.notes)
    if task.leaks:
        warnings.append(f"Data leakage: before the split, {'; '.join(task.leaks)}, so the score is optimistic.")
    return warnings if task.has_supplied_test_set else warnings + describe_class_balancing(task.data)


def _is_sorted_by_class(task: Task) -> bool:
    """Return whether the class changes between rows far less often than it would after shuffling."""
    class_indices = task.data.target_values[~np.isnan(task.data.target_values)]
    _, class_sizes = np.unique(class_indices, return_counts=True)
    change_count = np.count_nonzero(np.diff(class_indices))
    expected_change_count = len(class_indices) * (1 - ((class_sizes / len(class_indices)) ** 2).sum())
    is_fully_sorted = change_count == len(class_sizes) - 1
    max_change_count = expected_change_count / 2 if is_fully_sorted else expected_change_count / 5
    return bool(len(class_sizes) > 1 and change_count < max_change_count)


def list_task_notes(scores: ScoredFolds) -> list[str]:
    """Return the notes on the data and the split, which apply to every learner."""
    task = scores.task
    notes = [*task.data.origin.notes, *list_warnings(task)]
    if isinstance(task.splitter, Tutorial):
        notes.append(
            f"The tutorial's loop never tests {len(scores.list_untested_rows())} of the {len(task.data):,} rows; "
            "the contiguous split tests all."
        )
    if not task.has_training_rows:
        notes.append("As in Weka, a saved model has no RAE and RRSE, because they require its training rows.")
    if isinstance(task.splitter, TrainingSet):
        notes.append("The learner is tested on its training rows, so the score is optimistic.")
    if task.splitter.tests_consecutive_rows and scores.is_nominal and _is_sorted_by_class(task):
        notes.append(
            "The rows are sorted by class and this split does not shuffle, so each fold tests on classes that are "
            "underrepresented in its training rows, and the scores are low. The stratified split avoids that."
        )
    return notes


def describe_undefined_values(scores: ScoredFolds, keys: Sequence[MetricKey], undefined: str) -> list[str]:
    """Return a note that lists the folds in which each metric is undefined, if there are any."""
    has_repeats = scores.repeat_count > 1
    fold_names = [format_fold_number(fold.repeat, fold.number, has_repeats) for fold in scores.folds]
    metrics_by_folds: dict[str, list[str]] = {}
    for key in keys:
        if METRICS[key.name].requires_priors and not scores.task.has_training_rows:
            continue
        values = scores.get_fold_values(key)
        if names := [name for name, value in zip(fold_names, values, strict=True) if math.isnan(value)]:
            folds_text = f"{'folds' if len(names) > 1 else 'fold'} {format_list(names, 12)}"
            folds_text += f" (defined in {len(values) - len(names):,} of {len(values):,} folds)"
            metrics_by_folds.setdefault(folds_text, []).append(key.name)
    if not metrics_by_folds:
        return []
    locations = "; ".join(f"{', '.join(metrics)} in {folds_text}" for folds_text, metrics in metrics_by_folds.items())
    return [f"Undefined (0/0): {locations}. {_UNDEFINED_POLICY_DESCRIPTIONS[undefined]}"]


def describe_repeated_rows(scores: ScoredFolds) -> list[str]:
    """Return a note if the pooled counts include each row several times."""
    if scores.repeat_count == 1 or not scores.is_nominal:
        return []
    return [
        f"The pooled confusion matrix and class supports add up {scores.repeat_count} repeats: a row is counted once "
        "per repeat that tests it."
    ]


def describe_hard_outputs(scores: ScoredFolds, keys: Sequence[MetricKey] | None = None) -> list[str]:
    """Return a note if the areas under the curves are low for lack of probabilities, and `keys` has such an area."""
    has_area = keys is None or any(METRICS[key.name].group == MetricGroup.CURVES for key in keys)
    if not has_area or not scores.has_hard_outputs or scores.get_pooled_value(MetricKey("accuracy")) == 1:
        return []
    hint = " For probabilities, add -M to SMO's options." if ".SMO " in scores.learner.command else ""
    return [
        "The learner outputs hard labels instead of probabilities, so they cannot rank the rows, and its ROC and PRC "
        f"areas are low.{hint}"
    ]


def describe_averaged_rates(scores: ScoredFolds, keys: Sequence[MetricKey]) -> list[str]:
    """Return a note if a clinical rate of a two-class problem is an average, which is rarely what a paper means."""
    names = [key.name for key in keys if key.name in _CLINICAL_RATES and key.scope == "weighted"]
    if not names or len(scores.labels) != 2:
        return []
    return [
        f"Both classes are averaged in {', '.join(names)}. For the usual definition, select a class with positive=."
    ]


def _describe_threshold(scores: ScoredFolds) -> list[str]:
    if scores.task.threshold is None:
        return []
    class_index, threshold = scores.task.threshold
    return [f"{scores.labels[class_index]!r} is predicted wherever its probability is {threshold:g} or more."]


def _describe_unused_weights(scores: ScoredFolds) -> list[str]:
    weights, learner = scores.task.data.weights, scores.learner
    if not isinstance(learner, WekaLearner) or (weights == weights[0]).all() or supports_weights(learner.scheme):
        return []
    return [
        f"As in Weka, {learner.scheme.short_name} trains without the row weights; only the metrics use them. To train "
        "on a weighted sample, wrap it in WeightedInstancesHandlerWrapper."
    ]


def list_notes(scores: ScoredFolds, options: ScoringOptions) -> list[str]:
    """Return every note on the default metrics."""
    keys = scores.resolve_keys(None, options)
    undefined_notes = describe_undefined_values(scores, keys, options.undefined) + describe_averaged_rates(scores, keys)
    learner_notes = _describe_threshold(scores) + describe_hard_outputs(scores) + _describe_unused_weights(scores)
    return list_task_notes(scores) + describe_repeated_rows(scores) + learner_notes + undefined_notes


def merge_notes(all_scores: Sequence[ScoredFolds], options: ScoringOptions) -> list[str]:
    """Return the notes of several learners. A note that does not apply to all starts with the learner's name."""
    notes_by_learner = [list_notes(scores, options) for scores in all_scores]
    merged_notes = []
    for scores, notes in zip(all_scores, notes_by_learner, strict=True):
        for note in notes:
            is_shared = all(note in other_notes for other_notes in notes_by_learner)
            merged_notes.append(note if is_shared else f"{scores.learner.name}: {note}")
    return list(dict.fromkeys(merged_notes))
