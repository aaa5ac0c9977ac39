"""ROC and precision-recall curves."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from weakref import WeakKeyDictionary

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from wekabridge.rendering.charts import axes
from wekabridge.schema import FloatArray

_MAX_LEGEND_LENGTH = 60
_STYLES = list(product(("-", "--", ":", "-."), axes.PALETTE))
# The curve of each line that has been drawn, so that a later call on the same Axes continues its colors and legend.
_curves_by_line: WeakKeyDictionary[Line2D, "Curve"] = WeakKeyDictionary()


@dataclass(frozen=True)
class Curve:
    """The cumulative weights of one class's true and false positives, by decreasing threshold."""

    result_name: str
    label: str
    area: float  # NaN if the curve is undefined
    true_positives: FloatArray
    false_positives: FloatArray


def _compute_roc_coordinates(curve: Curve) -> tuple[FloatArray, FloatArray]:
    return curve.false_positives / curve.false_positives[-1], curve.true_positives / curve.true_positives[-1]


def _compute_precision_recall_coordinates(curve: Curve) -> tuple[FloatArray, FloatArray]:
    predicted_positives = curve.true_positives + curve.false_positives
    is_defined = predicted_positives > 0
    precisions = curve.true_positives[is_defined] / predicted_positives[is_defined]
    recalls = curve.true_positives[is_defined] / curve.true_positives[-1]
    return np.append(0, recalls), np.append(precisions[0], precisions)


def _list_curve_lines(ax: Axes) -> list[Line2D]:
    return [line for line in ax.get_lines() if line in _curves_by_line]


def _format_legend_label(curve: Curve, includes_name: bool) -> str:
    name_text = f"{axes.escape_label(curve.result_name)}: " if includes_name else ""
    area_text = "n/a" if math.isnan(curve.area) else f"{curve.area:.3f}"
    return f"{name_text}{axes.escape_label(curve.label)} ({area_text})"


def _add_title_and_legend(ax: Axes) -> None:
    lines = _list_curve_lines(ax)
    curves = [_curves_by_line[line] for line in lines]
    has_several_results = len({curve.result_name for curve in curves}) > 1
    labels = [_format_legend_label(curve, has_several_results) for curve in curves]
    legend_title = "Learner: class (area)" if has_several_results else "Class (area)"
    if len(lines) > _MAX_LEGEND_LENGTH:
        legend_title += f", first {_MAX_LEGEND_LENGTH} of {len(lines):,}"
    axes.add_legend(ax, lines[:_MAX_LEGEND_LENGTH], labels[:_MAX_LEGEND_LENGTH], title=legend_title, alignment="left")
    ax.set_title("" if has_several_results else axes.escape_label(curves[0].result_name, axes.MAX_TITLE_LENGTH))


def _draw_curves(
    curves: Sequence[Curve],
    compute_coordinates: Callable[[Curve], tuple[FloatArray, FloatArray]],
    draw_style: str,
    ax: Axes | None,
) -> Axes:
    names = {curve.result_name for curve in curves}
    label_length = axes.get_max_label_length(curve.label for curve in curves)
    label_length += axes.get_max_label_length(names) if len(names) > 1 else 0
    ax = axes.prepare_axes(ax, 5.6 + label_length * 0.07, max(4.2, 0.8 + 0.2 * min(len(curves), _MAX_LEGEND_LENGTH)))
    for index, curve in enumerate(curves, start=len(_list_curve_lines(ax))):
        line_style, color = _STYLES[index % len(_STYLES)]
        if math.isnan(curve.area):
            [line] = ax.plot([], [], linestyle="none")
        else:
            x, y = compute_coordinates(curve)
            [line] = ax.plot(x, y, linestyle=line_style, color=color, linewidth=1.5, drawstyle=draw_style)
        _curves_by_line[line] = curve
    _add_title_and_legend(ax)
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    return ax


def draw_roc_curves(curves: Sequence[Curve], ax: Axes | None) -> Axes:
    """Draw the true positive rate against the false positive rate."""
    has_diagonal = ax is not None and bool(_list_curve_lines(ax))
    ax = _draw_curves(curves, _compute_roc_coordinates, "default", ax)
    if not has_diagonal:
        ax.plot([0, 1], [0, 1], color="#bbbbbb", linewidth=0.8, zorder=0)
    ax.set(xlabel="False positive rate", ylabel="True positive rate")
    return ax


def draw_precision_recall_curves(curves: Sequence[Curve], ax: Axes | None) -> Axes:
    """Draw precision against recall."""
    ax = _draw_curves(curves, _compute_precision_recall_coordinates, "steps-pre", ax)
    ax.set(xlabel="Recall", ylabel="Precision")
    return ax
