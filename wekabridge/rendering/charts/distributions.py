"""Charts of a metric's variation over folds, seeds and learners."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from wekabridge.rendering.charts import axes

_MARKERS = "osD^v"


@dataclass(frozen=True)
class MetricSeries:
    """A metric's value in each fold or repeat, with their mean and standard deviation."""

    metric_title: str
    unit: str  # "Fold" or "Seed"
    identifiers: Sequence[int]
    values: Sequence[float]
    mean: float
    std: float


@dataclass(frozen=True)
class LearnerScore:
    """The mean and the standard deviation of one learner on one dataset."""

    dataset: str
    learner: str
    mean: float
    std: float
    has_failed: bool


def draw_metric_series(series: MetricSeries, title: str, ax: Axes | None) -> Axes:
    """Draw a point for each value, and a band of one standard deviation around the mean."""
    ax = axes.prepare_axes(ax, 7, 3.6)
    marker_size = 6 if len(series.values) < 50 else 3
    handles: list[Artist] = [*ax.plot(series.identifiers, series.values, "o", color=axes.BLUE, markersize=marker_size)]
    legend_labels = [f"each {series.unit.lower()}"]
    if math.isnan(series.mean):
        undefined_x = np.array(series.identifiers)[np.isnan(series.values)]
        axis_y = np.zeros(len(undefined_x))
        transform = ax.get_xaxis_transform()
        handles += ax.plot(undefined_x, axis_y, "x", color=axes.RED, transform=transform, clip_on=False, scaley=False)
        legend_labels.append("undefined, so no mean")
    else:
        lower_bound, upper_bound = series.mean - series.std, series.mean + series.std
        handles.append(ax.axhline(series.mean, color=axes.BLACK, linewidth=1))
        handles.append(ax.axhspan(lower_bound, upper_bound, color=axes.SKY_BLUE, alpha=0.25, linewidth=0))
        legend_labels += [f"mean {series.mean:.4f}", f"± std {series.std:.4f}"]
    ax.xaxis.set_major_locator(MaxNLocator(12, integer=True, min_n_ticks=1))
    ax.set(xlabel=series.unit, xlim=(series.identifiers[0] - 0.5, series.identifiers[-1] + 0.5))
    ax.set_ylabel(axes.escape_label(series.metric_title, axes.MAX_TITLE_LENGTH))
    ax.set_title(axes.escape_label(title, axes.MAX_TITLE_LENGTH))
    axes.add_legend(ax, handles, legend_labels)
    return ax


def draw_series_comparison(series_by_name: Mapping[str, MetricSeries], ax: Axes | None) -> Axes:
    """Draw a row for each series: its values, and its mean with an error bar."""
    row_count = len(series_by_name)
    ax = axes.prepare_axes(ax, 8, 1.3 + 0.55 * row_count)
    for row, series in enumerate(series_by_name.values()):
        jittered_y = row + np.linspace(0.12, 0.3, len(series.values))
        ax.plot(series.values, jittered_y, "o", color=axes.SKY_BLUE, markersize=4)
        ax.errorbar(series.mean, row - 0.1, xerr=series.std, fmt="D", color=axes.BLUE, capsize=3)
        undefined_count = sum(map(math.isnan, series.values))
        text = f"{undefined_count} undefined" if undefined_count else f"{series.mean:.4f} ± {series.std:.4f}"
        ax.text(1.02, row, text, transform=ax.get_yaxis_transform(), va="center", fontsize=9)
        metric_title = axes.escape_label(series.metric_title, axes.MAX_TITLE_LENGTH)
        ax.set_xlabel(f"{metric_title}: mean ± standard deviation, and each run")
    ax.set_yticks(range(row_count), [axes.escape_label(name, 42) for name in series_by_name])
    ax.set_ylim(row_count - 0.4, -0.6)
    return ax


def draw_learner_scores(scores: Sequence[LearnerScore], metric_title: str, ax: Axes | None) -> Axes:
    """Draw a row for each dataset, with an error bar for each learner."""
    datasets = list(dict.fromkeys(score.dataset for score in scores))
    learners = list(dict.fromkeys(score.learner for score in scores))
    ax = axes.prepare_axes(ax, 8.5, 1.4 + len(datasets) * (0.2 + 0.17 * len(learners)))
    handles = []
    for index, (learner, color, marker) in enumerate(zip(learners, cycle(axes.PALETTE), cycle(_MARKERS))):
        learner_scores = [score for score in scores if score.learner == learner]
        y_offset = 0.8 * ((index + 0.5) / len(learners) - 0.5)
        y_values = [datasets.index(score.dataset) + y_offset for score in learner_scores]
        means = [score.mean for score in learner_scores]
        deviations = [score.std for score in learner_scores]
        handles.append(ax.errorbar(means, y_values, xerr=deviations, fmt=marker, color=color, capsize=2, markersize=5))
        for y, score in zip(y_values, learner_scores, strict=True):
            if math.isnan(score.mean):
                text = "failed" if score.has_failed else "n/a"
                ax.text(0.01, y, text, transform=ax.get_yaxis_transform(), va="center", color=color, fontsize=8)
    for row in range(1, len(datasets)):
        ax.axhline(row - 0.5, color="#dddddd", linewidth=0.8)
    ax.set_yticks(range(len(datasets)), [axes.escape_label(dataset) for dataset in datasets])
    ax.set_ylim(len(datasets) - 0.5, -0.5)
    ax.set_xlabel(f"{axes.escape_label(metric_title)}: mean ± sample standard deviation")
    axes.add_legend(ax, handles, [axes.escape_label(learner) for learner in learners])
    return ax
