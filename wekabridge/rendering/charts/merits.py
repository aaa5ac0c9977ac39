"""The bar chart of ranked attributes."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from wekabridge.rendering.charts import axes
from wekabridge.schema import FloatArray


def draw_merit_bars(
    names: Sequence[str],
    values: FloatArray,
    deviations: FloatArray | None,
    axis_label: str,
    title: str,
    ax: Axes | None,
) -> Axes:
    """Draw a horizontal bar for each attribute, from the top, with any deviation as an error bar."""
    width = 5.5 + axes.get_max_label_length(names) * axes.CHARACTER_WIDTH
    ax = axes.prepare_axes(ax, width, min(40, 1.4 + 0.25 * len(names)))
    positions = range(len(names))
    ax.barh(positions, values, xerr=deviations, color=axes.BLUE, error_kw={"elinewidth": 1, "capsize": 2})
    ax.set_yticks(positions, [axes.escape_label(name) for name in names])
    if not (values % 1).any():
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(xlabel=axis_label, ylim=(len(names) - 0.4, -0.6))
    ax.set_title(axes.escape_label(title, 60))
    return ax
