"""The Axes, colors and labels that all charts share. Sizes are in inches."""

import re
from collections.abc import Iterable, Sequence
from typing import Any
from weakref import WeakSet

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Okabe and Ito's palette, which is distinguishable with color blindness.
BLUE = "#0072b2"
ORANGE = "#e69f00"
GREEN = "#009e73"
RED = "#d55e00"
PURPLE = "#cc79a7"
SKY_BLUE = "#56b4e9"
BLACK = "#000000"
PALETTE = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY_BLUE, BLACK)
GRAY = "#666666"

CHARACTER_WIDTH = 0.085
MAX_TITLE_LENGTH = 50

_UNDRAWABLE_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_resizable_axes: WeakSet[Axes] = WeakSet()


def add_resizable_axes(figure: Figure) -> Axes:
    """Add Axes whose figure the first chart resizes to fit its content."""
    ax = figure.add_subplot()
    _resizable_axes.add(ax)
    return ax


def prepare_axes(ax: Axes | None, width: float, height: float) -> Axes:
    """Return `ax`, or new Axes with a figure of this size. A figure that the user has created keeps its size."""
    if ax is None:
        from matplotlib import pyplot

        ax = add_resizable_axes(pyplot.figure(layout="constrained"))
    if ax in _resizable_axes and isinstance(ax.figure, Figure):
        _resizable_axes.discard(ax)
        ax.figure.set_size_inches(width, height)
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def escape_label(label: object, max_length: int = 32) -> str:
    """Return a user's text on one line, truncated in the middle, and escaped against matplotlib's mathtext."""
    text = _UNDRAWABLE_CHARACTER.sub(" ", str(label))
    if len(text) > max_length:
        suffix_length = max_length // 3
        text = f"{text[: max_length - suffix_length - 1]}…{text[-suffix_length:]}"
    return text.replace("$", r"\$")


def get_max_label_length(labels: Iterable[object]) -> int:
    """Return the number of characters in the longest label, as it is drawn."""
    return max((len(escape_label(label)) for label in labels), default=0)


def should_rotate_labels(labels: Iterable[object], column_width: float) -> bool:
    """Return whether horizontal labels would overlap."""
    return get_max_label_length(labels) * CHARACTER_WIDTH > column_width


def set_column_labels(ax: Axes, labels: Sequence[object], column_width: float) -> None:
    """Label the x axis at 0, 1, 2 and so on."""
    tick_labels = [escape_label(label) for label in labels]
    if should_rotate_labels(labels, column_width):
        ax.set_xticks(range(len(labels)), tick_labels, rotation=45, ha="right", rotation_mode="anchor")
    else:
        ax.set_xticks(range(len(labels)), tick_labels)


def add_legend(ax: Axes, handles: Sequence[Artist | tuple[Artist, ...]], labels: Sequence[str], **options: Any) -> None:
    """Add a legend to the right of the Axes."""
    # matplotlib omits labels that start with "_", so the texts are set afterwards.
    placeholders = ["placeholder"] * len(labels)
    legend = ax.legend(
        handles, placeholders, frameon=False, fontsize=9, loc="upper left", bbox_to_anchor=(1.01, 1), **options
    )
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set_text(label)
