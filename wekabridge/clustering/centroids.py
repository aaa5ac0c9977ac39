"""The center of each cluster."""

from dataclasses import replace

import numpy as np

from wekabridge.clustering.runner import ClusteringRun
from wekabridge.schema import Attribute, FloatArray, IndexArray, Table
from wekabridge.weka import clusterers


def _summarize_column(attribute: Attribute, cells: FloatArray, assignments: IndexArray, count: int) -> FloatArray:
    """Return the mean, or for labels the mode, of each cluster's rows."""
    is_present = ~np.isnan(cells) & (assignments != clusterers.UNCLUSTERED)
    cells, assignments = cells[is_present], assignments[is_present]
    sizes = np.bincount(assignments, minlength=count)
    if not attribute.is_indexed:
        return np.bincount(assignments, cells, count) / np.where(sizes, sizes, np.nan)
    pairs, pair_counts = np.unique(np.column_stack([assignments, cells]), axis=0, return_counts=True)
    pairs = pairs[np.argsort(-pair_counts, kind="stable")]
    clusters, first_indices = np.unique(pairs[:, 0].astype(int), return_index=True)
    modes = np.full(count, np.nan)
    modes[clusters] = pairs[first_indices, 1]
    return modes


def compute_centroids(run: ClusteringRun) -> Table:
    """Return a row per cluster: Weka's own center, or where it has none, the mean or the mode of the assigned rows."""
    table, cluster_count = run.rows.table, run.model.cluster_count
    cells = run.model.call_with_clusterer(clusterers.read_centroids)
    if cells is None:
        cells = np.full((cluster_count, len(table.attributes)), np.nan)
    absent_indices = np.flatnonzero(np.isnan(cells).all(axis=0)).tolist()
    if absent_indices and table.is_sparse:
        table = replace(table, cells=table.cells.tocsc())
    for index in absent_indices:
        column = table.get_column(index)[run.row_indices]
        cells[:, index] = _summarize_column(table.attributes[index], column, run.assignments, cluster_count)
    attributes = tuple(replace(attribute, dtype=None) for attribute in table.attributes)  # a mean is not an integer
    return Table(table.relation, attributes, cells, np.ones(cluster_count))
