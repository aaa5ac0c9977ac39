"""The metrics of a clustering that follow from its assignments."""

from collections import Counter
from collections.abc import Sequence


def count_cluster_sizes(assignments: Sequence[int], cluster_count: int) -> list[int]:
    """Return the number of rows in each cluster. A negative assignment is an unclustered row."""
    counts = Counter(assignments)
    return [counts[cluster] for cluster in range(cluster_count)]


def count_clustering_errors(assignments: Sequence[int], classes: Sequence[int], cluster_classes: Sequence[int]) -> int:
    """Count the rows whose class is not their cluster's. Rows with a negative cluster or class do not count."""
    pairs = zip(assignments, classes, strict=True)
    return sum(cluster >= 0 and actual >= 0 and cluster_classes[cluster] != actual for cluster, actual in pairs)
