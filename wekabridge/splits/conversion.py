"""Conversion of the `split` argument, and the adapter for scikit-learn's cross-validators."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from wekabridge.errors import SplitError
from wekabridge.messages import quote_value
from wekabridge.schema import RowIndices, convert_to_indices
from wekabridge.splits import ordered, seeded
from wekabridge.splits.base import Fold, Splitter, Target
from wekabridge.splits.names import SPLITTER_CLASS_NAMES

Groups: TypeAlias = Sequence[object] | np.ndarray | None


class CrossValidator(Protocol):
    """scikit-learn's interface for ``cv=``."""

    def split(self, X: ArrayLike, y: ArrayLike, groups: Groups, /) -> Iterable[tuple[ArrayLike, ArrayLike]]: ...

    def get_n_splits(self, X: ArrayLike, y: None, groups: Groups, /) -> int: ...


SplitterLike: TypeAlias = Splitter | CrossValidator | int | str | None


def _is_from_sklearn(cross_validator: CrossValidator) -> bool:
    return type(cross_validator).__module__.startswith("sklearn.")


def _select_rows(target: Target, selection: ArrayLike) -> RowIndices:
    if not np.size(selection):
        raise ValueError("a fold has no rows")
    row_indices: RowIndices = target.row_indices[np.asarray(selection)]
    return row_indices


class SklearnSplitter(Splitter):
    """A scikit-learn cross-validator, with its groups."""

    def __init__(self, cross_validator: CrossValidator, groups: Groups) -> None:
        # Shallow copies, so that the folds can be generated again even if the caller reuses the arguments.
        self._cross_validator = copy.copy(cross_validator)
        self._groups = copy.copy(groups)

    def __repr__(self) -> str:
        return " ".join(repr(self._cross_validator).split())

    def describe(self) -> str:
        return repr(self)

    @property
    def tests_consecutive_rows(self) -> bool:
        return type(self._cross_validator).__name__ == "KFold" and not getattr(self._cross_validator, "shuffle", True)

    @property
    def is_deterministic(self) -> bool:
        has_fixed_seed = isinstance(getattr(self._cross_validator, "random_state", 0), Integral)
        is_shuffled = getattr(self._cross_validator, "shuffle", True)
        return _is_from_sklearn(self._cross_validator) and (has_fixed_seed or not is_shuffled)

    def count_folds(self, row_count: int) -> int:
        try:
            return int(self._cross_validator.get_n_splits(np.empty((row_count, 1)), None, self._groups))
        except ValueError as error:
            raise SplitError(f"{self!r} cannot split this data: {error}") from None

    def iter_folds(self, target: Target) -> Iterator[Fold]:
        row_count = len(target)
        if self._groups is not None and len(self._groups) != row_count:
            raise SplitError(
                f"groups must have one item for each of the {row_count:,} rows; got {len(self._groups):,}."
            )
        y = convert_to_indices(target.values, target.class_count) if target.class_count else target.values
        folds_per_repeat = self.count_folds(row_count) // getattr(self._cross_validator, "n_repeats", 1)
        try:
            index_pairs = self._cross_validator.split(np.empty((row_count, 1)), y, self._groups)
            for fold_index, (train, test) in enumerate(index_pairs):
                repeat_index, index_in_repeat = divmod(fold_index, folds_per_repeat)
                yield Fold(
                    repeat_index + 1, index_in_repeat + 1, _select_rows(target, train), _select_rows(target, test)
                )
        except (ValueError, IndexError) as error:
            raise SplitError(f"{self!r} cannot split this data: {error}") from None


def get_splitter_class(name: str) -> type[Splitter]:
    """Return the class for one of `SPLITTER_CLASS_NAMES`."""
    module_members = vars(ordered) | vars(seeded)
    splitter_class: type[Splitter] = module_members[SPLITTER_CLASS_NAMES[name]]
    return splitter_class


def create_group_splitter(is_nominal: bool, n_splits: int, seed: int = 1) -> CrossValidator:
    """Return shuffled cross-validation that keeps each group in one fold, stratified as far as the groups allow."""
    from sklearn.model_selection import GroupKFold, StratifiedGroupKFold

    if n_splits < 2:
        raise SplitError("Cross-validation requires at least two groups, and at least two folds.")
    splitter_class = StratifiedGroupKFold if is_nominal else GroupKFold
    cross_validator: CrossValidator = splitter_class(n_splits, shuffle=True, random_state=seed)
    return cross_validator


def convert_to_splitter(split: SplitterLike, groups: Groups = None, is_nominal: bool = True) -> Splitter:
    """Convert the `split` and `groups` arguments. The default is the Explorer's cross-validation."""
    if split is None:
        split = seeded.Stratified()
    elif isinstance(split, Integral) and not isinstance(split, bool):
        split = seeded.Stratified(int(split)) if groups is None else create_group_splitter(is_nominal, int(split))
    elif isinstance(split, str) and split.lower() in SPLITTER_CLASS_NAMES:
        split = get_splitter_class(split.lower())()
    if isinstance(split, int | str | type) or not (hasattr(split, "split") and hasattr(split, "get_n_splits")):
        raise SplitError(
            "split must be a splitter such as wb.Holdout(70), a number of folds, or one of "
            f"{', '.join(map(repr, SPLITTER_CLASS_NAMES))}; got {quote_value(split)}."
        )
    ignores_groups = isinstance(split, Splitter) or (_is_from_sklearn(split) and "Group" not in type(split).__name__)
    if groups is not None and ignores_groups:
        raise SplitError(f"{split!r} would ignore groups=. Use a splitter such as scikit-learn's GroupKFold.")
    return split if isinstance(split, Splitter) else SklearnSplitter(split, groups)
