"""The chart of the rows that each fold tests."""

from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from wekabridge.rendering.charts import axes
from wekabridge.schema import BoolArray, RowIndices

_MAX_IMAGE_SIZE = 2_000
_MAX_LINE_COUNT = 100
_UNTESTED_COLOR = "#e8e8e8"


def _create_test_mask(test_indices_by_fold: Sequence[RowIndices], row_count: int) -> BoolArray:
    """Return a fold-by-row image, downsampled to at most `_MAX_IMAGE_SIZE` pixels on each side."""
    fold_count = len(test_indices_by_fold)
    height, width = min(fold_count, _MAX_IMAGE_SIZE), min(row_count, _MAX_IMAGE_SIZE)
    is_tested = np.zeros((height, width), bool)
    for fold_index, test_indices in enumerate(test_indices_by_fold):
        is_tested[fold_index * height // fold_count, test_indices.astype(np.int64) * width // row_count] = True
    return is_tested


def draw_test_rows(
    test_indices_by_fold: Sequence[RowIndices], row_count: int, untested_rows: list[int], title: str, ax: Axes | None
) -> Axes:
    """Draw a stripe for each fold, and a marker above each row that no fold tests."""
    fold_count = len(test_indices_by_fold)
    ax = axes.prepare_axes(ax, 8.5, min(6, 1.6 + 0.22 * fold_count))
    x_limits, y_limits = (-0.5, row_count - 0.5), (fold_count + 0.5, 0.5)
    ax.imshow(
        _create_test_mask(test_indices_by_fold, row_count),
        cmap=ListedColormap([_UNTESTED_COLOR, axes.BLUE]),
        vmin=0,
        vmax=1,
        aspect="auto",
        interpolation="nearest",
        extent=(*x_limits, *y_limits),
    )
    handles: list[Artist] = [Patch(color=axes.BLUE), Patch(color=_UNTESTED_COLOR)]
    legend_labels = ["tested", "not tested"]
    if untested_rows:
        if len(untested_rows) <= _MAX_LINE_COUNT:
            ax.vlines(untested_rows, *y_limits, color=axes.RED, linewidth=1)
        marker_x = untested_rows[:: len(untested_rows) // _MAX_IMAGE_SIZE + 1]
        marker_y = [1.025] * len(marker_x)
        transform = ax.get_xaxis_transform()
        handles += ax.plot(
            marker_x, marker_y, "v", color=axes.RED, markersize=5, transform=transform, clip_on=False, scaley=False
        )
        legend_labels.append(f"never tested ({len(untested_rows):,})")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(11, integer=True, min_n_ticks=1))
    ax.set(xlabel="Row", ylabel="Fold", xlim=x_limits, ylim=y_limits)
    ax.set_title(axes.escape_label(title, 60), pad=14)
    axes.add_legend(ax, handles, legend_labels)
    return ax
