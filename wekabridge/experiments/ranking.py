"""The comparison of learners over several datasets by their ranks, as Demsar (2006) recommends."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wekabridge.errors import InputError
from wekabridge.evaluation.options import ScoringOptions
from wekabridge.experiments import fold_scores
from wekabridge.experiments.comparison import ComparisonOptions
from wekabridge.experiments.fold_scores import ResultGrid
from wekabridge.experiments.summary import summarize_grid
from wekabridge.messages import format_list
from wekabridge.metrics import registry
from wekabridge.rendering import html, terminal
from wekabridge.rendering.formatting import format_number
from wekabridge.rendering.report import Block, Heading, Report, TextTable

if TYPE_CHECKING:
    import pandas as pd

_TIE_DECIMAL_COUNT = 12  # equal means can differ by rounding errors


@dataclass(frozen=True, eq=False)
class Ranking:
    """The outcome of `Study.rank_learners`.

    Attributes
    ----------
    metric : str
        The metric whose mean over the folds is ranked on each dataset.
    mean_ranks : Series
        Each learner's mean rank, from the best. Rank 1 is the best, and ties share their mean rank.
    statistic, p_value : float
        The Friedman test, with the correction for ties.
    critical_difference : float
        The least difference of two mean ranks that Nemenyi's test finds significant at `alpha`.
    alpha : float
        The significance level.
    dataset_count : int
        The number of datasets on which every learner has a value.
    notes : list of str
        The omitted datasets, and the conditions that affect the metric.
    """

    metric: str
    mean_ranks: "pd.Series"
    statistic: float
    p_value: float
    critical_difference: float
    alpha: float
    dataset_count: int
    notes: list[str]

    def __str__(self) -> str:
        return terminal.render_text(build_ranking_report(self))

    def _repr_html_(self) -> str:
        return html.render_fragment(build_ranking_report(self))


def build_ranking_report(ranking: Ranking) -> Report:
    """Return the mean ranks and the tests."""
    blocks: list[Block] = [
        Heading(f"Ranks by {ranking.metric} on {ranking.dataset_count} datasets"),
        TextTable(
            ["learner", "mean rank"], [[str(name), format_number(rank, 2)] for name, rank in ranking.mean_ranks.items()]
        ),
        f"Friedman test: chi-square = {format_number(ranking.statistic)}, p = {ranking.p_value:.4g}",
        f"Nemenyi's critical difference at alpha = {ranking.alpha:g}: {format_number(ranking.critical_difference, 2)}",
    ]
    return Report(blocks, ranking.notes)


def rank_learners(grid: ResultGrid, options: ComparisonOptions) -> Ranking:
    """Rank the learners on each dataset on which all have a value."""
    import pandas as pd
    from scipy import stats

    metric = options.metric or registry.PRIMARY_METRICS[fold_scores.list_target_types(grid)[0]]
    summary = summarize_grid(grid, ScoringOptions(options.average, options.positive, metrics=(metric,)))
    means = pd.DataFrame(summary.records).pivot(index="dataset", columns="learner", values=metric)
    complete_means = means[fold_scores.list_learners(grid)].dropna()
    dataset_count, learner_count = complete_means.shape
    if min(dataset_count, learner_count) < 2:
        raise InputError(
            f"Ranking requires two or more learners that have a value on two or more datasets; got {learner_count} and "
            f"{dataset_count}. On one dataset, use the t-tests of the comparison table."
        )
    ranks = complete_means.round(_TIE_DECIMAL_COUNT).rank(axis=1, ascending=not registry.is_greater_better(metric))
    # This form of the statistic includes the correction for ties. Unlike scipy's function, it accepts two learners.
    deviations = ranks.to_numpy() - (learner_count + 1) / 2
    total_variation = float((deviations**2).sum())
    statistic = (
        (learner_count - 1) * float((deviations.sum(axis=0) ** 2).sum()) / total_variation if total_variation else 0.0
    )
    range_quantile = float(stats.studentized_range.ppf(1 - options.alpha, learner_count, np.inf))
    critical_difference = range_quantile * math.sqrt(learner_count * (learner_count + 1) / (12 * dataset_count))
    notes = summary.data_notes + summary.notes
    if omitted_names := means.index.difference(complete_means.index).tolist():
        notes.append(f"Some learner has no value on these datasets, so they are omitted: {format_list(omitted_names)}.")
    mean_ranks = ranks.mean().sort_values(kind="stable").rename("mean_rank")
    p_value = float(stats.chi2.sf(statistic, learner_count - 1))
    return Ranking(metric, mean_ranks, statistic, p_value, critical_difference, options.alpha, dataset_count, notes)
