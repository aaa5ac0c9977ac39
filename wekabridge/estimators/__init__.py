"""Weka's classifiers, clusterers and filters as scikit-learn estimators."""

from wekabridge.estimators.base import EXPECTED_FAILURES
from wekabridge.estimators.classifier import WekaClassifier
from wekabridge.estimators.clusterer import WekaClusterer
from wekabridge.estimators.filter import WekaFilter
from wekabridge.estimators.regressor import WekaRegressor

__all__ = ["EXPECTED_FAILURES", "WekaClassifier", "WekaClusterer", "WekaFilter", "WekaRegressor"]
