"""The reference implementation of every metric. It needs only the standard library, and no Java."""

from wekabridge.metrics.baselines import compute_class_priors, compute_target_mean
from wekabridge.metrics.classification import Scores, score
from wekabridge.metrics.conventions import SKLEARN, WEKA, Convention
from wekabridge.metrics.regression import RegressionScores, score_regression

__all__ = [
    "SKLEARN",
    "WEKA",
    "Convention",
    "RegressionScores",
    "Scores",
    "compute_class_priors",
    "compute_target_mean",
    "score",
    "score_regression",
]
