"""Charts with an entry for each class."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.container import BarContainer

from wekabridge.rendering.charts import axes
from wekabridge.schema import FloatArray

_MAX_FULLY_ANNOTATED_CLASS_COUNT = 8
_BAR_WIDTH = 0.4


def _draw_bars(ax: Axes, values: Sequence[float], offset: float, color: str, name: str) -> BarContainer:
    is_dense = len(values) > _MAX_FULLY_ANNOTATED_CLASS_COUNT
    bars = ax.bar(np.arange(len(values)) + offset, values, _BAR_WIDTH, color=color, label=name)
    for index, value in enumerate(values):
        is_undefined = math.isnan(value)
        ax.annotate(
            "n/a" if is_undefined else f"{value:.2f}",
            (index + offset, 0 if is_undefined else value),
            (0, 2),
            textcoords="offset points",
            ha="center",
            va="bottom",
            fontsize=8 if is_dense else 9,
            rotation=90 if is_dense else 0,
            color=axes.GRAY if is_undefined else axes.BLACK,
        )
    return bars


def draw_precision_recall_bars(
    labels: Sequence[object], precisions: Sequence[float], recalls: Sequence[float], title: str, ax: Axes | None
) -> Axes:
    """Draw a pair of bars for each class. NaN is marked "n/a"."""
    label_length = axes.get_max_label_length(labels)
    if len(labels) > _MAX_FULLY_ANNOTATED_CLASS_COUNT:
        column_width = 0.42
    else:
        column_width = max(1.0, min(label_length * 0.09, 6 / max(len(labels), 1)))
    label_height = label_length * 0.055 if axes.should_rotate_labels(labels, column_width) else 0
    ax = axes.prepare_axes(ax, max(5.5, 2.2 + column_width * len(labels)), 3.6 + label_height)
    precision_bars = _draw_bars(ax, precisions, -_BAR_WIDTH / 2, axes.BLUE, "Precision")
    recall_bars = _draw_bars(ax, recalls, _BAR_WIDTH / 2, axes.ORANGE, "Recall")
    axes.set_column_labels(ax, labels, column_width)
    ax.set(xlim=(-0.6, len(labels) - 0.4), ylim=(0, 1.14), yticks=np.linspace(0, 1, 6), ylabel="Score")
    ax.set_title(axes.escape_label(title, axes.MAX_TITLE_LENGTH))
    axes.add_legend(ax, [precision_bars, recall_bars], ["Precision", "Recall"])
    return ax


def _compute_cell_size(labels: Sequence[str], cell_texts: list[list[str]]) -> float:
    text_length = max(len(text) for row in cell_texts for text in row)
    cell_size = max(0.3, axes.CHARACTER_WIDTH * text_length + 0.08, 2.4 / len(labels))
    label_length = axes.get_max_label_length(labels)
    can_fit_horizontal_labels = label_length * len(labels) <= 48
    return max(cell_size, label_length * 0.09) if can_fit_horizontal_labels else cell_size


def draw_confusion_matrix(labels: Sequence[str], matrix: FloatArray, title: str, ax: Axes | None) -> Axes:
    """Draw `matrix`, with each cell shaded by its fraction of the actual class."""
    cell_texts = [[f"{round(weight, 1):.10g}" for weight in row] for row in matrix.tolist()]
    cell_size = _compute_cell_size(labels, cell_texts)
    matrix_size = cell_size * len(labels)
    label_width = axes.get_max_label_length(labels) * 0.08
    label_height = label_width * 0.75 if axes.should_rotate_labels(labels, cell_size) else 0
    ax = axes.prepare_axes(ax, 2 + label_width + matrix_size, 1.1 + label_height + matrix_size)
    supports = matrix.sum(axis=1, keepdims=True)
    fractions = np.divide(matrix, supports, out=np.zeros_like(matrix), where=supports > 0)
    image = ax.imshow(fractions, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    is_annotated = (matrix > 0) | (len(labels) <= _MAX_FULLY_ANNOTATED_CLASS_COUNT)
    for row, column in np.argwhere(is_annotated).tolist():
        color = "white" if fractions[row, column] > 0.55 else axes.BLACK
        ax.text(column, row, cell_texts[row][column], ha="center", va="center", color=color, fontsize=9)
    axes.set_column_labels(ax, labels, cell_size)
    ax.set_yticks(range(len(labels)), [axes.escape_label(label) for label in labels])
    ax.set(xlabel="Predicted", ylabel="Actual", title=axes.escape_label(title, axes.MAX_TITLE_LENGTH))
    ax.spines[:].set_visible(True)
    ax.figure.colorbar(image, ax=ax, label="Fraction of the actual class", aspect=12 + len(labels))
    return ax
