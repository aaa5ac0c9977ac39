"""Descriptions of the conventions that make Weka and scikit-learn differ, for one result."""

import numpy as np

from wekabridge.evaluation import reference
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.messages import format_list, quote_value
from wekabridge.metrics import Scores
from wekabridge.schema import concatenate_predictions


def _format_classes(labels: list[str], class_indices: list[int]) -> str:
    return format_list(quote_value(labels[index]) for index in class_indices)


def _describe_undefined_classes(labels: list[str], observed_indices: list[int], class_scores: Scores) -> str:
    matrix = class_scores.confusion
    # With two classes, the binary metrics refer to a class even if it does not occur.
    relevant_indices = [index for index in range(len(labels)) if index in observed_indices or len(labels) == 2]
    indices_by_reason = {
        "never predicted": [index for index in relevant_indices if not matrix.predicted_weights[index]],
        "no actual rows": [index for index in relevant_indices if not matrix.actual_weights[index]],
        "every row": [
            index
            for index in observed_indices
            if matrix.scored_weight in (matrix.actual_weights[index], matrix.predicted_weights[index])
        ],
    }
    reasons = (
        f"{reason}: {_format_classes(labels, indices)}" for reason, indices in indices_by_reason.items() if indices
    )
    return "; ".join(reasons)


def describe_conventions(scores: ScoredFolds) -> dict[str, str]:
    """Describe each rule, with the classes or rows of `scores` that it affects."""
    labels = scores.labels
    class_scores = reference.score_classes(scores.task.target, scores.predictions)
    observed_indices = [index for index in class_scores.observed_labels if isinstance(index, int)]
    absent_indices = [index for index in observed_indices if not class_scores.confusion.actual_weights[index]]
    pooled = concatenate_predictions(scores.predictions)
    row_indices = np.concatenate([fold.test_indices for fold in scores.folds])
    has_target = ~np.isnan(pooled.actual)
    unclassified_rows = format_list(row_indices[has_target & np.isnan(pooled.predicted)])
    undefined_classes = _describe_undefined_classes(labels, observed_indices, class_scores)
    return {
        "undefined_is_zero": f"0/0 is undefined in Weka and 0 in scikit-learn ({undefined_classes})",
        "macro_over_all_classes": (
            f"Weka's macro average skips classes with no actual rows ({_format_classes(labels, absent_indices)})"
        ),
        "unclassified_is_wrong": (
            f"Weka excludes unclassified rows, which scikit-learn counts as errors (rows {unclassified_rows})"
        ),
        "single_class_kappa_is_undefined": (
            "with one class only, kappa is 1 in Weka and undefined in scikit-learn "
            f"({_format_classes(labels, observed_indices)})"
        ),
        "multiclass_mcc": "Weka averages each class's MCC against the rest; scikit-learn has one multiclass MCC",
        "errors_on_label_indices": "Weka measures the error of the probabilities, and scikit-learn that of the labels",
        "loss_in_nats": "Weka's log loss is in bits, and scikit-learn's in nats",
        "loss_clipped_to_epsilon": "scikit-learn clips probabilities at 2e-16, and Weka at 5e-324",
        "curves_exclude_missing_targets": (
            f"Weka counts rows with a missing target as negatives (rows {format_list(row_indices[~has_target])})"
        ),
        "second_class_is_positive": (
            f"Weka reports the first class ({quote_value(labels[0])}), and scikit-learn the second "
            f"({quote_value(labels[-1])})"
        ),
        "mean_of_folds": "Weka pools the predictions of all folds; cross_val_score gives the mean of the folds",
    }
