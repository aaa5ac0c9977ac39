"""The scatter plot of association rules."""

import numpy as np
from matplotlib.axes import Axes

from wekabridge.rendering.charts import axes
from wekabridge.schema import FloatArray

_MAX_NUMBERED_RULE_COUNT = 25
_MAX_VECTOR_POINT_COUNT = 2_000


def _number_points(ax: Axes, support: FloatArray, confidence: FloatArray) -> None:
    """Write each rule's number next to its point. Rules at one point share a label."""
    numbers_by_point: dict[tuple[float, float], list[str]] = {}
    for number, point in enumerate(zip(support.tolist(), confidence.tolist(), strict=True), start=1):
        numbers_by_point.setdefault(point, []).append(str(number))
    for point, numbers in numbers_by_point.items():
        ax.annotate(", ".join(numbers), point, (0, 6), textcoords="offset points", ha="center", fontsize=8)


def draw_rule_scatter(
    support: FloatArray, confidence: FloatArray, lift: FloatArray, title: str, ax: Axes | None
) -> Axes:
    """Draw each rule at its support and confidence, colored by its lift."""
    ax = axes.prepare_axes(ax, 7, 4.8)
    ax.set(xlabel="Support", ylabel="Confidence")
    ax.set_title(axes.escape_label(title, 60))
    if not len(support):
        return ax
    order = np.argsort(lift)  # the highest lift is on top
    is_large = len(support) > _MAX_VECTOR_POINT_COUNT
    points = ax.scatter(support[order], confidence[order], 10 if is_large else 40, lift[order], rasterized=is_large)
    ax.margins(0.12)
    ax.set_ylim(top=min(ax.get_ylim()[1], 1.02))  # no confidence exceeds 1
    ax.figure.colorbar(points, ax=ax, label="Lift")
    if len(support) <= _MAX_NUMBERED_RULE_COUNT:
        _number_points(ax, support, confidence)
    return ax
