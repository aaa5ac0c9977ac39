"""`wb.WekaClassifier`."""

from collections.abc import Hashable, Sequence
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length

from wekabridge.data.dataset import Dataset
from wekabridge.data.filtering import FilterChain
from wekabridge.data.loading import load
from wekabridge.errors import DataError, InputError, LearnerError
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
from wekabridge.learners import label_encoding
from wekabridge.messages import format_list
from wekabridge.schema import FloatArray, IndexArray, find_most_probable
from wekabridge.weka.introspection import depends_on_label_order
from wekabridge.weka.schemes import Scheme


class WekaClassifier(ClassifierMixin, WekaPredictor):
    """A Weka classifier as a scikit-learn estimator.

    Parameters
    ----------
    classifier : str, default="J48"
        A Weka command line.
    options : dict, optional
        Weka options that override those in `classifier`.
    labels : list of labels, optional
        All classes, in Weka's order. The default is the categories of a categorical `y`, or else the sorted labels.
        Options that refer to classes by position, such as a cost matrix, require `labels` or a categorical `y`.
    id_column : str, int, list of them or False, optional
        The columns of X that are not features, as in `wb.load`. By default they are detected.
    filters : str or list of str, optional
        Weka filters that are fitted to the training rows. Unlike a transformer, they may resample the rows.
    random_state : int or RandomState, optional
        The seed of a randomized scheme. The default is Weka's, which is fixed.
    **weka_options
        The same, as keywords that can be tuned: flags such as ``C=0.1`` and ``U=True``, or the GUI's property names,
        such as ``minNumObj=5``. Two underscores address a nested scheme, as in ``W__M``, ``K__G`` or ``kernel__gamma``.

    Attributes
    ----------
    classes_ : ndarray
        The sorted class labels.
    model_ : Model
        The trained Weka model.

    Examples
    --------
    >>> X, y = [[0], [1], [2], [7], [8], [9]], list("aaabbb")
    >>> wb.WekaClassifier("J48", C=0.1).fit(X, y).predict([[8]]).tolist()
    ['b']
    """

    def __init__(
        self,
        classifier: str = "J48",
        options: dict[str, object] | None = None,
        *,
        labels: Sequence[Hashable] | None = None,
        id_column: IdSelection = None,
        filters: FilterChain = None,
        random_state: RandomState = None,
        **weka_options: object,
    ) -> None:
        self.classifier = classifier
        self.options = merge_options(options, weka_options)
        self.labels = labels
        self.id_column = id_column
        self.filters = filters
        self.random_state = random_state

    def _create_scheme(self) -> Scheme:
        return self._create_learner_scheme(self.classifier)

    def _encode_target(self, X: ArrayLike, y: ArrayLike) -> tuple[NDArray[np.generic], IndexArray]:
        """Return the sorted classes, and each row's index among them."""
        if (labels := label_encoding.list_object_labels(y)) is not None:
            check_consistent_length(X, labels)
            return label_encoding.encode_object_labels(labels)
        target = self._validate_target(X, y)
        check_classification_targets(target)
        return np.unique(target, return_inverse=True)

    def _set_classes(self, y: ArrayLike, observed_classes: NDArray[np.generic]) -> None:
        depends_on_order = depends_on_label_order(self._create_scheme().command)
        labels = label_encoding.select_label_order(y, observed_classes.tolist(), self.labels, depends_on_order)
        has_unobserved_labels = len(labels) > len(observed_classes)
        self.classes_ = np.array(sorted(labels)) if has_unobserved_labels else observed_classes
        # For each of Weka's labels, its index in classes_. The order matters, because Weka breaks ties by it.
        indices_by_class = {label: index for index, label in enumerate(self.classes_.tolist())}
        self._weka_order = np.array([indices_by_class[label] for label in labels])

    def _load_rows(
        self, X: ArrayLike, observed_classes: NDArray[np.generic], class_indices: IndexArray, sample_weight: ArrayLike
    ) -> Dataset:
        weka_labels = pd.Index(self.classes_[self._weka_order], tupleize_cols=False)
        indices_by_label = {label: index for index, label in enumerate(self.classes_[self._weka_order].tolist())}
        if unknown_labels := set(observed_classes.tolist()) - indices_by_label.keys():
            raise DataError(f"y has {format_list(map(repr, unknown_labels))}, which is not in classes.")
        weka_indices = np.array([indices_by_label[label] for label in observed_classes.tolist()])
        target = pd.Categorical.from_codes(weka_indices[class_indices], weka_labels)
        weights = convert_sample_weight(sample_weight, len(target))
        return load(align_by_position(X, target), weights=weights, id_column=self.id_column)

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike = None) -> Self:
        """Train the classifier.

        Parameters
        ----------
        X : DataFrame, array-like or sparse matrix of shape (n_rows, n_features)
            The features. A DataFrame may have categorical columns, and NaN is a missing value.
        y : array-like of shape (n_rows,)
            The labels, of any hashable type. A categorical's order is Weka's label order.
        sample_weight : array-like of shape (n_rows,), optional
            Row weights.

        Returns
        -------
        self
        """
        X = self._validate_features(X, reset=True)
        observed_classes, class_indices = self._encode_target(X, y)
        if len(observed_classes) < 2:
            raise DataError("y has one class, and Weka requires two or more.")
        self._set_classes(y, observed_classes)
        self.model_ = self._train_model(self._load_rows(X, observed_classes, class_indices, sample_weight))
        return self

    @available_if(is_updateable)
    def partial_fit(
        self, X: ArrayLike, y: ArrayLike, classes: ArrayLike = None, sample_weight: ArrayLike = None
    ) -> Self:
        """Train an updateable classifier, such as NaiveBayesUpdateable or HoeffdingTree, on a further batch.

        Parameters
        ----------
        X, y, sample_weight : array-like
            As for `fit`. The first batch determines the labels of each feature.
        classes : array-like, optional
            All classes. The first call requires them.

        Returns
        -------
        self
        """
        is_first_call = not hasattr(self, "model_")
        X = self._validate_features(X, reset=is_first_call)
        observed_classes, class_indices = self._encode_target(X, y)
        if is_first_call:
            if classes is None:
                raise InputError("classes must be passed on the first call to partial_fit.")
            self._set_classes(y, np.unique(classes))
        elif classes is not None and not np.array_equal(np.unique(classes), self.classes_):
            raise InputError(f"classes={classes!r} is not the same as on the first call to partial_fit.")
        self._update_model(self._load_rows(X, observed_classes, class_indices, sample_weight))
        return self

    def predict_proba(self, X: ArrayLike) -> FloatArray:
        """Predict class probabilities.

        Parameters
        ----------
        X : DataFrame, array-like or sparse matrix of shape (n_rows, n_features)
            The features.

        Returns
        -------
        ndarray of shape (n_rows, n_classes)
            A column for each of `classes_`.
        """
        X = self._validate_features(X, reset=False)
        return self.model_.predict_proba(X)[:, np.argsort(self._weka_order)]

    def predict(self, X: ArrayLike) -> NDArray[np.generic]:
        """Predict class labels.

        Parameters
        ----------
        X : DataFrame, array-like or sparse matrix of shape (n_rows, n_features)
            The features.

        Returns
        -------
        ndarray of shape (n_rows,)

        Raises
        ------
        LearnerError
            If Weka leaves a row unclassified.
        """
        weka_indices = find_most_probable(self.predict_proba(X)[:, self._weka_order])
        if unclassified_count := int(np.isnan(weka_indices).sum()):
            raise LearnerError(
                f"Weka leaves {unclassified_count} rows unclassified. Use model_.predict, which returns None for them."
            )
        class_indices = self._weka_order[weka_indices.astype(int)]
        labels: NDArray[np.generic] = np.asarray(self.classes_)[class_indices]
        return labels
