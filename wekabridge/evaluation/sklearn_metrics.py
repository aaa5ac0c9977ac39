"""scikit-learn's metrics for stored class predictions."""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn import metrics as sklearn_metrics

from wekabridge.schema import FoldPredictions, concatenate_predictions, convert_to_indices


class SklearnInputs:
    """Pooled predictions as scikit-learn accepts them. "Unclassified" is an extra label, and every row has a target."""

    def __init__(self, predictions: Sequence[FoldPredictions], class_count: int) -> None:
        pooled = concatenate_predictions(predictions)
        has_target = ~np.isnan(pooled.actual)
        self._class_indices = list(range(class_count))
        self._actual = convert_to_indices(pooled.actual[has_target])
        self._predicted = convert_to_indices(pooled.predicted[has_target], missing_index=class_count)
        self._probabilities = pooled.distributions[has_target]
        self._weights = pooled.weights[has_target]

    def score_labels(self, function: Callable[..., float]) -> float:
        """Apply a metric of the predicted labels."""
        return function(self._actual, self._predicted, sample_weight=self._weights)

    def score_average(self, function: Callable[..., float], average: str) -> float:
        """Apply a per-class metric, averaged over the classes that occur."""
        observed_indices = np.intersect1d(self._class_indices, np.union1d(self._actual, self._predicted))
        return function(
            self._actual, self._predicted, sample_weight=self._weights, average=average, labels=observed_indices
        )

    def score_class(self, function: Callable[..., Sequence[float]], class_index: int) -> float:
        """Apply a per-class metric to one class."""
        values = function(
            self._actual, self._predicted, sample_weight=self._weights, average=None, labels=[class_index]
        )
        return values[0]

    def score_ranking(self, function: Callable[..., float]) -> float:
        """Apply an area under a curve to each class against the rest, and weight the areas by support."""
        supports = np.bincount(self._actual, self._weights)
        class_indices = np.flatnonzero(supports)
        areas = [
            function(self._actual == index, self._probabilities[:, index], sample_weight=self._weights)
            for index in class_indices
        ]
        return float(np.average(areas, weights=supports[class_indices]))

    def compute_log_loss(self) -> float:
        """Return the log loss in nats."""
        options = {"sample_weight": self._weights, "labels": self._class_indices}
        return float(sklearn_metrics.log_loss(self._actual, self._probabilities, **options))
