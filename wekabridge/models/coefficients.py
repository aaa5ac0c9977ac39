"""The coefficients of linear models and the feature importances of forests, with names."""

from collections.abc import Sequence

import numpy as np

from wekabridge.errors import LearnerError
from wekabridge.models.inner_model import InnerModel, find_inner_model
from wekabridge.models.state import ModelState
from wekabridge.predictors.linear import LinearFunction, LogisticModel
from wekabridge.predictors.svm import SupportVectorModel
from wekabridge.predictors.tree import Tree
from wekabridge.schema import FloatArray

INTERCEPT_NAME = "(intercept)"


def list_functions(model: InnerModel) -> dict[str, LinearFunction]:
    """Return the functions of a linear model by their names."""
    predictor, labels = model.predictor, model.target.values
    if isinstance(predictor, LinearFunction):
        return {model.target.name: predictor}
    if isinstance(predictor, LogisticModel):
        return dict(zip(labels, predictor.functions, strict=True))
    if isinstance(predictor, SupportVectorModel):
        return {
            f"{labels[item.first_class]}, {labels[item.second_class]}": item.function for item in predictor.machines
        }
    raise LearnerError(
        f"{model.name} has no coefficients. LinearRegression, Logistic, SimpleLogistic, linear SMO, M5P and LMT do."
    )


def _name_terms(function: LinearFunction, model: InnerModel) -> dict[str, float]:
    coefficients = dict(zip(function.attributes, function.coefficients, strict=True))
    terms = {model.columns[index].name: coefficients.get(index, 0.0) for index in model.feature_indices}
    return terms | {INTERCEPT_NAME: function.intercept}


def tabulate_coefficients(model: InnerModel) -> dict[str, dict[str, float]]:
    """Return the terms of each function."""
    if not isinstance(model.predictor, Tree) or not model.predictor.leaf_models:
        return {name: _name_terms(function, model) for name, function in list_functions(model).items()}
    table = {}
    for number, leaf_model in enumerate(model.predictor.leaf_models, start=1):
        for name, terms in tabulate_coefficients(model.unwrap(leaf_model)).items():
            table[f"LM {number}: {name}" if model.target.values else f"LM {number}"] = terms
    return table


def get_importances(model: ModelState) -> FloatArray:
    """Return a forest's value for each column of its inner model."""
    if "RandomForest" not in model.command:
        raise LearnerError("Only RandomForest has feature importances. For a ranking, use wb.select_attributes.")
    if model.structure.importances is None:
        raise LearnerError(
            "The model has not recorded feature importances. Train one RandomForest again, here or in Weka with "
            "-attribute-importance."
        )
    return model.structure.importances


def tabulate_importances(model: ModelState) -> dict[str, float]:
    """Return a forest's value for each feature."""
    importances, inner_model = get_importances(model), find_inner_model(model)
    return {inner_model.columns[index].name: float(importances[index]) for index in inner_model.feature_indices}


def _trace_column(model: InnerModel, index: int) -> tuple[str, float, float]:
    """Return the training column from which a column is derived, with the slope and the offset; NaN if not linear."""
    slope, offset = 1.0, 0.0
    for columns in reversed(model.stages):
        column = columns[index]
        if column.source < 0:
            raise LearnerError(f"A filter has created the column {column.name!r}, so it is not one input feature.")
        if column.operation == "scale":
            subtrahend, divisor, factor, translation = column.parameters
            offset += slope * (translation - subtrahend / divisor * factor)
            slope *= factor / divisor
        elif column.operation in ("bin", "indicate"):
            slope = np.nan
        index = column.source
    return model.stages[0][index].name, slope, offset


def express_in_features(function: LinearFunction, model: InnerModel, names: Sequence[str]) -> FloatArray:
    """Return the coefficient of each of the training columns `names`, in its own unit, and then the intercept."""
    terms = dict.fromkeys(names, 0.0)
    intercept = function.intercept
    for index, coefficient in zip(function.attributes, function.coefficients, strict=True):
        name, slope, offset = _trace_column(model, index)
        if np.isnan(slope):
            raise LearnerError(f"{name!r} has a coefficient for each label. Use model_.get_coefficients().")
        if name in terms:
            terms[name] += coefficient * slope
        intercept += coefficient * offset
    return np.array([*terms.values(), intercept])


def sum_importances(model: ModelState, names: Sequence[str]) -> FloatArray:
    """Return for each of the training columns `names` the sum over the columns that are derived from it."""
    importances, inner_model = get_importances(model), find_inner_model(model)
    sums = dict.fromkeys(names, 0.0)
    for index in inner_model.feature_indices:
        sums[_trace_column(inner_model, index)[0]] += importances[index]
    return np.array(list(sums.values()))
