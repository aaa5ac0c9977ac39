"""Splitters that preserve the order of the rows."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wekabridge.errors import SplitError
from wekabridge.schema import create_row_indices
from wekabridge.splits.base import Fold, Splitter, Target, check_fold_count, check_row_count


def _create_block_fold(target: Target, number: int, begin: int, end: int) -> Fold:
    row_indices = target.row_indices
    train_indices = np.concatenate([row_indices[:begin], row_indices[end:]])
    test_indices = row_indices[begin:end].copy()  # a view would keep every row's index alive
    return Fold(1, number, train_indices, test_indices)


@dataclass(frozen=True)
class _BlockSplitter(Splitter):
    n_splits: int = 10

    def __post_init__(self) -> None:
        check_fold_count(self.n_splits)

    @property
    def tests_consecutive_rows(self) -> bool:
        return True

    def count_folds(self, row_count: int) -> int:
        return self.n_splits


class Tutorial(_BlockSplitter):
    """The begin/end loop of the "detailed cross-validation results" tutorial, exactly.

    That loop never tests the last row of any block except the final one. `Contiguous` tests every row.

    Parameters
    ----------
    n_splits : int, default=10
        Number of folds.

    Examples
    --------
    >>> [test.tolist() for _, test in wb.Tutorial(2).split(range(6))]
    [[0, 1], [3, 4, 5]]
    """

    def iter_folds(self, target: Target) -> Iterator[Fold]:
        row_count = len(target)
        block_size = row_count // self.n_splits
        if block_size < 2:
            raise SplitError(
                f"The tutorial's loop skips a row in each block, so n_splits={self.n_splits} requires "
                f"{2 * self.n_splits} rows; got {row_count}. Use fewer folds, or the contiguous split."
            )
        begin, end = 0, block_size - 1
        for number in range(1, self.n_splits + 1):
            if number == self.n_splits:
                end = row_count
            yield _create_block_fold(target, number, begin, end)
            begin, end = end + 1, end + block_size

    def describe(self) -> str:
        return f"tutorial loop, {self.n_splits} folds"


class Contiguous(_BlockSplitter):
    """K-fold cross-validation on consecutive blocks of rows, without shuffling.

    Parameters
    ----------
    n_splits : int, default=10
        Number of folds. The last fold also tests the remaining ``n_rows % n_splits`` rows.

    Examples
    --------
    >>> [test.tolist() for _, test in wb.Contiguous(2).split(range(5))]
    [[0, 1], [2, 3, 4]]
    """

    def iter_folds(self, target: Target) -> Iterator[Fold]:
        row_count = len(target)
        check_row_count(self.n_splits, row_count)
        block_size = row_count // self.n_splits
        for number in range(1, self.n_splits + 1):
            end = row_count if number == self.n_splits else number * block_size
            yield _create_block_fold(target, number, (number - 1) * block_size, end)

    def describe(self) -> str:
        return f"contiguous, {self.n_splits} folds"


@dataclass(frozen=True)
class LeaveOneOut(Splitter):
    """Leave-one-out cross-validation. Each fold trains on all other rows, in their original order."""

    def iter_folds(self, target: Target) -> Iterator[Fold]:
        if len(target) < 2:
            raise SplitError(f"Leave-one-out requires 2 or more rows; got {len(target)}.")
        for row_index in range(len(target)):
            yield _create_block_fold(target, row_index + 1, row_index, row_index + 1)

    def count_folds(self, row_count: int) -> int:
        return row_count

    def describe(self) -> str:
        return "leave-one-out"


@dataclass(frozen=True)
class TrainingSet(Splitter):
    """Evaluation on the training rows, as the Explorer's "Use training set". The estimate is optimistic."""

    def iter_folds(self, target: Target) -> Iterator[Fold]:
        yield Fold(1, 1, target.row_indices, target.row_indices)

    def count_folds(self, row_count: int) -> int:
        return 1

    def describe(self) -> str:
        return "training set"


@dataclass(frozen=True)
class SuppliedTestSet(Splitter):
    """One fold that trains on every row. Its test indices refer to another dataset."""

    test_row_count: int

    def iter_folds(self, target: Target) -> Iterator[Fold]:
        yield Fold(1, 1, target.row_indices, create_row_indices(self.test_row_count))

    def count_folds(self, row_count: int) -> int:
        return 1

    def describe(self) -> str:
        return f"supplied test set of {self.test_row_count:,} rows"
