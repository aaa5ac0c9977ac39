"""A scikit-learn estimator or pipeline as a Learner."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, clone, is_classifier, is_clusterer, is_regressor
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter

from wekabridge.data.state import DatasetState
from wekabridge.errors import HeapError, LearnerError
from wekabridge.learners.code_hashing import hash_estimator
from wekabridge.learners.weka_learner import compute_scheme_identity
from wekabridge.messages import format_list
from wekabridge.schema import FloatArray, ModelOutput, RowIndices, convert_to_indices
from wekabridge.weka.schemes import Scheme

_feature_cache: WeakKeyDictionary[DatasetState, pd.DataFrame | csr_array] = WeakKeyDictionary()
_feature_cache_lock = threading.Lock()


def _convert_features(data: DatasetState) -> pd.DataFrame | csr_array:
    feature_indices = data.feature_indices
    is_numeric = all(data.attributes[index].kind == "numeric" for index in feature_indices)
    if not (data.table.is_sparse and is_numeric):
        return data.to_frame().iloc[:, feature_indices]
    matrix = data.table.cells[:, feature_indices]
    # Several estimators accept only 32-bit indices.
    matrix.indices = matrix.indices.astype(np.int32)
    matrix.indptr = matrix.indptr.astype(np.int32)
    return matrix


def _select_features(data: DatasetState, row_indices: RowIndices) -> pd.DataFrame | csr_array:
    """Return X for these rows: a sparse matrix if the data is sparse and numeric, and otherwise a DataFrame."""
    with _feature_cache_lock:
        if data not in _feature_cache:
            _feature_cache[data] = _convert_features(data)
        features = _feature_cache[data]
        return features.iloc[row_indices] if isinstance(features, pd.DataFrame) else features[row_indices]


def _find_weight_parameter(estimator: BaseEstimator) -> str:
    if isinstance(estimator, Pipeline):
        step_name, final_step = estimator.steps[-1]
        return f"{step_name}__{_find_weight_parameter(final_step)}"
    if not has_fit_parameter(estimator, "sample_weight"):
        raise LearnerError(f"the rows have weights, and {type(estimator).__name__} does not accept sample_weight.")
    return "sample_weight"


def _format_preprocessing_hint(data: DatasetState) -> str:
    problems = []
    features = {index: data.attributes[index] for index in data.feature_indices}
    if non_numeric_names := [feature.name for feature in features.values() if feature.kind != "numeric"]:
        problems.append(f"nominal, text or date columns ({format_list(non_numeric_names, 3)})")
    if not data.table.is_sparse:
        has_missing_values = np.isnan(data.table.cells).any(axis=0)
        if incomplete_names := [feature.name for index, feature in features.items() if has_missing_values[index]]:
            problems.append(f"missing values ({format_list(incomplete_names, 3)})")
    if not problems:
        return ""
    return (
        f" The data has {' and '.join(problems)}, which most scikit-learn estimators do not accept. Use a Pipeline "
        "with a OneHotEncoder for nominal columns and a SimpleImputer for missing values."
    )


@contextmanager
def _translate_estimator_errors(data: DatasetState) -> Iterator[None]:
    try:
        yield
    except HeapError:
        raise
    except Exception as error:
        first_line = str(error).strip().partition("\n")[0] or type(error).__name__
        raise LearnerError(f"{first_line.rstrip('.')}.{_format_preprocessing_hint(data)}") from error


@dataclass(frozen=True)
class FittedSklearnRegressor:
    """A fitted scikit-learn regressor."""

    estimator: BaseEstimator
    train_row_count: int

    def predict(self, data: DatasetState, row_indices: RowIndices) -> ModelOutput:
        with _translate_estimator_errors(data):
            output = self.estimator.predict(_select_features(data, row_indices))
            predicted = np.asarray(output, dtype=float).reshape(len(row_indices))
        return ModelOutput(predicted, predicted[:, None])


def _convert_to_rankings(decision_values: FloatArray) -> FloatArray:
    """Map decision values into (0, 1), with a column per class. Unlike a sigmoid, arctan does not saturate to ties."""
    values = np.asarray(decision_values, dtype=float)
    if values.ndim == 1:  # with two classes, they are those of the second class
        values = np.column_stack([-values, values])
    rankings: FloatArray = 0.5 + np.arctan(values) / np.pi
    return rankings


@dataclass(frozen=True, eq=False)
class FittedSklearnClassifier:
    """A fitted scikit-learn classifier. `labels` are the values of y, in the dataset's order."""

    estimator: BaseEstimator
    labels: NDArray[np.generic]
    train_row_count: int

    def predict(self, data: DatasetState, row_indices: RowIndices) -> ModelOutput:
        label_indices = {label: index for index, label in enumerate(self.labels.tolist())}
        distributions = np.zeros((len(row_indices), len(self.labels)))
        with _translate_estimator_errors(data):
            X = _select_features(data, row_indices)
            predicted = [label_indices[label] for label in np.asarray(self.estimator.predict(X)).tolist()]
            column_indices = [
                label_indices[label] for label in np.asarray(getattr(self.estimator, "classes_", [])).tolist()
            ]
            rankings = None
            if hasattr(self.estimator, "predict_proba"):
                distributions[:, column_indices] = self.estimator.predict_proba(X)
            else:
                distributions[np.arange(len(predicted)), predicted] = 1
                if hasattr(self.estimator, "decision_function") and column_indices:
                    rankings = np.zeros_like(distributions)
                    rankings[:, column_indices] = _convert_to_rankings(self.estimator.decision_function(X))
        return ModelOutput(np.array(predicted, dtype=float), distributions, rankings)


def _get_estimator_labels(data: DatasetState) -> NDArray[np.generic]:
    """Integer and boolean labels keep their type, so that parameters such as `class_weight` can refer to them."""
    typed_labels = data.target.typed_values
    label_types = {type(label) for label in typed_labels}
    return np.array(typed_labels if label_types in ({int}, {bool}) else data.labels)


def is_weka_estimator(value: object) -> bool:
    """Return whether `value` is one of the estimators in `wekabridge.estimators`, which is in a higher layer."""
    return isinstance(value, BaseEstimator) and hasattr(value, "_create_scheme")


def _list_weka_estimators(estimator: BaseEstimator) -> list[BaseEstimator]:
    return [value for value in [estimator, *estimator.get_params().values()] if is_weka_estimator(value)]


class SklearnLearner:
    """An unfitted copy of a scikit-learn estimator."""

    def __init__(self, estimator: BaseEstimator, name: str | None = None) -> None:
        self.estimator = clone(estimator)
        self._name = name
        parameters = self.estimator.get_params()
        self._weka_estimators = _list_weka_estimators(self.estimator)
        # This changes no prediction, and gives a decision value for each class instead of each pair of classes.
        shape_names = [name for name in parameters if name.endswith("decision_function_shape")]
        self.estimator.set_params(**{name: "ovr" for name in shape_names if parameters[name] == "ovo"})

    @property
    def name(self) -> str:
        if self._name:
            return self._name
        if isinstance(self.estimator, Pipeline):
            return " + ".join(type(step).__name__ for _, step in self.estimator.steps)
        return " ".join(repr(self.estimator).split())

    @property
    def command(self) -> str:
        return " ".join(self.estimator.__repr__(N_CHAR_MAX=100_000).split())

    def compute_identity(self) -> str:
        scheme_identities = map(compute_scheme_identity, self.list_schemes())
        return " ".join([type(self.estimator).__name__, hash_estimator(self.estimator), *scheme_identities])

    def list_schemes(self) -> list[Scheme]:
        return [estimator._create_scheme() for estimator in self._weka_estimators]

    def _check_estimator_type(self, data: DatasetState) -> None:
        target_name = data.target.name
        if data.has_nominal_target and is_regressor(self.estimator):
            raise LearnerError(f"the target {target_name!r} requires a classifier. Use one, or list it in numeric=.")
        if not data.has_nominal_target and is_classifier(self.estimator):
            raise LearnerError(f"the target {target_name!r} requires a regressor. Use one, or list it in nominal=.")
        if is_clusterer(self.estimator):
            raise LearnerError(
                "the estimator is a clusterer, which predicts no target. Use a classifier or a regressor."
            )

    def fit(self, data: DatasetState, row_indices: RowIndices) -> FittedSklearnRegressor | FittedSklearnClassifier:
        self._check_estimator_type(data)
        labelled_indices = row_indices[~np.isnan(data.target_values[row_indices])]
        targets = data.target_values[labelled_indices]
        fit_parameters = {}
        if (data.weights != 1).any():
            fit_parameters[_find_weight_parameter(self.estimator)] = data.weights[labelled_indices]
        estimator = clone(self.estimator)
        for weka_estimator in _list_weka_estimators(estimator):
            if weka_estimator.id_column is None:  # the dataset has already separated its ID columns
                weka_estimator.id_column = False
        with _translate_estimator_errors(data):
            X = _select_features(data, labelled_indices)
            if not data.has_nominal_target:
                estimator.fit(X, targets, **fit_parameters)
                return FittedSklearnRegressor(estimator, len(targets))
            labels = _get_estimator_labels(data)
            y = labels[convert_to_indices(targets)]
            if self._weka_estimators:  # a categorical passes the declared label order on to them
                y = pd.Series(pd.Categorical(y, categories=labels), index=getattr(X, "index", None))
            estimator.fit(X, y, **fit_parameters)
            return FittedSklearnClassifier(estimator, labels, len(targets))
