"""The report on one or more learners on the same task."""

from collections.abc import Sequence
from dataclasses import asdict

from wekabridge.evaluation import notes, tables
from wekabridge.evaluation.jobs import format_fold_number
from wekabridge.evaluation.options import ScoringOptions, find_class_index
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.evaluation.significance import Significance, compare_learners
from wekabridge.metrics import registry
from wekabridge.metrics.registry import MetricKey
from wekabridge.rendering.formatting import format_number
from wekabridge.rendering.records import Record
from wekabridge.rendering.report import Block, Heading, Report, TextTable

_MAX_LISTED_FOLD_COUNT = 100


def _describe_scope(scores: ScoredFolds, options: ScoringOptions) -> str:
    if not scores.is_nominal:
        return f"Numeric class: {scores.task.target.name}"
    if options.positive is None:
        return f"Classes: {options.average} average"
    return f"Class: {scores.labels[find_class_index(options.positive, scores.labels)]}"


def _build_header(leading_titles: list[str], keys: Sequence[MetricKey]) -> list[str]:
    return leading_titles + [registry.METRICS[key.name].title for key in keys]


def _format_values(record: Record, keys: Sequence[MetricKey]) -> list[str]:
    return [format_number(record[key.name]) for key in keys]


def _build_footer(summary: dict[str, dict[str, float]], leading_column_count: int, ddof: int) -> list[list[str]]:
    titles = {"mean": "mean", "std": "std (n-1)" if ddof else "std (n)", "pooled": "pooled"}
    if any("ci_lower" in statistics for statistics in summary.values()):
        titles |= {"ci_lower": "CI lower", "ci_upper": "CI upper"}
    padding = [""] * (leading_column_count - 1)
    return [
        [title, *padding, *(format_number(statistics[name]) for statistics in summary.values())]
        for name, title in titles.items()
    ]


def _build_fold_blocks(scores: ScoredFolds, keys: Sequence[MetricKey], options: ScoringOptions) -> list[Block]:
    summary = tables.build_summary(scores, keys, options)
    if len(scores.folds) > _MAX_LISTED_FOLD_COUNT:
        summary_table = TextTable(_build_header([""], keys), [], _build_footer(summary, 1, options.ddof))
        return [f"{len(scores.folds):,} folds, which are too many to list.", summary_table]
    has_repeats = scores.repeat_count > 1
    rows = []
    for record in tables.build_fold_records(scores, keys):
        fold_name = format_fold_number(record["repeat"], record["fold"], has_repeats)
        rows.append([fold_name, str(record["train_rows"]), str(record["test_rows"]), *_format_values(record, keys)])
    header = _build_header(["repeat.fold" if has_repeats else "fold", "train", "test"], keys)
    footer = _build_footer(summary, 3, options.ddof)
    return [TextTable(header, rows, footer if len(rows) > 1 else [row for row in footer if row[0].startswith("CI")])]


def _build_repeat_blocks(scores: ScoredFolds, keys: Sequence[MetricKey], options: ScoringOptions) -> list[Block]:
    rows = [
        [str(record["repeat"]), "" if record["seed"] is None else str(record["seed"]), *_format_values(record, keys)]
        for record in tables.build_repeat_records(scores, keys)
    ]
    summary = tables.build_summary(scores, keys, options, over_repeats=True)
    blocks: list[Block] = [
        TextTable(_build_header(["run", "seed"], keys), rows, _build_footer(summary, 2, options.ddof))
    ]
    if "accuracy" in summary:
        mean = format_number(100 * summary["accuracy"]["mean"], decimals=2)
        deviation = format_number(100 * summary["accuracy"]["std"], decimals=2)
        blocks.append(f"Accuracy over {len(rows)} runs: mean {mean}%, standard deviation {deviation}.")
    return blocks


def _build_learner_blocks(scores: ScoredFolds, options: ScoringOptions) -> list[Block]:
    keys = scores.resolve_keys(None, options)
    blocks: list[Block] = [
        Heading(f"{scores.learner.name} on {scores.task.data.relation} (Weka {scores.weka_version})"),
        f"{_describe_scope(scores, options)} | Split: {scores.task.splitter.describe()}",
    ]
    # With one fold in each repeat, the two tables would be the same.
    if scores.repeat_count == 1 or len(scores.folds) > scores.repeat_count:
        blocks += _build_fold_blocks(scores, keys, options)
    if scores.repeat_count > 1:
        blocks += _build_repeat_blocks(scores, keys, options)
    blocks.append(f"Cross-check passed: {scores.check}.")
    return blocks


def _compare_with_first(all_scores: Sequence[ScoredFolds]) -> list[tuple[str, Significance]]:
    first, *others = all_scores
    return [(other.learner.name, compare_learners(other, first, None, ScoringOptions())) for other in others]


def build_report(
    all_scores: Sequence[ScoredFolds], options: ScoringOptions, sklearn_comparisons: Sequence[list[Record]] = ()
) -> Report:
    """Return each learner's metrics, its significance test against the first, and any comparison with scikit-learn."""
    blocks = [block for scores in all_scores for block in _build_learner_blocks(scores, options)]
    for learner_name, significance in _compare_with_first(all_scores):
        blocks += [
            Heading(f"{learner_name} against {all_scores[0].learner.name}"),
            f"Difference in {significance.metric}: {significance.difference:+.4f}, p = {significance.p_value:.4g}",
            f"By the {significance.test}: {significance.detail}.",
        ]
    for scores, comparison in zip(all_scores, sklearn_comparisons, strict=False):
        blocks += _build_comparison_blocks(scores.learner.name, comparison)
    return Report(blocks, notes.merge_notes(all_scores, options))


def build_class_blocks(scores: ScoredFolds) -> list[Block]:
    """Return the table of pooled per-class metrics."""
    keys = [MetricKey(name, "weighted") for name in registry.CLASS_TABLE_METRICS]
    columns = [scores.get_class_values(key.name) for key in keys]
    rows = [[label, *map(format_number, values)] for label, *values in zip(scores.labels, *columns, strict=True)]
    footer = ["weighted average", *(format_number(scores.get_pooled_value(key)) for key in keys)]
    return [
        Heading(f"{scores.learner.name}: by class, pooled"),
        TextTable(_build_header(["class"], keys), rows, [footer]),
    ]


def _build_comparison_blocks(learner_name: str, records: list[Record]) -> list[Block]:
    """Return the table of a comparison with scikit-learn, with its causes as footnotes."""
    causes = dict.fromkeys(record["cause"] for record in records if record["cause"])
    footnote_marks = {cause: f"[{number}]" for number, cause in enumerate(causes, start=1)}
    value_columns = ["weka", "reference", "sklearn"]
    rows = []
    for record in records:
        values = [format_number(record[column], decimals=6) for column in value_columns]
        rows.append([record["metric"], *values, footnote_marks.get(record["cause"], "")])
    return [
        Heading(f"{learner_name}: Weka and scikit-learn, on the same predictions"),
        TextTable(["metric", *value_columns, "cause"], rows),
        *(f"{mark} {cause}" for cause, mark in footnote_marks.items()),
    ]


def _build_learner_document(scores: ScoredFolds, options: ScoringOptions) -> Record:
    keys = scores.resolve_keys(None, options)
    return {
        "classifier": scores.learner.name,
        "command": scores.learner.command,
        "folds": tables.build_fold_records(scores, keys),
        "repeats": tables.build_repeat_records(scores, keys),
        "summary": tables.build_summary(scores, keys, options),
        "untested_rows": scores.list_untested_rows(),
        "check": asdict(scores.check) | {"ok": scores.check.ok},
        "notes": notes.list_notes(scores, options),
    }


def build_records(all_scores: Sequence[ScoredFolds], options: ScoringOptions) -> list[Record]:
    """Return a record for each learner and fold. A learner's first record has its notes, if there are any."""
    records = []
    for scores in all_scores:
        fold_records = tables.build_fold_records(scores, scores.resolve_keys(None, options))
        if learner_notes := notes.list_notes(scores, options):
            fold_records[0]["notes"] = " ".join(learner_notes)
        records += [{"classifier": scores.learner.name, **record} for record in fold_records]
    return records


def build_document(
    all_scores: Sequence[ScoredFolds], options: ScoringOptions, sklearn_comparisons: Sequence[list[Record]] = ()
) -> Record:
    """Return the report as a JSON document."""
    first = all_scores[0]
    learner_documents = [_build_learner_document(scores, options) for scores in all_scores]
    for document, comparison in zip(learner_documents, sklearn_comparisons, strict=False):
        document["compare"] = comparison
    return {
        "data": first.task.data.relation,
        "split": first.task.splitter.describe(),
        "weka_version": first.weka_version,
        "average": options.average if options.positive is None and first.is_nominal else None,
        "positive": options.positive,
        "undefined": options.undefined,
        "ddof": options.ddof,
        "confidence_level": options.confidence_level,
        "results": learner_documents,
        "significance": [
            {"classifier": learner_name, "against": first.learner.name, **asdict(significance)}
            for learner_name, significance in _compare_with_first(all_scores)
        ],
    }
