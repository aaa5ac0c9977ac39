"""`wb.Model`."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from wekabridge import files
from wekabridge.data.costs import CostSource
from wekabridge.data.loading import DataSource
from wekabridge.errors import LearnerError, emit_warnings
from wekabridge.evaluation.result import Result
from wekabridge.inference.scoring import score_model
from wekabridge.io.csv_options import CsvOptions
from wekabridge.models.coefficients import tabulate_coefficients, tabulate_importances
from wekabridge.models.inner_model import find_inner_model
from wekabridge.models.rules import list_rules
from wekabridge.models.state import ModelState
from wekabridge.schema import FloatArray

if TYPE_CHECKING:
    import pandas as pd


class Model:
    """A trained Weka classifier. Create it with `wb.train` or `wb.load_model`.

    ``str(model)`` is Weka's text representation. A model pickles, and threads may share it.

    Examples
    --------
    >>> model = wb.train("J48", "arff_data/iris.arff")
    >>> model.predict([[5.0, 3.4, 1.5, 0.2]]).tolist()
    ['Iris-setosa']
    """

    __slots__ = ("__weakref__", "_state")

    def __init__(self, state: ModelState) -> None:
        self._state = state

    def __reduce__(self) -> tuple[object, ...]:
        return Model, (self._state,)

    def __repr__(self) -> str:
        if self._state.optional_training is None:
            return f"Model({self.command!r}, no header)"
        return f"Model({self.command!r}, class {self._state.target.name!r})"

    def __str__(self) -> str:
        return self._state.format_text()

    @property
    def command(self) -> str:
        """str: The classifier's full Weka command line."""
        return self._state.command

    @property
    def labels(self) -> list[str]:
        """list of str: The class labels, in the order of the columns of `predict_proba`."""
        return list(self._state.target.values)

    def predict(
        self,
        rows: DataSource,
        *,
        header: bool | None = None,
        sep: str | None = None,
        decimal: str | None = None,
        encoding: str | None = None,
    ) -> NDArray[np.generic]:
        """Predict the target of each row.

        Parameters
        ----------
        rows : Dataset, path-like, DataFrame, array, list, dict or Series
            Any source that `wb.load` accepts, with or without the target, or one row as a dict or a Series. Columns
            are matched by name, and those of an array by position. The model applies its training data's filters,
            unless the rows already have them.
        header, sep, decimal, encoding : optional
            The options of `wb.load` for a file.

        Returns
        -------
        ndarray of shape (n_rows,)
            Labels or numbers. A row that Weka leaves unclassified has None.
        """
        predictions = self._state.predict_values(rows, CsvOptions(header, sep, decimal, encoding))
        emit_warnings(predictions.notes)
        return predictions.predicted

    def predict_proba(
        self,
        rows: DataSource,
        *,
        header: bool | None = None,
        sep: str | None = None,
        decimal: str | None = None,
        encoding: str | None = None,
    ) -> FloatArray:
        """Predict the class probabilities of each row.

        Parameters
        ----------
        rows : Dataset, path-like, DataFrame, array or list
            The rows, as for `predict`.
        header, sep, decimal, encoding : optional
            The options of `wb.load` for a file.

        Returns
        -------
        ndarray of shape (n_rows, n_labels)
            A column for each of `labels`.

        Raises
        ------
        LearnerError
            If the target is numeric.
        """
        predictions = self._state.predict_values(rows, CsvOptions(header, sep, decimal, encoding))
        if not predictions.labels:
            raise LearnerError("The target is numeric, so it has no probabilities. Use predict.")
        emit_warnings(predictions.notes)
        return predictions.distributions

    def predictions(
        self,
        rows: DataSource,
        *,
        header: bool | None = None,
        sep: str | None = None,
        decimal: str | None = None,
        encoding: str | None = None,
    ) -> "pd.DataFrame":
        """Predict the target and the class probabilities of each row.

        Parameters
        ----------
        rows : Dataset, path-like, DataFrame, array or list
            The rows, as for `predict`.
        header, sep, decimal, encoding : optional
            The options of `wb.load` for a file.

        Returns
        -------
        DataFrame
            Any ID columns, ``predicted``, and ``p(label)`` for each label. It has the index of `rows`.
        """
        import pandas as pd

        from wekabridge.io.frame_writer import create_index

        predictions = self._state.predict(rows, CsvOptions(header, sep, decimal, encoding))
        emit_warnings(predictions.notes)
        row_labels = predictions.origin.row_labels
        return pd.DataFrame(predictions.to_columns(), index=None if row_labels is None else create_index(row_labels))

    def evaluate(
        self,
        test_data: DataSource,
        *,
        costs: "CostSource | None" = None,
        header: bool | None = None,
        sep: str | None = None,
        decimal: str | None = None,
        encoding: str | None = None,
    ) -> Result:
        """Score the model on labelled rows, without training it again.

        Parameters
        ----------
        test_data : Dataset, path-like or DataFrame
            The rows, as for `predict`, with the target.
        costs : dict, DataFrame or path-like, optional
            As for `wb.evaluate`.
        header, sep, decimal, encoding : optional
            The options of `wb.load` for a file.

        Returns
        -------
        Result
            It has one fold. As in Weka, `rae` and `rrse` are NaN, because they require the training rows.

        Examples
        --------
        >>> model = wb.train("J48", "arff_data/iris.arff")
        >>> float(model.evaluate("arff_data/iris.arff").summary().loc["pooled", "accuracy"])
        0.98
        """
        scores = score_model(self._state, test_data, CsvOptions(header, sep, decimal, encoding), costs=costs)
        emit_warnings(scores.task.test_set.notes)
        return Result(scores)

    def get_rules(self) -> "pd.DataFrame":
        """Tabulate the rules of a rule list, or the leaves of a tree, in Weka's order and at full precision.

        Returns
        -------
        DataFrame
            ``conditions`` is a tuple of conditions, each with an ``attribute``, an ``operator`` and a ``value``.
            ``prediction`` is a label, a number, or a column of `get_coefficients`. ``weight`` is that of the training
            rows, and ``errors`` is their misclassified weight or mean squared error; NaN if Weka does not keep them.

        Examples
        --------
        >>> wb.train("J48", "arff_data/iris.arff").get_rules().loc[0, ["conditions", "prediction"]].tolist()
        [(petalwidth <= 0.6,), 'Iris-setosa']
        """
        import pandas as pd

        return pd.DataFrame(list_rules(find_inner_model(self._state)))

    def get_coefficients(self) -> "pd.DataFrame":
        """Tabulate the coefficients of a linear model, or of a model tree's leaves, as Weka prints them.

        Returns
        -------
        DataFrame
            A row for each attribute after the learner's own filters, and the row ``"(intercept)"``. A column for the
            numeric target, or for each class, pair of classes or leaf. SMO's apply to its normalized attributes.

        Examples
        --------
        >>> wb.train("LinearRegression", "arff_data/cpu.arff").get_coefficients().loc["CACH"].round(4).tolist()
        [0.6298]
        """
        import pandas as pd

        return pd.DataFrame(tabulate_coefficients(find_inner_model(self._state))).rename_axis("attribute")

    def get_feature_importances(self) -> "pd.Series":
        """Return RandomForest's attribute importance: the mean impurity decrease of the nodes that use each feature.

        Returns
        -------
        Series
            Weka's values, in the order of the columns. Unlike scikit-learn's, they do not sum to 1.
        """
        import pandas as pd

        return pd.Series(tabulate_importances(self._state), name="importance").rename_axis("attribute")

    def export_python(
        self, path: files.PathLike, data: "DataSource | None" = None, *, prefiltered: bool = False
    ) -> None:
        """Write a module that predicts as Weka does, and needs only Python's standard library.

        It has ``LABELS``, ``predict(record)`` and ``predict_proba(record)``. As a script, it scores a CSV file.

        Parameters
        ----------
        path : path-like
            A name that ends in ``.py``.
        data : Dataset or any source that `wb.load` accepts, optional
            Rows on which the module is compared with Weka, in addition to generated ones.
        prefiltered : bool, default=False
            Whether the module's records already have the Preprocess filters of the training data.

        Raises
        ------
        LearnerError
            If a scheme, an option or a filter is not covered. No file is written.
        CrossCheckError
            If the module differs from Weka by more than 1e-9. No file is written.
        """
        from wekabridge.models.export.exporter import export_model

        export_model(self._state, path, data, CsvOptions(), prefiltered)

    def save(self, path: files.PathLike) -> None:
        """Write a Weka ``.model`` file with the training header, the fitted filters and the types of the labels.

        Parameters
        ----------
        path : path-like
            The file. It is gzip-compressed if its name ends in ``.gz``. An existing file is replaced only when the
            new one is complete.
        """
        files.check_output_path(path, self._state.input_paths)
        content = self._state.serialize()
        with files.write_atomically(path) as file:
            file.write(content)


def get_model_state(model: Model) -> ModelState:
    """Return the content of `model`, for use inside wekabridge."""
    return model._state
