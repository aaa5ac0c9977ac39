"""The scatter plot of clusters."""

from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from numpy.typing import NDArray

from wekabridge.rendering.charts import axes
from wekabridge.schema import Attribute, FloatArray, IndexArray, convert_to_datetimes

_MARKERS = ("o", "^")
_MAX_STYLE_COUNT = len(_MARKERS) * len(axes.PALETTE)
_MAX_TICK_COUNT = 20
_JITTER = 0.25


def _prepare_axis(axis: Axis, attribute: Attribute, cells: FloatArray, seed: int) -> NDArray[np.generic]:
    """Label an axis, and return the coordinates. Labels are jittered, so that equal rows do not hide each other."""
    axis.set_label_text(axes.escape_label(attribute.name))
    if attribute.kind == "date":
        return convert_to_datetimes(cells)
    if not attribute.is_indexed:
        return cells
    if len(attribute.values) <= _MAX_TICK_COUNT:
        axis.set_ticks(range(len(attribute.values)), [axes.escape_label(label, 14) for label in attribute.values])
    return cells + np.random.default_rng(seed).uniform(-_JITTER, _JITTER, len(cells))


def draw_cluster_scatter(
    columns: Sequence[tuple[Attribute, FloatArray]], assignments: IndexArray, title: str, ax: Axes | None
) -> Axes:
    """Draw two columns against each other. The largest clusters have their own style, and the others are gray."""
    ax = axes.prepare_axes(ax, 7.5, 5)
    x, y = _prepare_axis(ax.xaxis, *columns[0], seed=0), _prepare_axis(ax.yaxis, *columns[1], seed=1)
    clusters, sizes = np.unique(assignments[assignments >= 0], return_counts=True)
    styled_clusters = np.sort(clusters[np.argsort(-sizes, kind="stable")[:_MAX_STYLE_COUNT]])
    point_size = 22 if len(assignments) < 1_000 else 7
    handles: list[Artist] = []
    for index, cluster in enumerate(styled_clusters):
        marker_index, color_index = divmod(index, len(axes.PALETTE))
        is_member = assignments == cluster
        color, marker = axes.PALETTE[color_index], _MARKERS[marker_index]
        handles.append(
            ax.scatter(x[is_member], y[is_member], point_size, color, marker=marker, alpha=0.7, linewidths=0)
        )
    labels = [f"cluster {cluster}" for cluster in styled_clusters]
    is_other = ~np.isin(assignments, styled_clusters)
    if is_other.any():
        handles.append(ax.scatter(x[is_other], y[is_other], point_size, "#bbbbbb", linewidths=0, zorder=0))
        labels.append("other")
    ax.set_title(axes.escape_label(title, 60))
    axes.add_legend(ax, handles, labels, markerscale=(22 / point_size) ** 0.5)
    return ax
