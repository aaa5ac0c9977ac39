"""`wb.WekaRegressor`."""

from typing import Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import RegressorMixin
from sklearn.utils.metaestimators import available_if

from wekabridge.data.dataset import Dataset
from wekabridge.data.filtering import FilterChain
from wekabridge.data.loading import load
from wekabridge.estimators.base import (
    RandomState,
    WekaPredictor,
    align_by_position,
    convert_sample_weight,
    is_updateable,
    merge_options,
)
from wekabridge.io.column_types import IdSelection
from wekabridge.io.frame_reader import ArrayLike
from wekabridge.weka.schemes import Scheme


class WekaRegressor(RegressorMixin, WekaPredictor):
    """A Weka regression learner as a scikit-learn estimator.

    Parameters
    ----------
    regressor : str, default="M5P"
        A Weka command line.
    options : dict, optional
        Weka options that override those in `regressor`.
    id_column : str, int, list of them or False, optional
        The columns of X that are not features, as in `wb.load`. By default they are detected.
    filters : str or list of str, optional
        Weka filters that are fitted to the training rows. Unlike a transformer, they may resample the rows.
    random_state : int or RandomState, optional
        The seed of a randomized scheme. The default is Weka's, which is fixed.
    **weka_options
        The same, as keywords: ``M=8`` is ``-M 8``.

    Attributes
    ----------
    model_ : Model
        The trained Weka model.
    """

    def __init__(
        self,
        regressor: str = "M5P",
        options: dict[str, object] | None = None,
        *,
        id_column: IdSelection = None,
        filters: FilterChain = None,
        random_state: RandomState = None,
        **weka_options: object,
    ) -> None:
        self.regressor = regressor
        self.id_column = id_column
        self.filters = filters
        self.random_state = random_state
        self.options = merge_options(options, weka_options)

    def _create_scheme(self) -> Scheme:
        return self._create_learner_scheme(self.regressor)

    def _load_rows(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike) -> Dataset:
        target = self._validate_target(X, y, np.float64)
        weights = convert_sample_weight(sample_weight, len(target))
        return load(align_by_position(X, target), numeric=-1, weights=weights, id_column=self.id_column)

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike = None) -> Self:
        """Train the regressor.

        Parameters
        ----------
        X : DataFrame, array-like or sparse matrix of shape (n_rows, n_features)
            The features. A DataFrame may have categorical columns, and NaN is a missing value.
        y : array-like of shape (n_rows,)
            The numeric target.
        sample_weight : array-like of shape (n_rows,), optional
            Row weights.

        Returns
        -------
        self
        """
        self.model_ = self._train_model(self._load_rows(self._validate_features(X, reset=True), y, sample_weight))
        return self

    @available_if(is_updateable)
    def partial_fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike = None) -> Self:
        """Train an updateable learner, such as IBk or SGD, on a further batch.

        Parameters
        ----------
        X, y, sample_weight : array-like
            As for `fit`. The first batch determines the labels of each feature.

        Returns
        -------
        self
        """
        X = self._validate_features(X, reset=not hasattr(self, "model_"))
        self._update_model(self._load_rows(X, y, sample_weight))
        return self

    def predict(self, X: ArrayLike) -> NDArray[np.generic]:
        """Predict the target.

        Parameters
        ----------
        X : DataFrame, array-like or sparse matrix of shape (n_rows, n_features)
            The features.

        Returns
        -------
        ndarray of shape (n_rows,)
        """
        X = self._validate_features(X, reset=False)
        return self.model_.predict(X)
