"""The comparison of every learner with a base learner, as in the Experimenter's Analyse tab."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from wekabridge.errors import InputError, WekaBridgeError
from wekabridge.evaluation.options import ScoringOptions
from wekabridge.evaluation.significance import run_corrected_t_test
from wekabridge.experiments import fold_scores
from wekabridge.experiments.fold_scores import FoldScores, ImportedScores, PairName, ResultGrid
from wekabridge.messages import format_list, format_suggestion
from wekabridge.metrics import registry
from wekabridge.metrics.aggregation import compute_statistics

_HIGHER_MARK = "v"
_LOWER_MARK = "*"


@dataclass(frozen=True)
class ComparisonOptions:
    """The parameters of `Study.table` with the same names."""

    metric: str | None = None
    base: int | str = 0
    alpha: float = 0.05
    average: str = "weighted"
    positive: object = None

    def __post_init__(self) -> None:
        if not 0 < self.alpha < 1:
            raise InputError(f"alpha must be between 0 and 1, such as 0.05; got alpha={self.alpha!r}.")


class ComparisonRow(NamedTuple):
    """One learner on one dataset, over the folds in which its value and the base learner's are both defined."""

    dataset: str
    learner: str
    mean: float = math.nan
    std: float = math.nan
    p_value: float = math.nan
    mark: str = ""
    folds: int = 0
    failure: str = ""


class OutcomeCounts(NamedTuple):
    """The numbers of datasets on which a learner is significantly better, indistinguishable, and worse."""

    wins: int
    ties: int
    losses: int


@dataclass(frozen=True)
class Comparison:
    """A row for each entry of a ResultGrid."""

    metric: str
    base: str
    alpha: float
    rows: list[ComparisonRow]

    def count_outcomes(self) -> dict[str, OutcomeCounts]:
        """Return the outcomes of each learner other than the base."""
        is_greater_better = registry.is_greater_better(self.metric)
        win_mark, loss_mark = (_HIGHER_MARK, _LOWER_MARK) if is_greater_better else (_LOWER_MARK, _HIGHER_MARK)
        outcomes = {}
        for learner in dict.fromkeys(row.learner for row in self.rows if row.learner != self.base):
            marks = [row.mark for row in self.rows if row.learner == learner and not math.isnan(row.p_value)]
            outcomes[learner] = OutcomeCounts(marks.count(win_mark), marks.count(""), marks.count(loss_mark))
        return outcomes


def check_metric_name(grid: ResultGrid, metric: str) -> None:
    """Raise InputError unless `metric` is in the registry, or is a column of the Experimenter."""
    metric_names = [spec.name for spec in registry.METRICS.values() if not spec.is_count]
    imported_names = [name for entry in grid.values() if isinstance(entry, ImportedScores) for name in entry.columns]
    valid_names = [*metric_names, *registry.EXPERIMENTER_COLUMNS, *imported_names]
    if metric not in valid_names:
        raise InputError(
            f"metric={metric!r} is unknown.{format_suggestion(str(metric), valid_names)} Use one of "
            f"{', '.join(metric_names)}, or a column of the Experimenter, such as Percent_correct."
        )


def _resolve_base(grid: ResultGrid, base: int | str) -> str:
    learners = fold_scores.list_learners(grid)
    if isinstance(base, int) and 0 <= base < len(learners):
        return learners[base]
    if base not in learners:
        raise InputError(f"base must be an index from 0, or one of {format_list(learners)}; got base={base!r}.")
    return str(base)


def _get_values_by_fold(scores: FoldScores, metric: str, options: ScoringOptions) -> dict[tuple[int, int, int], float]:
    """A file repeats a key for each step of a learning curve, or dataset of one name. Weka pairs those in order."""
    occurrence_counts: Counter[tuple[int, int]] = Counter()
    fold_keys = []
    for fold in scores.list_folds():
        occurrence_counts[fold.repeat, fold.number] += 1
        fold_keys.append((fold.repeat, fold.number, occurrence_counts[fold.repeat, fold.number]))
    return dict(zip(fold_keys, scores.get_values(metric, options), strict=True))


def _compare_with_base(
    name: PairName, scores: FoldScores, base_scores: FoldScores, metric: str, options: ComparisonOptions
) -> ComparisonRow:
    scoring_options = ScoringOptions(options.average, options.positive)
    values = _get_values_by_fold(scores, metric, scoring_options)
    base_values = _get_values_by_fold(base_scores, metric, scoring_options)
    test_train_ratio = fold_scores.compute_test_train_ratio(base_scores)
    paired_base_values = [base_values.get(fold_key, math.nan) for fold_key in values]
    t_test = run_corrected_t_test(list(values.values()), paired_base_values, test_train_ratio)
    p_value = math.nan if scores is base_scores else t_test.p_value
    mark = ""
    if p_value <= options.alpha:
        mark = _HIGHER_MARK if t_test.mean_difference > 0 else _LOWER_MARK
    statistics = compute_statistics(t_test.first_values, ddof=1)
    return ComparisonRow(*name, statistics.mean, statistics.std, p_value, mark, len(t_test.first_values))


def compare_grid(grid: ResultGrid, options: ComparisonOptions) -> Comparison:
    """Test each learner against the base on each dataset. Where the base has failed, there is no test."""
    metric = options.metric or registry.PRIMARY_METRICS[fold_scores.list_target_types(grid)[0]]
    check_metric_name(grid, metric)
    ScoringOptions(options.average, options.positive).check_applicable([metric])
    base = _resolve_base(grid, options.base)
    finished_entries = fold_scores.select_finished(grid)
    rows = []
    for name, entry in grid.items():
        if isinstance(entry, WekaBridgeError):
            rows.append(ComparisonRow(*name, failure=str(entry)))
        else:
            base_scores = finished_entries.get(PairName(name.dataset, base), entry)
            rows.append(_compare_with_base(name, entry, base_scores, metric, options))
    return Comparison(metric, base, options.alpha, rows)
