"""The critical difference diagram."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from wekabridge.rendering.charts import axes


def _list_groups(ranks: Sequence[float], critical_difference: float) -> list[tuple[float, float]]:
    """Return the maximal ranges of ascending `ranks` within which no difference is significant."""
    groups: list[tuple[float, float]] = []
    previous_end = 0
    for start, rank in enumerate(ranks):
        end = max(index for index, other_rank in enumerate(ranks) if other_rank - rank < critical_difference)
        if end > max(start, previous_end):
            groups.append((rank, ranks[end]))
            previous_end = end
    return groups


def draw_critical_difference(
    names: Sequence[str], ranks: Sequence[float], critical_difference: float, title: str, ax: Axes | None
) -> Axes:
    """Draw each learner at its mean rank, from the best. A bar joins those that do not differ significantly."""
    groups = _list_groups(ranks, critical_difference)
    width = 5.5 + axes.get_max_label_length(names) * axes.CHARACTER_WIDTH
    ax = axes.prepare_axes(ax, width, 1.5 + 0.32 * len(names) + 0.16 * len(groups))
    top = -0.5 * len(groups) - 0.7
    for index, rank in enumerate(ranks):
        ax.plot([0.8, rank, rank], [index, index, top], color=axes.GRAY, linewidth=1)
        ax.annotate(f"{rank:.2f}", (rank, index), (5, 0), textcoords="offset points", va="center", fontsize=9)
    ax.scatter(ranks, range(len(ranks)), color=axes.BLUE, zorder=3)
    for index, (first_rank, last_rank) in enumerate(groups):
        ax.plot([first_rank - 0.03, last_rank + 0.03], [top + 0.5 * (index + 0.7)] * 2, color=axes.RED, linewidth=4)
    ax.set_yticks(range(len(names)), [axes.escape_label(name) for name in names])
    ax.set(xlim=(0.8, len(names) + 0.4), ylim=(len(names) - 0.5, top), xticks=range(1, len(names) + 1))
    ax.xaxis.tick_top()
    ax.spines["top"].set_visible(True)
    ax.spines[["left", "bottom"]].set_visible(False)
    ax.set_xlabel(f"Mean rank. A bar joins ranks within the critical difference of {critical_difference:.2f}")
    ax.set_title(axes.escape_label(title, 70))
    return ax
