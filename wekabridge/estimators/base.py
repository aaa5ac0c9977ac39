"""The parameters, validation and pickling that all estimators share."""

from contextlib import suppress
from dataclasses import replace
from numbers import Integral
from typing import Self, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_array, check_consistent_length, check_is_fitted, column_or_1d, validate_data

from wekabridge.data.dataset import Dataset, get_state
from wekabridge.data.filtering import FilterChain
from wekabridge.data.origin import EXPORT_ATTRIBUTE
from wekabridge.data.state import DatasetState
from wekabridge.errors import DataError, InputError, LearnerError, emit_warnings
from wekabridge.estimators.weights import compute_coefficients, hide_attribute
from wekabridge.inference.api import train
from wekabridge.inference.model import Model, get_model_state
from wekabridge.io.column_types import IdSelection
from wekabridge.io.frame_reader import ArrayLike, create_feature_names, is_sparse_matrix
from wekabridge.java.dask_settings import create_worker_initializer
from wekabridge.learners.base import list_weka_schemes
from wekabridge.learners.conversion import convert_to_learner
from wekabridge.learners.weka_learner import WekaLearner
from wekabridge.models.coefficients import sum_importances
from wekabridge.models.state import train_model
from wekabridge.schema import FloatArray
from wekabridge.weka import introspection
from wekabridge.weka.class_lookup import CLASSIFIERS, SchemeFamily
from wekabridge.weka.introspection import supports_weights
from wekabridge.weka.parameters import configure_command
from wekabridge.weka.schemes import Scheme

RandomState: TypeAlias = int | np.random.RandomState | None

_MAX_MEAN_REPETITION_COUNT = 100
_SETTINGS_KEY = "_jvm_settings"
_WEIGHT_EXPLANATION = "Weka does not treat a weight as repeated rows: a learner may count rows, or sample them."
# For check_estimator(..., expected_failed_checks=EXPECTED_FAILURES).
EXPECTED_FAILURES = {
    "check_sample_weight_equivalence_on_dense_data": _WEIGHT_EXPLANATION,
    "check_sample_weight_equivalence_on_sparse_data": _WEIGHT_EXPLANATION,
}


def merge_options(options: dict[str, object] | None, overrides: dict[str, object]) -> dict[str, object] | None:
    """`clone` requires the identical object if nothing changes, and an invalid value must not raise before `fit`."""
    if not overrides or not isinstance(options, dict | None):
        return options
    return {**(options or {}), **overrides}


def align_by_position(X: ArrayLike, y: ArrayLike) -> tuple[ArrayLike, pd.Series]:
    """Give `y` the index of `X`, because scikit-learn ignores it."""
    index = X.index if isinstance(X, pd.DataFrame) else range(X.shape[0])
    return X, pd.Series(y).set_axis(index)


def convert_sample_weight(sample_weight: ArrayLike, row_count: int) -> FloatArray | None:
    """Return a weight for each row, or None."""
    if sample_weight is None:
        return None
    weights = np.asarray(sample_weight)
    if not weights.any():
        raise DataError("sample_weight must not be zero for every row.")
    return weights if weights.ndim else np.full(row_count, weights)


def _convert_weights_to_rows(data: Dataset) -> Dataset:
    """Replace small integer weights by repeated rows, for a learner that does not support weights."""
    weights = data.weights
    if (weights == 1).all() or (weights % 1).any() or weights.mean() > _MAX_MEAN_REPETITION_COUNT:
        return data
    state = get_state(data)
    row_indices = np.repeat(np.arange(len(data)), weights.astype(int))
    id_columns = tuple(replace(column, cells=column.cells[row_indices]) for column in state.origin.id_columns)
    table = replace(state.table, cells=state.table.cells[row_indices], weights=np.ones(len(row_indices)))
    return Dataset(DatasetState(table, state.target_index, replace(state.origin, id_columns=id_columns)))


class WekaEstimator(BaseEstimator):
    """Treats each parameter other than the command line as a Weka option: ``C=0.1`` is ``-C 0.1``."""

    options: dict[str, object] | None
    id_column: IdSelection
    random_state: RandomState

    def get_params(self, deep: bool = True) -> dict[str, object]:
        """Get the parameters of the estimator.

        Parameters
        ----------
        deep : bool, default=True
            Whether to include each Weka option as a separate parameter.

        Returns
        -------
        dict
        """
        weka_options = self.options if deep and isinstance(self.options, dict) else {}
        return {**weka_options, **super().get_params(deep=False)}

    def set_params(self, **params: object) -> Self:
        """Set the parameters of the estimator.

        Parameters
        ----------
        **params
            Constructor parameters, or Weka options.

        Returns
        -------
        self
        """
        constructor_names = self.get_params(deep=False).keys()
        super().set_params(**{name: value for name, value in params.items() if name in constructor_names})
        weka_options = {name: value for name, value in params.items() if name not in constructor_names}
        self.options = merge_options(self.options, weka_options)
        return self

    def __getstate__(self) -> dict[str, object]:
        state: dict[str, object] = super().__getstate__()
        worker_initializer = create_worker_initializer()
        # The initializer comes first, because unpickling a fitted model starts the JVM.
        return {_SETTINGS_KEY: worker_initializer, **state} if worker_initializer else state

    def __setstate__(self, state: dict[str, object]) -> None:
        state.pop(_SETTINGS_KEY, None)
        super().__setstate__(state)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.sparse = True
        return tags

    def _get_feature_names(self) -> list[str]:
        return list(getattr(self, "feature_names_in_", create_feature_names(self.n_features_in_)))

    def _validate_features(self, X: ArrayLike, reset: bool) -> ArrayLike:
        if not reset:
            check_is_fitted(self)
        if isinstance(X, pd.DataFrame):
            validate_data(self, X, reset=reset, skip_check_array=True)
            # scikit-learn has checked the names, or has warned that columns are matched by position.
            features = X.set_axis(self._get_feature_names(), axis=1)
            # An estimator takes X as it is, whatever filters produced it.
            features.attrs = {EXPORT_ATTRIBUTE: {"id_names": X.attrs.get(EXPORT_ATTRIBUTE, {}).get("id_names", ())}}
            return features
        X = validate_data(self, X, reset=reset, accept_sparse="csr", ensure_all_finite="allow-nan", dtype=np.float64)
        return X if is_sparse_matrix(X) else pd.DataFrame(X, columns=self._get_feature_names())

    def _validate_target(self, X: ArrayLike, y: ArrayLike, dtype: type | None = None) -> NDArray[np.generic]:
        if y is None:
            raise InputError(f"{type(self).__name__} requires y to be passed, but the target y is None.")
        target: NDArray[np.generic] = check_array(
            column_or_1d(y, warn=True), ensure_2d=False, dtype=dtype, input_name="y"
        )
        check_consistent_length(X, target)
        return target

    def _create_scheme(self) -> Scheme:
        raise NotImplementedError

    def _configure_command(self, command: str, family: SchemeFamily) -> str:
        """Apply the options and the seed to the estimator's command line."""
        seed = self.random_state
        if seed is not None and not isinstance(seed, Integral):
            seed = check_random_state(seed).randint(2**31 - 1)
        return configure_command(command, self.options, None if seed is None else int(seed), family)


def is_updateable(estimator: "WekaPredictor") -> bool:
    """Return whether `estimator` has `partial_fit`."""
    with suppress(LearnerError):
        return introspection.is_updateable(estimator._create_scheme().command)
    return False


class WekaPredictor(WekaEstimator):
    """The training that the classifier and the regressor share."""

    filters: FilterChain
    model_: Model

    def _compute_coefficients(self) -> FloatArray:
        check_is_fitted(self)
        weka_order = list(getattr(self, "_weka_order", []))
        with hide_attribute("coef_"):
            return compute_coefficients(get_model_state(self.model_), self._get_feature_names(), weka_order)

    @property
    def coef_(self) -> FloatArray:
        """ndarray: A linear model's coefficients, in the units of X and in scikit-learn's layout."""
        return self._compute_coefficients()[..., :-1]

    @property
    def intercept_(self) -> FloatArray:
        """ndarray or float: A linear model's intercepts."""
        intercepts: FloatArray = self._compute_coefficients().T[-1]
        return intercepts

    @property
    def feature_importances_(self) -> FloatArray:
        """ndarray of shape (n_features,): RandomForest's mean impurity decreases, which do not sum to 1."""
        check_is_fitted(self)
        with hide_attribute("feature_importances_"):
            return sum_importances(get_model_state(self.model_), self._get_feature_names())

    def _create_learner_scheme(self, command: str) -> Scheme:
        learner = convert_to_learner(self._configure_command(command, CLASSIFIERS), self.filters)
        return list_weka_schemes(learner)[0]

    def _train_model(self, data: Dataset) -> Model:
        scheme = self._create_scheme()
        learner = WekaLearner(scheme, scheme.short_name)
        if not supports_weights(scheme):
            data = _convert_weights_to_rows(data)
            if (data.weights != data.weights[0]).any():  # the learner would ignore them, so Weka resamples the rows
                learner = WekaLearner.from_command(
                    f"WeightedInstancesHandlerWrapper -W {scheme.class_name} -- {scheme.options}"
                )
        return train(learner, data)

    def _update_model(self, data: Dataset) -> None:
        """As on Weka's command line, the model is built on the header, and then receives one row at a time."""
        if not hasattr(self, "model_"):
            scheme = self._create_scheme()
            self.model_ = Model(train_model(WekaLearner(scheme, scheme.short_name), get_state(data), row_count=0))
        emit_warnings(get_model_state(self.model_).update(data))
