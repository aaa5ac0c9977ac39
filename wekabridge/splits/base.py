"""The interface of a splitter."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sized
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from wekabridge.errors import SplitError
from wekabridge.io.column_types import ColumnSpec
from wekabridge.schema import FloatArray, RowIndices, create_row_indices
from wekabridge.validation import check_integer


@dataclass(frozen=True, eq=False)
class Fold:
    """Two ordered arrays of row indices. Repeats and folds count from 1, and rows from 0."""

    repeat: int
    number: int
    train_indices: RowIndices
    test_indices: RowIndices


@dataclass(frozen=True, eq=False)
class Target:
    """The target column of the data to split."""

    values: FloatArray  # label indices or numbers; NaN if missing
    class_count: int  # 0 for a numeric target

    def __len__(self) -> int:
        return len(self.values)

    @property
    def row_indices(self) -> RowIndices:
        return create_row_indices(len(self))


def _count_rows(X: Sized) -> int:
    return int(X.shape[0]) if hasattr(X, "shape") else len(X)


def _create_target(X: Sized, y: ArrayLike | None) -> Target:
    if y is None:
        return Target(np.full(_count_rows(X), np.nan), class_count=0)
    from wekabridge.io import frame_reader, series_reader  # imports pandas

    spec = ColumnSpec("class", role="target")
    series = frame_reader.convert_to_series(y)
    if series.dtype.kind == "O":  # scikit-learn's labels need no inference
        spec = replace(spec, kind="nominal")
    attribute, values = series_reader.read_series(spec, series)
    return Target(values, len(attribute.values))


class Splitter(ABC):
    """An immutable rule that generates folds. It is also a scikit-learn cross-validator, for ``cv=``."""

    @abstractmethod
    def iter_folds(self, target: Target) -> Iterator[Fold]:
        """Yield the folds lazily."""

    @abstractmethod
    def count_folds(self, row_count: int) -> int:
        """Return the number of folds, over all repeats."""

    @abstractmethod
    def describe(self) -> str:
        """Describe the splitter for a report.

        Returns
        -------
        str
            A text such as "stratified, 10 folds, seed 1".
        """

    @property
    def tests_consecutive_rows(self) -> bool:
        """Whether each fold tests consecutive rows."""
        return False

    @property
    def is_deterministic(self) -> bool:
        """Whether `iter_folds` yields the same folds on every call."""
        return True

    def get_seed(self, repeat: int) -> int | None:
        """Return the random seed of a repeat, or None if the splitter has none."""
        return None

    def split(
        self, X: Sized, y: ArrayLike | None = None, groups: ArrayLike | None = None
    ) -> Iterator[tuple[RowIndices, RowIndices]]:
        """Generate the folds, as a scikit-learn cross-validator does.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            The features. Only the number of rows is used.
        y : array-like of shape (n_rows,), optional
            The target, which stratification requires.
        groups : None
            Present for compatibility with scikit-learn. These splitters cannot keep groups together.

        Yields
        ------
        train_indices, test_indices : ndarray of int
        """
        if groups is not None:
            raise SplitError(f"{self!r} would ignore groups. Use a splitter such as scikit-learn's GroupKFold.")
        for fold in self.iter_folds(_create_target(X, y)):
            yield fold.train_indices, fold.test_indices

    def get_n_splits(self, X: Sized | None = None, y: ArrayLike | None = None, groups: ArrayLike | None = None) -> int:
        """Count the folds, as a scikit-learn cross-validator does.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features), optional
            The features, which only `LeaveOneOut` requires.
        y, groups : array-like, optional
            Present for compatibility with scikit-learn.

        Returns
        -------
        int
        """
        return self.count_folds(0 if X is None else _count_rows(X))


def check_fold_count(n_splits: int) -> None:
    """Raise SplitError unless `n_splits` is an integer of 2 or more."""
    check_integer("n_splits", n_splits, 2, SplitError)


def check_row_count(n_splits: int, row_count: int) -> None:
    """Raise SplitError if some fold would have no test rows."""
    if n_splits > row_count:
        raise SplitError(f"n_splits must not exceed the number of rows ({row_count}); got n_splits={n_splits}.")
