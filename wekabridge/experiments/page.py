"""The chart and the HTML page of an experiment."""

from functools import partial

from matplotlib.axes import Axes

from wekabridge.evaluation.page import build_settings_report, list_changed_options
from wekabridge.experiments.comparison import Comparison, ComparisonOptions, compare_grid
from wekabridge.experiments.fold_scores import ResultGrid, list_computed_scores
from wekabridge.experiments.report import build_report
from wekabridge.rendering import html
from wekabridge.rendering.charts.distributions import LearnerScore, draw_learner_scores
from wekabridge.rendering.report import Chart


def plot_comparison(comparison: Comparison, ax: Axes | None) -> Axes:
    """Draw each learner's mean and standard deviation on each dataset."""
    scores = [LearnerScore(row.dataset, row.learner, row.mean, row.std, bool(row.failure)) for row in comparison.rows]
    return draw_learner_scores(scores, comparison.metric, ax)


def render_experiment_page(grid: ResultGrid, options: ComparisonOptions) -> str:
    """Return a self-contained page with the tables, the chart and the settings."""
    comparison = compare_grid(grid, options)
    chart = Chart("Comparison of the learners", partial(plot_comparison, comparison))
    settings = build_settings_report("experiment", list_computed_scores(grid), list_changed_options(options))
    return html.render_page("Experiment", build_report(grid, comparison), [chart], settings)
