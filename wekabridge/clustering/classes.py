"""The classes-to-clusters evaluation: the one-to-one mapping with the fewest errors."""

import math
from dataclasses import dataclass

import numpy as np

from wekabridge.schema import Attribute, IndexArray
from wekabridge.weka import clusterers
from wekabridge.weka.statistics import format_decimal

NO_CLASS = -1

_MAX_SEARCH_SIZE = 1e9  # a few seconds of Weka's exhaustive search


@dataclass(frozen=True, eq=False)
class ClassMapping:
    """The class of each cluster. `is_from_weka` is False if Weka's search would not have finished."""

    target: Attribute
    row_classes: IndexArray  # NO_CLASS for a missing value
    counts: IndexArray  # a row per cluster, and a column per class
    cluster_classes: list[int]
    error_count: int
    is_from_weka: bool

    @property
    def error(self) -> float:
        """As in Weka, the denominator includes the rows without a class."""
        return self.error_count / len(self.row_classes)

    def get_label(self, cluster: int) -> str | None:
        class_index = self.cluster_classes[cluster]
        return None if class_index == NO_CLASS else self.target.values[class_index]


def _is_search_feasible(counts: IndexArray) -> bool:
    """Each cluster takes one of its classes or none, and each class one of its clusters or none."""
    log_size = min(np.log1p(np.count_nonzero(counts, axis=axis)).sum() for axis in (0, 1))
    return bool(log_size + math.log(len(counts)) <= math.log(_MAX_SEARCH_SIZE))


def _solve_assignment(counts: IndexArray) -> tuple[list[int], int]:
    from scipy.optimize import linear_sum_assignment

    cluster_classes = np.full(len(counts), NO_CLASS)
    clusters, classes = linear_sum_assignment(counts, maximize=True)
    cluster_classes[clusters] = np.where(counts[clusters, classes] > 0, classes, NO_CLASS)
    return cluster_classes.tolist(), int(counts.sum() - counts[clusters, classes].sum())


def map_classes(
    target: Attribute, row_classes: IndexArray, assignments: IndexArray, cluster_count: int
) -> ClassMapping:
    """Find the mapping. Rows without a class or a cluster do not count."""
    counts = np.zeros((cluster_count, len(target.values)), np.intp)
    is_counted = (row_classes != NO_CLASS) & (assignments != clusterers.UNCLUSTERED)
    np.add.at(counts, (assignments[is_counted], row_classes[is_counted]), 1)
    is_feasible = _is_search_feasible(counts)
    cluster_classes, error_count = clusterers.map_classes(counts) if is_feasible else _solve_assignment(counts)
    return ClassMapping(target, row_classes, counts, cluster_classes, error_count, is_feasible)


def _compute_width(number: int) -> int:
    """Weka's formula, which gives 3 for 1000 because of a rounding error."""
    return 1 + int(math.log(max(number, 1)) / math.log(10))


def format_mapping(mapping: ClassMapping) -> str:
    """Return the section of the Explorer's output."""
    counts = mapping.counts
    clusters = np.flatnonzero(counts.sum(axis=1)).tolist()
    cluster_width = _compute_width(len(counts))
    cell_width = max(cluster_width, _compute_width(int(counts.max())))

    def format_row(numbers: list[int]) -> str:
        return "".join(f" {number:>{cell_width}}" for number in numbers)

    lines = ["", "", f"Class attribute: {mapping.target.name}", "Classes to Clusters:", ""]
    lines.append(f"{format_row(clusters)}  <-- assigned to cluster")
    for label, class_counts in zip(mapping.target.values, counts[clusters].T.tolist(), strict=True):
        lines.append(f"{format_row(class_counts)} | {label}")
    lines.append("")
    for cluster in clusters:
        cluster_label = mapping.get_label(cluster)
        lines.append(f"Cluster {cluster:>{cluster_width}} <-- {'No class' if cluster_label is None else cluster_label}")
    percent_text = format_decimal(mapping.error * 100, 8, 4)
    lines += ["", f"Incorrectly clustered instances :\t{float(mapping.error_count)}\t{percent_text} %", ""]
    return "\n".join(lines)
