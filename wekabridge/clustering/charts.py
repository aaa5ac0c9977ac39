"""The selection of the columns and the rows for a scatter plot of clusters."""

from typing import TYPE_CHECKING

import numpy as np

from wekabridge.clustering.runner import ClusteringRun
from wekabridge.io.column_types import ColumnKey, find_column_index
from wekabridge.schema import FloatArray, IndexArray

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MAX_POINT_COUNT = 5_000
_MAX_CANDIDATE_COUNT = 500


def _measure_separation(cells: FloatArray, assignments: IndexArray) -> float:
    """Return the fraction of a column's variance that lies between the clusters."""
    is_present = np.isfinite(cells)
    if not is_present.any():
        return 0.0
    deviations, groups = cells[is_present] - cells[is_present].mean(), assignments[is_present] + 1
    between_sum = (np.bincount(groups, deviations) ** 2 / np.maximum(np.bincount(groups), 1)).sum()
    return float(between_sum / ((deviations**2).sum() or 1))


def draw_clusters(run: ClusteringRun, x: ColumnKey | None, y: ColumnKey | None, ax: "Axes | None") -> "Axes":
    """Draw a seeded sample of the rows. An axis defaults to the column that separates the clusters best."""
    from wekabridge.rendering.charts.clusters import draw_cluster_scatter

    sample = np.sort(np.random.default_rng(0).permutation(len(run.row_indices))[:_MAX_POINT_COUNT])
    table, assignments = run.rows.table.select_rows(run.row_indices[sample].astype(np.intp)), run.assignments[sample]

    def rank_column(index: int) -> tuple[bool, float]:
        return table.attributes[index].kind != "numeric", -_measure_separation(table.get_column(index), assignments)

    requested_indices = [None if column is None else find_column_index(column, table.names) for column in (x, y)]
    candidates = sorted(range(min(len(table.attributes), _MAX_CANDIDATE_COUNT)), key=rank_column)
    defaults = iter([index for index in candidates if index not in requested_indices] + candidates[:1] * 2)
    indices = [next(defaults) if index is None else index for index in requested_indices]
    title = f"{run.scheme.short_name}: {run.model.cluster_count:,} clusters"
    if len(sample) < len(run.row_indices):
        title += f", {len(sample):,} of {len(run.row_indices):,} rows"
    columns = [(table.attributes[index], table.get_column(index)) for index in indices]
    return draw_cluster_scatter(columns, assignments, title, ax)
