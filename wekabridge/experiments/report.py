"""The report on an experiment."""

import math

from wekabridge.errors import WekaBridgeError
from wekabridge.evaluation.cross_check import CrossCheckSummary
from wekabridge.evaluation.notes import describe_hard_outputs, list_task_notes
from wekabridge.experiments import fold_scores
from wekabridge.experiments.comparison import Comparison, ComparisonRow
from wekabridge.experiments.fold_scores import PairName, ResultGrid
from wekabridge.metrics import registry
from wekabridge.metrics.registry import MetricKey
from wekabridge.rendering import markup, records, terminal
from wekabridge.rendering.formatting import format_number
from wekabridge.rendering.records import Record
from wekabridge.rendering.report import Block, Heading, Report, TextTable

TEXT_FORMATS = ("text", "csv", "markdown", "latex")

# The Experimenter shows percentages and counts with two decimals.
_TWO_DECIMAL_PREFIXES = ("Percent_", "Relative_", "Root_relative_", "Number_")


def _format_statistics(comparison: Comparison, row: ComparisonRow) -> tuple[str, str]:
    decimals = 2 if comparison.metric.startswith(_TWO_DECIMAL_PREFIXES) else 4
    return format_number(row.mean, decimals), format_number(row.std, decimals)


def _format_caption(comparison: Comparison) -> str:
    return (
        f"Mean (sample standard deviation) over folds. v: higher, *: lower than {comparison.base}, by the corrected "
        f"resampled t-test at {comparison.alpha:g}."
    )


def _format_fold_count(grid: ResultGrid, row: ComparisonRow, template: str = "{}") -> str:
    """Return "N of M folds" in `template` if some folds are excluded from `row`, and otherwise nothing."""
    entry = grid[PairName(row.dataset, row.learner)]
    total_count = row.folds if isinstance(entry, WekaBridgeError) else len(entry.list_folds())
    return template.format(f"{row.folds} of {total_count} folds") if row.folds < total_count else ""


def _build_wide_table(grid: ResultGrid, comparison: Comparison) -> TextTable:
    """Return a row for each dataset and a column for each learner, as in a paper."""
    cells = {}
    for row in comparison.rows:
        mean, deviation = _format_statistics(comparison, row)
        parts = [f"{mean} ({deviation})", row.mark, _format_fold_count(grid, row, "[{}]")]
        cells[row.dataset, row.learner] = "failed" if row.failure else " ".join(filter(None, parts))
    learners = fold_scores.list_learners(grid)
    rows = [
        [dataset, *(cells.get((dataset, learner), "") for learner in learners)]
        for dataset in fold_scores.list_datasets(grid)
    ]
    outcomes = comparison.count_outcomes()
    footer = ["wins/ties/losses", *("/".join(map(str, outcomes.get(learner, ()))) for learner in learners)]
    return TextTable([comparison.metric, *learners], rows, [footer])


def _build_long_table(comparison: Comparison) -> TextTable:
    """Return a row for each dataset and learner."""
    rows = []
    for row in comparison.rows:
        p_value = "" if math.isnan(row.p_value) else format_number(row.p_value)
        values = ["failed", "", "", ""] if row.failure else [*_format_statistics(comparison, row), p_value, row.mark]
        rows.append([row.dataset, row.learner, *values])
    return TextTable(["dataset", "learner", "mean", "std", "p-value", "mark"], rows, label_column_count=2)


def _list_dataset_notes(grid: ResultGrid, dataset: str) -> list[str]:
    all_scores = fold_scores.list_computed_scores({name: grid[name] for name in grid if name.dataset == dataset})
    return list_task_notes(all_scores[0]) if all_scores else []


def _list_row_notes(grid: ResultGrid, comparison: Comparison, row: ComparisonRow) -> list[str]:
    notes = []
    if fold_count_text := _format_fold_count(grid, row):
        notes.append(f"{fold_count_text} are used. In the others, its {comparison.metric} or the base's is undefined.")
    entry, spec = grid[PairName(row.dataset, row.learner)], registry.find_spec(comparison.metric)
    if spec and isinstance(entry, fold_scores.ComputedScores):
        notes += describe_hard_outputs(entry.scores, [MetricKey(spec.name)])
    return notes


def list_data_notes(grid: ResultGrid) -> list[str]:
    """Return the failures, and the notes on each dataset and its split."""
    notes = fold_scores.describe_failures(grid)
    for dataset in fold_scores.list_datasets(grid):
        notes += [f"{dataset}: {note}" for note in _list_dataset_notes(grid, dataset)]
    return notes


def list_notes(grid: ResultGrid, comparison: Comparison) -> list[str]:
    """Return every note on a comparison."""
    notes = list_data_notes(grid)
    for row in comparison.rows:
        notes += [f"{row.learner} on {row.dataset}: {note}" for note in _list_row_notes(grid, comparison, row)]
    return notes


def build_report(grid: ResultGrid, comparison: Comparison) -> Report:
    """Return the comparison, the outcome counts and the cross-check."""
    learner_count, dataset_count = len(fold_scores.list_learners(grid)), len(fold_scores.list_datasets(grid))
    all_scores = fold_scores.list_computed_scores(grid)
    blocks: list[Block] = [Heading(f"{comparison.metric} of {learner_count} learners on {dataset_count} datasets")]
    if all_scores:
        blocks.append(f"Split: {all_scores[0].task.splitter.describe()} | Weka {all_scores[0].weka_version}")
    blocks += [_build_long_table(comparison), _format_caption(comparison)]
    if outcomes := comparison.count_outcomes():
        rows = [[learner, *map(str, counts)] for learner, counts in outcomes.items()]
        blocks.append(TextTable([f"against {comparison.base}", "wins", "ties", "losses"], rows))
    if all_scores:
        blocks.append(f"Cross-check passed: {sum((scores.check for scores in all_scores), CrossCheckSummary())}.")
    return Report(blocks, list_notes(grid, comparison))


def build_document(grid: ResultGrid, comparison: Comparison) -> Record:
    """Return the comparison as a JSON document."""
    row_records = [row._asdict() for row in comparison.rows]
    return {
        "metric": comparison.metric,
        "base": comparison.base,
        "alpha": comparison.alpha,
        "records": row_records,
        "notes": list_notes(grid, comparison),
    }


def _build_csv_records(grid: ResultGrid, comparison: Comparison) -> list[Record]:
    """Return a record for each row. The column "notes" exists only if there are any."""
    row_records = []
    for row in comparison.rows:
        row_notes = _list_dataset_notes(grid, row.dataset) + _list_row_notes(grid, comparison, row)
        row_records.append(row._asdict() | ({"notes": " ".join(row_notes)} if row_notes else {}))
    return row_records


def render_comparison(grid: ResultGrid, comparison: Comparison, text_format: str) -> str:
    """Render the comparison in one of `TEXT_FORMATS`."""
    if text_format == "text":
        return terminal.render_text(build_report(grid, comparison))
    if text_format == "csv":
        return records.render_csv(_build_csv_records(grid, comparison))
    render_table = markup.render_markdown if text_format == "markdown" else markup.render_latex
    return render_table(
        _build_wide_table(grid, comparison), [_format_caption(comparison), *list_notes(grid, comparison)]
    )
