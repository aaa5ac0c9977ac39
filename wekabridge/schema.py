"""The plain values that pass between layers. None of them holds a Java object."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

FloatArray: TypeAlias = NDArray[np.float64]
BoolArray: TypeAlias = NDArray[np.bool_]
IndexArray: TypeAlias = NDArray[np.intp]
RowIndices: TypeAlias = NDArray[np.int32]
AttributeKind: TypeAlias = Literal["numeric", "nominal", "string", "date"]

ISO_DATE_FORMAT = "yyyy-MM-dd'T'HH:mm:ss.SSS"
DEFAULT_RELATION = "data"  # of data in memory


@dataclass(frozen=True)
class Attribute:
    """The name and type of a column.

    Attributes
    ----------
    name : str
        Column name.
    kind : {"numeric", "nominal", "string", "date"}
        Weka's attribute type.
    values : tuple of str
        The labels of a nominal column, or the distinct texts of a string column.
    date_format : str
        Java's date pattern, for a date column.
    weight : float
        Weka's attribute weight.
    dtype : object
        The pandas dtype of the source column, if it is restored on conversion to a DataFrame.
    original_values : tuple
        `values` before their conversion to text; empty if the source had text.
    date_order : str
        The order of the fields, such as "dmy", in the text from which a date column's type was inferred.
    """

    name: str
    kind: AttributeKind = "numeric"
    values: tuple[str, ...] = ()
    date_format: str = ISO_DATE_FORMAT
    weight: float = 1.0
    dtype: Any = field(default=None, compare=False, repr=False)
    original_values: tuple[object, ...] = field(default=(), compare=False, repr=False)
    date_order: str = field(default="", compare=False, repr=False)

    @property
    def is_indexed(self) -> bool:
        """Whether the column's cells are indices into `values`."""
        return self.kind in ("nominal", "string")

    @property
    def typed_values(self) -> tuple[object, ...]:
        """`values` with the types that the source had."""
        return self.original_values or self.values


@dataclass(frozen=True)
class Header:
    """The structure of data, without its rows."""

    relation: str
    attributes: tuple[Attribute, ...]
    target_index: int | None

    @property
    def names(self) -> list[str]:
        return [attribute.name for attribute in self.attributes]

    @property
    def target(self) -> Attribute | None:
        return None if self.target_index is None else self.attributes[self.target_index]


@dataclass(frozen=True, eq=False)
class Table:
    """Data in Weka's encoding: one float per cell.

    NaN is a missing value, a nominal or string cell is an index into its attribute's values, and a date is in
    milliseconds since 1970 UTC.
    """

    relation: str
    attributes: tuple[Attribute, ...]
    cells: Any  # a 2-D numpy array or a scipy CSR array; scipy has no type annotations
    weights: FloatArray

    @property
    def is_sparse(self) -> bool:
        return not isinstance(self.cells, np.ndarray)

    @property
    def names(self) -> list[str]:
        return [attribute.name for attribute in self.attributes]

    @property
    def row_count(self) -> int:
        return len(self.weights)

    def get_column(self, index: int) -> FloatArray:
        """Return one column as a dense array."""
        column: FloatArray = self.cells[:, [index]].toarray().ravel() if self.is_sparse else self.cells[:, index]
        return column

    def select_rows(self, row_indices: IndexArray) -> "Table":
        """Return a copy of these rows, in this order."""
        return Table(self.relation, self.attributes, self.cells[row_indices], self.weights[row_indices])

    def list_arrays(self) -> list[NDArray[np.number]]:
        """Return the arrays that store the cells, and then the weights."""
        cell_arrays = [self.cells.data, self.cells.indices, self.cells.indptr] if self.is_sparse else [self.cells]
        return [*cell_arrays, self.weights]


class ModelOutput(NamedTuple):
    """A fitted model's output. For a nominal target, a prediction is a label index, or NaN if there is none."""

    predicted: FloatArray
    distributions: FloatArray  # a column per label; the predicted value as the only column for a numeric target
    rankings: FloatArray | None = None  # scores from 0 to 1 that rank the rows, if `distributions` has only 0 and 1

    def slice_rows(self, rows: slice) -> "ModelOutput":
        """Return a view of some rows."""
        rankings = None if self.rankings is None else self.rankings[rows]
        return ModelOutput(self.predicted[rows], self.distributions[rows], rankings)


@dataclass(frozen=True, eq=False)
class FoldPredictions:
    """A model's output for the test rows of one fold, with their actual targets and weights."""

    actual: FloatArray
    predicted: FloatArray
    distributions: FloatArray
    weights: FloatArray
    rankings: FloatArray | None = None


def select_rankings(fold_predictions: Sequence[FoldPredictions]) -> list[FoldPredictions]:
    """Return the predictions for ROC and precision-recall curves, with any rankings as their distributions."""
    return [
        fold if fold.rankings is None else replace(fold, distributions=fold.rankings, rankings=None)
        for fold in fold_predictions
    ]


def concatenate_decisions(fold_predictions: Sequence[FoldPredictions]) -> tuple[FloatArray, FloatArray, FloatArray]:
    """Pool the targets, the predictions and the weights of several folds."""
    if len(fold_predictions) == 1:
        [fold] = fold_predictions
        return fold.actual, fold.predicted, fold.weights
    return (
        np.concatenate([fold.actual for fold in fold_predictions]),
        np.concatenate([fold.predicted for fold in fold_predictions]),
        np.concatenate([fold.weights for fold in fold_predictions]),
    )


def concatenate_predictions(fold_predictions: Sequence[FoldPredictions]) -> FoldPredictions:
    """Pool the predictions of several folds, with their distributions."""
    if len(fold_predictions) == 1:
        return fold_predictions[0]
    actual, predicted, weights = concatenate_decisions(fold_predictions)
    return FoldPredictions(
        actual, predicted, np.concatenate([fold.distributions for fold in fold_predictions]), weights
    )


def find_most_probable(distributions: FloatArray) -> FloatArray:
    """Apply Weka's decision rule: the first label with the highest probability, or NaN if all are zero."""
    probabilities = np.fmax(distributions, 0)
    return np.where(probabilities.any(axis=1), probabilities.argmax(axis=1), np.nan)


def convert_to_indices(cells: FloatArray, missing_index: int = -1) -> IndexArray:
    """Convert the cells of a nominal or string column to integers, with `missing_index` for a missing value."""
    return np.where(np.isnan(cells), missing_index, cells).astype(np.intp)


def decode_cells(cells: FloatArray, values: Sequence[object], missing_value: object = None) -> NDArray[np.object_]:
    """Return ``values[cell]`` for each cell of a nominal or string column, and `missing_value` for a missing one."""
    lookup_table = np.fromiter([*values, missing_value], dtype=object)
    return lookup_table[convert_to_indices(cells)]


def compute_offsets(lengths: Sequence[int]) -> IndexArray:
    """Return the index at which each of several concatenated sequences starts, and then the total length."""
    return np.array([0, *accumulate(lengths)], dtype=np.intp)


def create_row_indices(row_count: int) -> RowIndices:
    """Return the indices of all rows."""
    return np.arange(row_count, dtype=np.int32)


def convert_to_datetimes(milliseconds: FloatArray) -> NDArray[np.datetime64]:
    """Convert the cells of a date column to microsecond resolution, with NaT for a missing value."""
    microseconds = np.rint(np.nan_to_num(milliseconds) * 1000).astype(np.int64)
    return np.where(np.isnan(milliseconds), np.datetime64("NaT", "us"), microseconds.astype("datetime64[us]"))


def create_probability_columns(labels: Sequence[str], distributions: FloatArray) -> dict[str, NDArray[np.generic]]:
    """Return the column "p(label)" for each label."""
    return {f"p({label})": distributions[:, index] for index, label in enumerate(labels)}
