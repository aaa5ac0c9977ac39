"""The chart of a Study."""

from matplotlib.axes import Axes

from wekabridge.experiments.comparison import ComparisonOptions, compare_grid
from wekabridge.experiments.page import plot_comparison
from wekabridge.experiments.study import Study, get_grid


def experiment(
    study: Study,
    *,
    metric: str | None = None,
    base: int | str = 0,
    alpha: float = 0.05,
    average: str = "weighted",
    positive: object = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw each learner's mean and sample standard deviation on each dataset.

    Parameters
    ----------
    study : Study
        The study to draw.
    metric, base, alpha, average, positive : optional
        As for `Study.table`, whose values are drawn.
    ax : matplotlib Axes, optional
        The Axes to draw on. The default is a new figure, sized to its content.

    Returns
    -------
    matplotlib Axes
    """
    return plot_comparison(compare_grid(get_grid(study), ComparisonOptions(metric, base, alpha, average, positive)), ax)
