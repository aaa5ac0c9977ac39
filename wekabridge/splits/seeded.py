"""Splitters that sample rows with Weka's random numbers."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sized
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from wekabridge.errors import SplitError
from wekabridge.schema import RowIndices, convert_to_indices
from wekabridge.splits.base import Fold, Splitter, Target, check_fold_count, check_row_count
from wekabridge.validation import check_integer
from wekabridge.weka.sampling import RowSampler, create_index_instances

_TrainTestIndices: TypeAlias = tuple[RowIndices, RowIndices]
_RepeatSampler: TypeAlias = Callable[[RowSampler], Iterator[_TrainTestIndices]]


class _SeededSplitter(Splitter):
    seed: int
    repeats: int

    def __post_init__(self) -> None:
        check_integer("seed", self.seed, -(2**31), SplitError)
        check_integer("repeats", self.repeats, 1, SplitError)

    @abstractmethod
    def _prepare_sampling(self, target: Target) -> _RepeatSampler:
        """Return the function that yields the folds of one repeat."""

    def iter_folds(self, target: Target) -> Iterator[Fold]:
        sample_repeat = self._prepare_sampling(target)
        for repeat in range(1, self.repeats + 1):
            sampler = RowSampler(self.get_seed(repeat))
            for number, (train_indices, test_indices) in enumerate(sample_repeat(sampler), start=1):
                yield Fold(repeat, number, train_indices, test_indices)

    def get_seed(self, repeat: int) -> int:
        return int(self.seed) + repeat - 1

    def _describe_seeds(self) -> str:
        return f"seed {self.seed}" if self.repeats == 1 else f"seeds {self.seed} to {self.get_seed(self.repeats)}"


@dataclass(frozen=True)
class _CrossValidation(_SeededSplitter):
    n_splits: int = 10
    seed: int = 1
    repeats: int = 1

    def __post_init__(self) -> None:
        check_fold_count(self.n_splits)
        super().__post_init__()

    def count_folds(self, row_count: int) -> int:
        return self.n_splits * self.repeats

    def _prepare_folds(self, target: Target, is_stratified: bool) -> _RepeatSampler:
        check_row_count(self.n_splits, len(target))
        instances = create_index_instances(target.row_indices, target.values if is_stratified else None)
        return lambda sampler: sampler.iter_cross_validation(instances, int(self.n_splits), is_stratified)

    def describe(self) -> str:
        return f"{type(self).__name__.lower()}, {self.n_splits} folds, {self._describe_seeds()}"


class Shuffled(_CrossValidation):
    """K-fold cross-validation on shuffled rows, without stratification.

    Parameters
    ----------
    n_splits : int, default=10
        Number of folds.
    seed : int, default=1
        Seed of Weka's random number generator.
    repeats : int, default=1
        Number of repetitions. Repeat ``r`` uses ``seed + r - 1``.
    """

    def _prepare_sampling(self, target: Target) -> _RepeatSampler:
        return self._prepare_folds(target, is_stratified=False)


class Stratified(_CrossValidation):
    """The Explorer's stratified cross-validation, with the same rows in the same order.

    The rows of a numeric target are only shuffled.

    Parameters
    ----------
    n_splits : int, default=10
        Number of folds.
    seed : int, default=1
        Seed of Weka's random number generator.
    repeats : int, default=1
        Number of repetitions. Repeat ``r`` uses ``seed + r - 1``.

    Examples
    --------
    >>> wb.Stratified(10, repeats=3).describe()
    'stratified, 10 folds, seeds 1 to 3'
    """

    def _prepare_sampling(self, target: Target) -> _RepeatSampler:
        return self._prepare_folds(target, is_stratified=target.class_count > 0)

    def split(
        self, X: Sized, y: ArrayLike | None = None, groups: ArrayLike | None = None
    ) -> Iterator[_TrainTestIndices]:
        if y is None:
            raise SplitError("Stratified requires y. Pass it, or use Shuffled.")
        return super().split(X, y, groups)


def count_training_rows(row_count: int, train_percent: float) -> int:
    """Return the training size of the Explorer's percentage split, which rounds half up."""
    return math.floor(row_count * train_percent / 100 + 0.5)


@dataclass(frozen=True)
class Holdout(_SeededSplitter):
    """A train/test split: the Explorer's percentage split, or the Experimenter's.

    Parameters
    ----------
    train_percent : float, default=66
        Percentage of the rows that are used for training, from 1 to below 100.
    seed : int, default=1
        Seed of Weka's random number generator.
    repeats : int, default=1
        Number of repetitions. Repeat ``r`` uses ``seed + r - 1``.
    preserve_order : bool, default=False
        Whether to train on the first rows instead of shuffling.
    stratify : bool, default=False
        Whether to split each class separately, as the Experimenter does. The sizes then vary with the seed.

    Examples
    --------
    >>> [test.tolist() for _, test in wb.Holdout(60, preserve_order=True).split(range(5))]
    [[3, 4]]
    """

    train_percent: float = 66
    seed: int = 1
    repeats: int = 1
    preserve_order: bool = False
    stratify: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        percent = float(self.train_percent) if isinstance(self.train_percent, Real) else math.nan
        if not 1 <= percent < 100:
            hint = f" For that fraction, use {percent * 100:g}." if 0 < percent < 1 else ""
            raise SplitError(
                f"train_percent must be a percentage from 1 to below 100; got {self.train_percent!r}.{hint}"
            )
        if self.preserve_order and (self.stratify or self.repeats > 1 or self.seed != 1):
            raise SplitError(
                "preserve_order=True uses no random numbers, so it excludes seed=, stratify= and repeats=."
            )

    @property
    def tests_consecutive_rows(self) -> bool:
        return self.preserve_order

    def count_folds(self, row_count: int) -> int:
        return self.repeats

    def describe(self) -> str:
        name = "stratified holdout" if self.stratify else "holdout"
        order_text = "order preserved" if self.preserve_order else self._describe_seeds()
        return f"{name}, {self.train_percent:g}% train, {order_text}"

    def _prepare_sampling(self, target: Target) -> _RepeatSampler:
        return partial(self._sample_repeat, target)

    def _sample_repeat(self, target: Target, sampler: RowSampler) -> Iterator[_TrainTestIndices]:
        row_indices = target.row_indices if self.preserve_order else sampler.shuffle_rows(target.row_indices)
        if not self.stratify:
            train_indices, test_indices = np.split(row_indices, [count_training_rows(len(target), self.train_percent)])
        elif target.class_count:
            train_indices, test_indices = self._split_each_class(row_indices, target, sampler)
        else:
            train_indices, test_indices = self._split_with_random_rounding(row_indices, sampler)
        if not len(train_indices) or not len(test_indices):
            raise SplitError(
                f"train_percent={self.train_percent:g} of {len(target)} rows leaves no rows for "
                f"{'testing' if len(train_indices) else 'training'}. Use another percentage, or more data."
            )
        yield train_indices, test_indices

    def _split_with_random_rounding(self, row_indices: RowIndices, sampler: RowSampler) -> _TrainTestIndices:
        fractional_part, integer_part = math.modf(len(row_indices) * self.train_percent / 100)
        train_count = int(integer_part)
        if sampler.draw_uniform() < fractional_part:
            train_count += 1
        return row_indices[:train_count], row_indices[train_count:]

    def _split_each_class(self, row_indices: RowIndices, target: Target, sampler: RowSampler) -> _TrainTestIndices:
        # Rows with a missing target form one more class.
        class_indices = convert_to_indices(target.values[row_indices], missing_index=target.class_count)
        class_splits = [
            self._split_with_random_rounding(row_indices[class_indices == class_index], sampler)
            for class_index in range(target.class_count + 1)
        ]
        train_indices = sampler.shuffle_rows(np.concatenate([train for train, _ in class_splits]))
        test_indices = sampler.shuffle_rows(np.concatenate([test for _, test in class_splits]))
        return train_indices, test_indices
