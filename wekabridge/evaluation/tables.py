"""The tables of a result, as records. DataFrames, reports and JSON are built from them."""

from collections.abc import Sequence

from wekabridge.evaluation.intervals import compute_intervals
from wekabridge.evaluation.options import ScoringOptions
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.metrics.aggregation import compute_statistics
from wekabridge.metrics.registry import MetricKey
from wekabridge.rendering.records import Record


def build_fold_records(scores: ScoredFolds, keys: Sequence[MetricKey]) -> list[Record]:
    """Return a record for each fold."""
    records: list[Record] = [
        {
            "repeat": fold.repeat,
            "fold": fold.number,
            "train_rows": fold.train_row_count,
            "test_rows": len(fold.test_indices),
        }
        for fold in scores.folds
    ]
    for key in keys:
        for record, value in zip(records, scores.get_fold_values(key), strict=True):
            record[key.name] = value
    return records


def build_repeat_records(scores: ScoredFolds, keys: Sequence[MetricKey]) -> list[Record]:
    """Return a record for each repeat, with the metrics of its pooled folds."""
    records = []
    for repeat in range(1, scores.repeat_count + 1):
        values = {key.name: scores.get_pooled_value(key, repeat) for key in keys}
        records.append({"repeat": repeat, "seed": scores.task.splitter.get_seed(repeat), **values})
    return records


def build_summary(
    scores: ScoredFolds, keys: Sequence[MetricKey], options: ScoringOptions, *, over_repeats: bool = False
) -> dict[str, dict[str, float]]:
    """Return each metric's mean, std and variance over the folds or the repeats, its pooled value and any interval."""
    summary = {}
    for key in keys:
        values = scores.get_repeat_values(key) if over_repeats else scores.get_fold_values(key)
        statistics = compute_statistics(values, options.undefined, options.ddof)
        summary[key.name] = statistics._asdict() | {"pooled": scores.get_pooled_value(key)}
    if options.confidence_level is not None:
        intervals = compute_intervals(scores, keys, options.confidence_level, options.undefined)
        for key, (lower, upper) in zip(keys, intervals, strict=True):
            summary[key.name] |= {"ci_lower": lower, "ci_upper": upper}
    return summary
