"""Decision thresholds, from stored predictions."""

from dataclasses import replace
from numbers import Real

import numpy as np

from wekabridge.errors import InputError
from wekabridge.evaluation.cross_check import compare_values
from wekabridge.evaluation.options import find_class_index
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.java import threads
from wekabridge.metrics.curves import count_rows_from
from wekabridge.schema import BoolArray, FloatArray, concatenate_predictions, select_rankings
from wekabridge.weka import evaluation as weka_evaluation

_COLUMN_NAMES = {
    "threshold": "Threshold",
    "tp": "True Positives",
    "fp": "False Positives",
    "tn": "True Negatives",
    "fn": "False Negatives",
    "precision": "Precision",
    "recall": "Recall",
    "fp_rate": "False Positive Rate",
}


def select_class_scores(scores: ScoredFolds, class_index: int) -> tuple[BoolArray, FloatArray, FloatArray]:
    """Return for each row that has a target: whether it is in the class, its score for the class, and its weight."""
    folds = [
        replace(fold, distributions=fold.distributions[:, [class_index]])
        for fold in select_rankings(scores.predictions)
    ]
    pooled = concatenate_predictions(folds)
    has_target = ~np.isnan(pooled.actual)
    return pooled.actual[has_target] == class_index, pooled.distributions[has_target, 0], pooled.weights[has_target]


def compute_threshold_curve(scores: ScoredFolds, positive: object) -> dict[str, FloatArray]:
    """Return Weka's curve for the pooled predictions, by ascending threshold. Its counts are cross-checked."""
    is_positive, class_scores, weights = select_class_scores(scores, find_class_index(positive, scores.labels))
    columns = threads.run_in_worker(lambda: weka_evaluation.compute_threshold_curve(is_positive, class_scores, weights))
    curve = {name: columns[weka_name] for name, weka_name in _COLUMN_NAMES.items()}
    thresholds = curve["threshold"].tolist()
    for name, is_counted in (("tp", is_positive), ("fp", ~is_positive)):
        expected_counts = count_rows_from(class_scores[is_counted].tolist(), weights[is_counted].tolist(), thresholds)
        actual, expected = (np.divide(counts, weights.sum()).tolist() for counts in (curve[name], expected_counts))
        scores.add_to_check(compare_values(scores.learner.name, f"the curve's share of {name}", actual, expected))
    return curve


def check_two_classes(scores: ScoredFolds) -> None:
    """Raise InputError unless the target has two classes."""
    if len(scores.labels) != 2:
        raise InputError(f"A threshold requires two classes, and {scores.task.target.name!r} has {len(scores.labels)}.")


def apply_threshold(scores: ScoredFolds, threshold: float, positive: object) -> ScoredFolds:
    """Score the same probabilities with another decision rule. An unclassified row remains so."""
    class_index = find_class_index(positive, scores.labels)
    check_two_classes(scores)
    if not isinstance(threshold, Real) or not 0 <= float(threshold) <= 1.001:  # the curve's last one is above 1
        raise InputError(f"threshold must be a probability from 0 to 1; got threshold={threshold!r}.")
    folds = []
    for fold, ranked in zip(scores.folds, select_rankings(scores.predictions), strict=True):
        predicted = np.where(ranked.distributions[:, class_index] >= threshold, class_index, 1 - class_index)
        predictions = replace(fold.predictions, predicted=np.where(np.isnan(ranked.predicted), np.nan, predicted))
        folds.append(replace(fold, predictions=predictions))
    return ScoredFolds(replace(scores.task, threshold=(class_index, float(threshold))), scores.learner, folds)
