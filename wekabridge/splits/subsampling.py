"""The subsamples of the training rows for a learning curve."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from wekabridge.schema import RowIndices, convert_to_indices
from wekabridge.splits.base import Fold, Target


@dataclass(frozen=True)
class Subsample:
    """A stratified fraction of the rows. With one seed, a smaller fraction is a subset of a larger one."""

    fraction: float
    seed: int

    def _select_rows(self, fold: Fold, target: Target) -> RowIndices:
        row_count = len(fold.train_indices)
        positions = np.random.default_rng([self.seed, fold.repeat, fold.number]).permutation(row_count)
        if target.class_count:
            classes = convert_to_indices(target.values[fold.train_indices[positions]], target.class_count)
            class_sizes = np.bincount(classes)
            ranks = np.empty(row_count)
            ranks[np.argsort(classes, kind="stable")] = np.arange(row_count)
            ranks -= (class_sizes.cumsum() - class_sizes)[classes]
            # Each row's quantile within its class interleaves the classes, and starts with one row of each.
            positions = positions[np.argsort(ranks / class_sizes[classes], kind="stable")]
        selected_count = max(1, math.floor(self.fraction * row_count + 0.5))
        return fold.train_indices[np.sort(positions[:selected_count])]

    def reduce_folds(self, folds: Iterable[Fold], target: Target) -> Iterator[Fold]:
        """Yield each fold with fewer training rows, in their original order."""
        for fold in folds:
            yield replace(fold, train_indices=self._select_rows(fold, target))
