"""Conversion of scikit-learn's `y` to Weka's labels, whose order matters."""

from collections.abc import Hashable, Sequence
from enum import Enum
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wekabridge.errors import InputError
from wekabridge.io.frame_reader import ArrayLike
from wekabridge.messages import format_list
from wekabridge.schema import IndexArray


def list_object_labels(y: ArrayLike) -> list[Any] | None:
    """Return the labels if they have a type that scikit-learn's validation rejects or converts, such as tuple."""
    if hasattr(y, "tolist") and np.ndim(y) == 1:
        labels = y.tolist()
    elif isinstance(y, list):
        labels = y
    else:
        return None
    if not labels or isinstance(labels[0], str | float | list | np.generic) or pd.isna(pd.Series(labels)).any():
        return None
    return list(labels)


def encode_object_labels(labels: list[Any]) -> tuple[NDArray[np.generic], IndexArray]:
    """Return the classes, sorted if they have an order, and each label's index among them."""
    try:
        classes = sorted(set(labels))
    except TypeError:  # the labels have no order
        classes = list(dict.fromkeys(labels))
    are_integers = all(isinstance(label, int) and not isinstance(label, Enum) for label in classes)
    class_array = np.array(classes) if are_integers else np.fromiter(classes, dtype=object)
    class_indices = {label: index for index, label in enumerate(classes)}
    return class_array, np.array([class_indices[label] for label in labels])


def _may_be_encoded(y: ArrayLike, classes: list[Any]) -> bool:
    """`cross_val_predict` and some ensembles replace the labels with their indices in sorted order."""
    return isinstance(y, np.ndarray) and y.dtype.kind in "iu" and min(classes) >= 0


def _convert_requested_labels(y: ArrayLike, classes: list[Any], labels: list[Any]) -> list[Any]:
    if len(set(labels)) < len(labels):
        raise InputError(f"labels must be distinct; got {format_list(map(repr, labels))}.")
    if set(classes) <= set(labels):
        return labels
    if _may_be_encoded(y, classes) and max(classes) < len(labels):
        sorted_labels = sorted(labels)
        return [sorted_labels.index(label) for label in labels]
    unlisted_classes = [label for label in classes if label not in labels]
    raise InputError(f"labels must include every class of y, but it lacks {format_list(map(repr, unlisted_classes))}.")


def select_label_order(
    y: ArrayLike, classes: list[Any], labels: Sequence[Hashable] | None, depends_on_order: bool
) -> list[Any]:
    """Return Weka's labels, for the sorted `classes` that occur in `y`.

    A declared class that does not occur is included only if the options depend on the positions of the classes.
    """
    if labels is not None:
        declared_labels = _convert_requested_labels(y, classes, list(labels))
    elif isinstance(getattr(y, "dtype", None), pd.CategoricalDtype):
        declared_labels = pd.Categorical(y).categories.tolist()
    else:
        are_numbers = all(type(label) in (int, float) for label in classes)  # wb.load also sorts those
        are_indices = _may_be_encoded(y, classes) and classes == list(range(len(classes)))
        if depends_on_order and (are_indices or not are_numbers):
            raise InputError(
                "The classifier's options refer to classes by position, and y does not declare their order; "
                "scikit-learn may have discarded it. Set labels= of WekaClassifier to the classes in Weka's order."
            )
        return classes
    return [label for label in declared_labels if depends_on_order or label in classes]
