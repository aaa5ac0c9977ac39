"""Charts of thresholds, calibration, regression errors and learning curves."""

import numpy as np
from matplotlib.axes import Axes

from wekabridge.rendering.charts import axes
from wekabridge.schema import FloatArray

_MAX_POINT_COUNT = 5_000


def _label_axes(ax: Axes, x_label: str, y_label: str, title: str) -> Axes:
    ax.set(xlabel=axes.escape_label(x_label, 60), ylabel=axes.escape_label(y_label, 50))
    ax.set_title(axes.escape_label(title, 60))
    return ax


def draw_cost_curve(thresholds: FloatArray, costs: FloatArray, positive: str, title: str, ax: Axes | None) -> Axes:
    """Draw the average cost at each threshold, and mark its minimum."""
    ax = axes.prepare_axes(ax, 6.5, 4.2)
    step = len(thresholds) // _MAX_POINT_COUNT + 1
    [line] = ax.step(thresholds[::step], costs[::step], where="pre")
    best_index = int(costs.argmin())
    ax.plot(thresholds[best_index], costs[best_index], "o", color=line.get_color())
    text = f"{costs[best_index]:.3g} at {thresholds[best_index]:.3g}"
    ax.annotate(text, (thresholds[best_index], costs[best_index]), (0, -14), textcoords="offset points", ha="center")
    ax.set_xlim(-0.02, 1.02)
    ax.margins(y=0.12)
    return _label_axes(ax, f"Threshold on p({positive})", "Average cost", title)


def draw_calibration(
    predicted: FloatArray, observed: FloatArray, shares: FloatArray, positive: str, title: str, ax: Axes | None
) -> Axes:
    """Draw a point for each bin, with an area that grows with its share of the rows."""
    ax = axes.prepare_axes(ax, 5, 5)
    ax.plot([0, 1], [0, 1], "--", color=axes.GRAY, linewidth=1)
    [line] = ax.plot(predicted, observed)
    ax.scatter(predicted, observed, 15 + 400 * shares, color=line.get_color(), zorder=3)
    ax.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04))
    return _label_axes(ax, f"Mean predicted p({positive})", "Observed fraction", title)


def draw_predictions(actual: FloatArray, predicted: FloatArray, target_name: str, title: str, ax: Axes | None) -> Axes:
    """Draw a seeded sample of the rows, and the line on which a prediction is exact."""
    ax = axes.prepare_axes(ax, 5.2, 5)
    sample = np.random.default_rng(0).permutation(len(actual))[:_MAX_POINT_COUNT]
    ax.scatter(actual[sample], predicted[sample], 18 if len(sample) < 1_000 else 6, axes.BLUE, alpha=0.6, linewidths=0)
    limits = [np.nanmin([actual, predicted]), np.nanmax([actual, predicted])]
    ax.plot(limits, limits, "--", color=axes.GRAY, linewidth=1)
    if len(sample) < len(actual):
        title += f", {len(sample):,} of {len(actual):,} rows"
    return _label_axes(ax, f"Actual {target_name}", f"Predicted {target_name}", title)


def draw_learning_curve(
    row_counts: FloatArray, means: FloatArray, deviations: FloatArray, metric: str, name: str, ax: Axes | None
) -> Axes:
    """Draw the means with a band of one standard deviation. Further calls on the same Axes add curves."""
    ax = axes.prepare_axes(ax, 7.5, 4.2)
    [line] = ax.plot(
        row_counts, means, "o-", color=axes.PALETTE[len(ax.lines) % len(axes.PALETTE)], gid=axes.escape_label(name)
    )
    ax.fill_between(row_counts, means - deviations, means + deviations, color=line.get_color(), alpha=0.15, linewidth=0)
    curves = [curve for curve in ax.lines if curve.get_gid()]
    axes.add_legend(ax, curves, [str(curve.get_gid()) for curve in curves])
    return _label_axes(ax, "Training rows", metric, "Learning curve: mean and standard deviation")
