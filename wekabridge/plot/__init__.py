"""Charts of results, studies and models. Each function takes ``ax=``, returns the Axes, and never calls ``show``."""

from wekabridge.plot.diagnostics import (
    calibration,
    critical_difference,
    learning_curve,
    predicted_vs_actual,
    threshold_cost,
)
from wekabridge.plot.models import tree
from wekabridge.plot.results import (
    confusion,
    fold_rows,
    per_fold,
    precision_recall,
    precision_recall_curve,
    roc,
    side_by_side,
)
from wekabridge.plot.studies import experiment
from wekabridge.plot.tabs import clusters, merits, rules

__all__ = [
    "calibration",
    "clusters",
    "confusion",
    "critical_difference",
    "experiment",
    "fold_rows",
    "learning_curve",
    "merits",
    "per_fold",
    "precision_recall",
    "precision_recall_curve",
    "predicted_vs_actual",
    "roc",
    "rules",
    "side_by_side",
    "threshold_cost",
    "tree",
]
