"""The table for a paper: a row per dataset and learner, and a column per metric."""

import io
import math
from dataclasses import dataclass

from wekabridge import files
from wekabridge.errors import InputError, WekaBridgeError
from wekabridge.evaluation import intervals
from wekabridge.evaluation.notes import describe_averaged_rates, describe_hard_outputs
from wekabridge.evaluation.options import ScoringOptions
from wekabridge.experiments import fold_scores, report
from wekabridge.experiments.comparison import check_metric_name
from wekabridge.experiments.fold_scores import ComputedScores, FoldScores, ResultGrid
from wekabridge.metrics import registry
from wekabridge.metrics.aggregation import compute_statistics
from wekabridge.rendering import markup, records
from wekabridge.rendering.formatting import escape_control_characters, format_number
from wekabridge.rendering.records import Record
from wekabridge.rendering.report import Report, TextTable

FORMATS_BY_SUFFIX = {".csv": "csv", ".md": "markdown", ".tex": "latex", ".xlsx": "xlsx"}


@dataclass(frozen=True)
class Summary:
    """The mean of each metric over the folds in which it is defined, with any interval."""

    metrics: list[str]
    records: list[Record]
    caption: str
    notes: list[str]  # on the metrics
    data_notes: list[str]


def _compute_interval(scores: FoldScores, metric: str, options: ScoringOptions, level: float) -> intervals.Interval:
    values = scores.get_values(metric, options)
    has_one_value = len(values) == 1 and not math.isnan(values[0])
    if has_one_value and isinstance(scores, ComputedScores) and metric in registry.METRICS:
        key = scores.scores.resolve_key(metric, options)
        return intervals.compute_intervals(scores.scores, [key], level, "skip")[0]
    return intervals.compute_fold_interval(values, fold_scores.compute_test_train_ratio(scores), level, "skip")


def _summarize_metric(
    scores: FoldScores | WekaBridgeError, metric: str, options: ScoringOptions
) -> tuple[Record, list[str]]:
    values = [] if isinstance(scores, WekaBridgeError) else scores.get_values(metric, options)
    cells = {metric: compute_statistics(values, "skip").mean}
    if options.confidence_level is not None:
        interval = (math.nan, math.nan)
        if not isinstance(scores, WekaBridgeError):
            interval = _compute_interval(scores, metric, options, options.confidence_level)
        cells[f"{metric}_ci_lower"], cells[f"{metric}_ci_upper"] = interval
    defined_count = sum(not math.isnan(value) for value in values)
    notes = [f"{metric} is defined in {defined_count} of {len(values)} folds."] if defined_count < len(values) else []
    if defined_count and isinstance(scores, ComputedScores) and metric in registry.METRICS:
        keys = [scores.scores.resolve_key(metric, options)]
        notes += describe_hard_outputs(scores.scores, keys) + describe_averaged_rates(scores.scores, keys)
    return cells, notes


def summarize_grid(grid: ResultGrid, options: ScoringOptions) -> Summary:
    """Summarize `options.metrics`, or the default metrics."""
    metrics = list(options.metrics) or fold_scores.list_default_metrics(grid)
    for metric in metrics:
        check_metric_name(grid, metric)
    options.check_applicable(metrics)
    rows, notes = [], []
    for name, scores in grid.items():
        row: Record = name._asdict()
        for metric in metrics:
            cells, metric_notes = _summarize_metric(scores, metric, options)
            row |= cells
            notes += [f"{name.learner} on {name.dataset}: {note}" for note in metric_notes]
        rows.append(row)
    caption = "Means over the folds"
    if options.confidence_level is not None:
        caption += f", with {100 * options.confidence_level:g}% confidence intervals"
    if options.positive is not None:
        caption += f". Positive class: {options.positive}"
    return Summary(metrics, rows, f"{caption}.", list(dict.fromkeys(notes)), report.list_data_notes(grid))


def _format_cell(record: Record, metric: str) -> str:
    text = format_number(record[metric], 3)
    if f"{metric}_ci_lower" not in record:
        return text
    return (
        f"{text} ({format_number(record[f'{metric}_ci_lower'], 3)}, {format_number(record[f'{metric}_ci_upper'], 3)})"
    )


def _build_table(summary: Summary) -> TextTable:
    titles = [registry.METRICS[metric].title if metric in registry.METRICS else metric for metric in summary.metrics]
    rows = [
        [record["dataset"], record["learner"], *(_format_cell(record, metric) for metric in summary.metrics)]
        for record in summary.records
    ]
    return TextTable(["dataset", "learner", *titles], rows, label_column_count=2)


def build_summary_report(summary: Summary) -> Report:
    """Return the table for a terminal."""
    return Report([_build_table(summary), summary.caption], summary.data_notes + summary.notes)


def render_summary(summary: Summary, text_format: str) -> str:
    """Render the table as "csv", "markdown" or "latex", with its notes."""
    notes = summary.data_notes + summary.notes
    if text_format == "csv":
        first_record, *other_records = summary.records
        return records.render_csv([first_record | ({"notes": " ".join(notes)} if notes else {}), *other_records])
    render_table = markup.render_markdown if text_format == "markdown" else markup.render_latex
    return render_table(_build_table(summary), [summary.caption, *notes])


def _render_workbook(summary: Summary) -> bytes:
    from openpyxl import Workbook

    workbook = Workbook()
    rows_by_sheet: dict[str, list[list[object]]] = {
        "summary": [list(summary.records[0]), *(list(record.values()) for record in summary.records)],
        "notes": [[note] for note in (summary.caption, *summary.data_notes, *summary.notes)],
    }
    workbook.remove(workbook.worksheets[0])
    for title, rows in rows_by_sheet.items():
        sheet = workbook.create_sheet(title)
        for row_number, row in enumerate(rows, start=1):
            for column_number, value in enumerate(row, start=1):
                if isinstance(value, str):  # the type keeps a leading "=" from being a formula
                    sheet.cell(row_number, column_number, escape_control_characters(value)).data_type = "s"
                elif isinstance(value, float) and math.isfinite(value):
                    sheet.cell(row_number, column_number, value)
    buffer = io.BytesIO()
    workbook.save(buffer)
    return buffer.getvalue()


def get_table_format(path: files.PathLike) -> str:
    """Return the format that the extension of `path` names."""
    if files.get_suffix(path) not in FORMATS_BY_SUFFIX:
        raise InputError(f"The name of a table must end in {', '.join(FORMATS_BY_SUFFIX)}; got {path}.")
    return FORMATS_BY_SUFFIX[files.get_suffix(path)]


def write_summary(summary: Summary, path: files.PathLike) -> None:
    """Write the table in the format that the extension of `path` names."""
    table_format = get_table_format(path)
    content = _render_workbook(summary) if table_format == "xlsx" else render_summary(summary, table_format).encode()
    with files.write_atomically(path) as file:
        file.write(content)
