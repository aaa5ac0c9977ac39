"""Matching of the labels in test data to those in training data."""

import math
from collections.abc import Sequence

import numpy as np

from wekabridge.name_matching import map_similar_texts
from wekabridge.schema import FloatArray, convert_to_indices


def _normalize_labels(labels: Sequence[str]) -> list[str | float]:
    """Programs write one label as 1 or 1.0, and as TRUE or True. A code such as 01234 matches only itself."""
    from wekabridge.io import arrow, literals  # imports pyarrow

    texts = arrow.create_string_array([label.strip() for label in labels])
    is_code = literals.find_codes(texts) | arrow.match_pattern(texts, r"0\d+")
    numbers = np.where(is_code, np.nan, literals.parse_numbers(texts, ".")).tolist()
    normalized_labels: list[str | float] = []
    for label, number in zip(labels, numbers, strict=True):
        if label.lower() in ("true", "false"):
            normalized_labels.append(label.lower())
        else:
            normalized_labels.append(label if math.isnan(number) else number)
    return normalized_labels


def recode_labels(cells: FloatArray, labels: Sequence[str], training_labels: Sequence[str]) -> FloatArray:
    """Convert indices into `labels` to indices into `training_labels`. A label without a match becomes NaN."""
    exact_indices = {label: index for index, label in enumerate(training_labels)}
    indices = [exact_indices.get(label, math.nan) for label in labels]
    if any(map(math.isnan, indices)):
        normalized_indices = {label: index for index, label in enumerate(_normalize_labels(training_labels))}
        similar_labels = map_similar_texts(labels, training_labels)
        for label_index, normalized_label in enumerate(_normalize_labels(labels)):
            if labels[label_index] in similar_labels:
                indices[label_index] = exact_indices[similar_labels[labels[label_index]]]
            elif math.isnan(indices[label_index]):
                indices[label_index] = normalized_indices.get(normalized_label, math.nan)
    return np.array([*indices, math.nan])[convert_to_indices(cells)]


def list_unmatched_labels(cells: FloatArray, labels: Sequence[str], recoded_cells: FloatArray) -> list[str]:
    """Return the labels that occur in `cells` and that `recode_labels` did not match."""
    is_unmatched = np.isnan(recoded_cells) & ~np.isnan(cells)
    return [labels[int(index)] for index in np.unique(cells[is_unmatched])]


def has_label_type_mismatch(labels: Sequence[str], training_labels: Sequence[str]) -> bool:
    """Return whether all `labels` are numbers, and none of `training_labels` is."""
    if set(labels) <= set(training_labels):
        return False
    from wekabridge.io import literals  # imports pyarrow

    stripped_labels = [label.strip() for label in training_labels]
    return literals.count_numbers(labels) == len(labels) and not literals.count_numbers(stripped_labels)
