"""`wb.WekaFilter`."""

from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import TransformerMixin
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted

from wekabridge.data.alignment import align_rows
from wekabridge.data.columns import select_columns
from wekabridge.data.dataset import Dataset, get_state
from wekabridge.data.filtering import convert_to_filter, fit_filter, transform_rows
from wekabridge.data.loading import load
from wekabridge.data.training_header import TrainingHeader
from wekabridge.errors import InputError, LearnerError, emit_warnings
from wekabridge.estimators.base import RandomState, WekaEstimator, align_by_position, merge_options
from wekabridge.io.column_types import IdSelection
from wekabridge.io.csv_options import CsvOptions
from wekabridge.io.frame_reader import ArrayLike
from wekabridge.io.frame_writer import create_frame
from wekabridge.java import threads
from wekabridge.weka.class_lookup import FILTERS
from wekabridge.weka.schemes import Scheme


class WekaFilter(TransformerMixin, WekaEstimator):
    """A Weka attribute filter as a scikit-learn transformer, for preprocessing or feature selection.

    Parameters
    ----------
    filter : str, default="Normalize"
        A Weka command line. A filter that drops or adds rows is rejected.
    options : dict, optional
        Weka options that override those in `filter`.
    id_column : str, int, list of them or False, optional
        The columns of X that are not features, as in `wb.load`. By default they are detected.
    random_state : int or RandomState, optional
        The seed of a randomized scheme. The default is Weka's, which is fixed.
    **weka_options
        The same, as keywords: ``S=2`` is ``-S 2``.

    Examples
    --------
    >>> wb.WekaFilter("Normalize").fit_transform([[1, 10], [3, 30]]).tolist()
    [[0.0, 0.0], [1.0, 1.0]]
    """

    def __init__(
        self,
        filter: str = "Normalize",
        options: dict[str, object] | None = None,
        *,
        id_column: IdSelection = None,
        random_state: RandomState = None,
        **weka_options: object,
    ) -> None:
        self.filter = filter
        self.id_column = id_column
        self.random_state = random_state
        self.options = merge_options(options, weka_options)

    def _create_scheme(self) -> Scheme:
        return convert_to_filter(self._configure_command(self.filter, FILTERS))

    def _load_supervised_data(self, X: ArrayLike, y: ArrayLike) -> Dataset:
        target = self._validate_target(X, y)
        if type_of_target(target) == "continuous":
            return load(align_by_position(X, target), numeric=-1, id_column=self.id_column)
        return load(align_by_position(X, target), nominal=-1, id_column=self.id_column)

    def fit(self, X: ArrayLike, y: ArrayLike = None) -> Self:
        """Fit the filter.

        Parameters
        ----------
        X : DataFrame, array-like or sparse matrix of shape (n_rows, n_features)
            The features.
        y : array-like of shape (n_rows,), optional
            The target, which a supervised filter requires.

        Returns
        -------
        self
        """
        X = self._validate_features(X, reset=True)
        scheme = self._create_scheme()
        if ".instance." in scheme.class_name and "Sparse" not in scheme.short_name:
            raise LearnerError(
                f"{scheme.short_name} changes the rows, which a transformer cannot do. Use wb.evaluate with filters=."
            )
        is_supervised = y is not None and ".unsupervised." not in scheme.class_name
        dataset = self._load_supervised_data(X, y) if is_supervised else load(X, False, id_column=self.id_column)
        data = get_state(dataset)
        self.filter_, output = threads.run_in_worker(lambda: fit_filter(scheme, data))
        self._training_header = TrainingHeader(data.header, id_names=data.origin.id_names)
        self._output_header = output.header
        self._output_names = [output.attributes[index].name for index in output.feature_indices]
        return self

    def transform(self, X: ArrayLike) -> ArrayLike:
        """Apply the fitted filter.

        Parameters
        ----------
        X : DataFrame, array-like or sparse matrix of shape (n_rows, n_features)
            The features.

        Returns
        -------
        ndarray, sparse matrix or DataFrame
            A DataFrame if any output column is not numeric.
        """
        rows, notes = align_rows(self._validate_features(X, reset=False), self._training_header, CsvOptions())
        emit_warnings(notes)
        output = threads.run_in_worker(lambda: transform_rows(self.filter_, rows, self._output_header, []))
        table = select_columns(output.table, output.feature_indices)
        if all(attribute.kind == "numeric" for attribute in table.attributes):
            return table.cells
        return create_frame(table, X.index if isinstance(X, pd.DataFrame) else None)

    def get_feature_names_out(self, input_features: ArrayLike = None) -> NDArray[np.object_]:
        """Get the names of the output columns.

        Parameters
        ----------
        input_features : array-like of str, optional
            The names of the input columns. The default is those seen in `fit`.

        Returns
        -------
        ndarray of str
        """
        check_is_fitted(self)
        fitted_names = self._get_feature_names()
        input_names = fitted_names if input_features is None else list(input_features)
        if hasattr(self, "feature_names_in_") and input_names != fitted_names:
            raise InputError("input_features is not equal to feature_names_in_.")
        if len(input_names) != len(fitted_names):
            raise InputError(f"input_features should have length equal to number of features ({len(fitted_names)}).")
        renamed_columns = dict(zip(fitted_names, input_names, strict=True))
        return np.array([renamed_columns.get(name, name) for name in self._output_names], dtype=object)
