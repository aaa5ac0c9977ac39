"""The functions of an exported module."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wekabridge.predictors.base import Distribution, Predictor, find_max_index
from wekabridge.predictors.records import RecordEncoder


class Scorer(NamedTuple):
    encoder: RecordEncoder
    model: Predictor
    classes: Sequence[object]  # the labels, with the types that the training data had
    id_names: Sequence[str] = ()

    def decode_prediction(self, distribution: Distribution) -> object:
        if not self.classes:
            return distribution[0]
        index = find_max_index(distribution)
        return self.classes[index] if distribution[index] > 0 else None

    def compute_distribution(self, record: Mapping[str, object]) -> Distribution:
        return self.model.predict(self.encoder.encode(record))

    def predict(self, record: Mapping[str, object]) -> object:
        """Return the label or the number for a dict by attribute name. An unclassified record gives None."""
        return self.decode_prediction(self.compute_distribution(record))

    def predict_proba(self, record: Mapping[str, object]) -> list[float]:
        """Return the probability of each of LABELS for a dict by attribute name."""
        if not self.classes:
            raise ValueError("The target is numeric, so it has no probabilities. Use predict.")
        return list(self.compute_distribution(record))
