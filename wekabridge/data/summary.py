"""The summary of a dataset: column types, missing values and class distribution."""

import numpy as np

from wekabridge.data.identifiers import restore_id_columns
from wekabridge.data.state import DatasetState
from wekabridge.data.statistics import iter_column_statistics
from wekabridge.errors import DataError
from wekabridge.files import PathLike
from wekabridge.io import arff_reader, liac
from wekabridge.rendering.records import Record
from wekabridge.rendering.report import Block, Heading, Report, TextTable
from wekabridge.schema import convert_to_indices

_MAX_TABLE_ROWS = 100


def summarize_columns(data: DatasetState, max_count: int | None = None) -> list[Record]:
    """Return a record for each of the first `max_count` columns, including ID columns."""
    table = restore_id_columns(data).table
    return [
        {
            "name": attribute.name,
            "type": attribute.kind,
            **statistics._asdict(),
            "labels": list(attribute.values) if attribute.kind == "nominal" else [],
        }
        for attribute, statistics in zip(table.attributes[:max_count], iter_column_statistics(table), strict=False)
    ]


def _format_column_row(column: Record) -> list[str]:
    counts = [str(column[name]) for name in ("missing", "distinct", "unique")]
    has_statistics = column["type"] == "numeric"
    values = [f"{column[name]:.5g}" if has_statistics else "" for name in ("min", "max", "mean", "std")]
    return [column["name"], column["type"], *counts, *(text.replace("nan", "?") for text in values)]


def _count_classes(data: DatasetState) -> dict[str, int]:
    if not data.has_nominal_target:
        return {}
    class_indices = convert_to_indices(data.target_values)
    row_counts = np.bincount(class_indices[class_indices >= 0], minlength=len(data.labels))
    return dict(zip(data.labels, row_counts.tolist(), strict=True))


def summarize_dataset(data: DatasetState) -> Record:
    """Return the summary as a JSON document."""
    return {
        "relation": data.relation,
        "rows": len(data),
        "class": None if data.target_index is None else data.target.name,
        "id_columns": list(data.origin.id_names),
        "attributes": summarize_columns(data),
        "class_balance": _count_classes(data),
    }


def _format_overview(data: DatasetState) -> str:
    weight_text = f" with a total weight of {data.weights.sum():g}" if (data.weights != 1).any() else ""
    target_text = "none" if data.target_index is None else f"{data.target.name} ({data.target.kind})"
    id_names = data.origin.id_names
    id_text = f" ID: {', '.join(id_names)}." if id_names else ""
    column_count = data.column_count + len(id_names)
    return f"{len(data):,} rows{weight_text}, {column_count:,} attributes. Class: {target_text}.{id_text}"


def build_dataset_report(data: DatasetState) -> Report:
    """Return the summary as a report."""
    column_rows = [_format_column_row(column) for column in summarize_columns(data, _MAX_TABLE_ROWS + 1)]
    class_rows = [
        [label, str(row_count), f"{row_count / max(len(data), 1):.1%}"]
        for label, row_count in _count_classes(data).items()
    ]
    header = ["attribute", "type", "missing", "distinct", "unique", "min", "max", "mean", "std"]
    column_table = TextTable(header, column_rows[:_MAX_TABLE_ROWS], [], 2)
    blocks: list[Block] = [Heading(data.relation), _format_overview(data), column_table]
    if class_rows:
        blocks.append(TextTable(["class", "rows", "percent"], class_rows[:_MAX_TABLE_ROWS]))
    if max(len(column_rows), len(class_rows)) > _MAX_TABLE_ROWS:
        blocks.append(f"Only the first {_MAX_TABLE_ROWS} are listed.")
    return Report(blocks, list(data.origin.notes))


def compare_arff_readers(path: PathLike, encoding: str | None) -> list[str]:
    """Describe where liac-arff reads an ARFF file differently from Weka."""
    if not arff_reader.is_arff_file(path, encoding):
        raise DataError(f"compare_readers=True requires an ARFF file; got {path}.")
    instances = arff_reader.read_arff(path, encoding).rows
    return liac.compare_with_liac(DatasetState(instances, target_index=None).table, path, encoding)
