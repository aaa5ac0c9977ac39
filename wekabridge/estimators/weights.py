"""The fitted attributes from which scikit-learn's feature selection reads a model's weights."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations

import numpy as np

from wekabridge.errors import LearnerError
from wekabridge.models.coefficients import express_in_features, list_functions
from wekabridge.models.inner_model import find_inner_model
from wekabridge.models.state import ModelState
from wekabridge.predictors.svm import Machine, SupportVectorModel
from wekabridge.schema import FloatArray


@contextmanager
def hide_attribute(name: str) -> Iterator[None]:
    """Turn the error for a model that lacks the attribute into the AttributeError that hasattr expects."""
    try:
        yield
    except LearnerError as error:
        raise AttributeError(f"{name} is not available: {error}") from None


def _order_pairs(rows: FloatArray, machines: Sequence[Machine], weka_order: Sequence[int]) -> FloatArray:
    """As in scikit-learn's SVC, a positive score is for a pair's first class, unless there are only two."""
    rows_by_pair = {}
    for row, machine in zip(rows, machines, strict=True):
        first, second = weka_order[machine.first_class], weka_order[machine.second_class]
        rows_by_pair[first, second], rows_by_pair[second, first] = -row, row
    if len(weka_order) == 2:
        return np.array([rows_by_pair[1, 0]])
    return np.array([rows_by_pair.get(pair, 0 * rows[0]) for pair in combinations(range(len(weka_order)), 2)])


def compute_coefficients(model: ModelState, names: Sequence[str], weka_order: Sequence[int]) -> FloatArray:
    """Return scikit-learn's coef_, with intercept_ as the last column. `weka_order` maps Weka's labels to classes_."""
    inner_model = find_inner_model(model)
    functions = list_functions(inner_model).values()
    rows = np.array([express_in_features(function, inner_model, names) for function in functions])
    if isinstance(inner_model.predictor, SupportVectorModel):
        return _order_pairs(rows, inner_model.predictor.machines, weka_order)
    if not weka_order:
        return rows.ravel()
    rows = rows[np.argsort(weka_order)]
    coefficients: FloatArray = rows[1:] - rows[:1] if len(rows) == 2 else rows - rows.mean(axis=0)
    return coefficients
