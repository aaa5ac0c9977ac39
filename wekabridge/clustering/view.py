"""The representations of a clustering."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wekabridge.clustering import charts, explorer_report
from wekabridge.clustering.centroids import compute_centroids
from wekabridge.clustering.runner import ClusteringRun
from wekabridge.data import filter_effects
from wekabridge.data.identifiers import decode_id_columns
from wekabridge.data.state import DatasetState
from wekabridge.rendering.formatting import format_number
from wekabridge.rendering.records import Record
from wekabridge.rendering.report import Block, Chart, Heading, Report, TextTable
from wekabridge.schema import Table, decode_cells
from wekabridge.tabs.invocation import Invocation
from wekabridge.tabs.view import TabView
from wekabridge.weka.clusterers import UNCLUSTERED

_MAX_SHOWN_CLUSTER_COUNT = 20
_MAX_SHOWN_COLUMN_COUNT = 50


def _decode_column(table: Table, index: int) -> list[object]:
    attribute, cells = table.attributes[index], table.get_column(index)
    return list((decode_cells(cells, attribute.values, math.nan) if attribute.is_indexed else cells).tolist())


def _format_cell(value: object) -> str:
    return format_number(value) if isinstance(value, float) else str(value)


def _has_row_filter(rows: DatasetState) -> bool:
    return any(filter_effects.is_row_filter(step.command.split()[0]) for step in rows.origin.filter_steps)


@dataclass(frozen=True, eq=False)
class ClusteringView(TabView):
    """The view of a `ClusteringRun`."""

    run: ClusteringRun

    @cached_property
    def centroids(self) -> Table:
        return compute_centroids(self.run)

    @property
    def title(self) -> str:
        return f"{self.run.scheme.short_name} on {self.run.task.data.relation}"

    @property
    def weka_version(self) -> str:
        return self.run.weka_version

    @property
    def invocation(self) -> Invocation:
        task = self.run.task
        target_name = task.data.target.name if task.uses_classes else None
        arguments = {"ignore": task.ignored_names, "target": target_name, "train_percent": task.train_percent}
        keywords = {name: repr(value) for name, value in arguments.items() if value not in (None, [])}
        options = {"ignore": task.ignored_names, "classes": task.uses_classes, "percent": task.train_percent}
        command = self.run.scheme.parseable_command
        return Invocation("find_clusters", "cluster", command, task.data, keywords, options, task.test_rows)

    def list_notes(self) -> list[str]:
        run = self.run
        notes = [*run.task.data.origin.notes, *run.task.notes]
        if unclustered_count := int((run.assignments == UNCLUSTERED).sum()):
            notes.append(f"Weka leaves {unclustered_count:,} rows unclustered. Their cluster is -1.")
        if run.rows.origin.row_labels is None and _has_row_filter(run.rows):
            notes.append(
                "A filter has selected or reordered the rows, so the assignments are on the index of the filtered "
                "data's to_frame(), and not on that of its source."
            )
        if (run.rows.weights != 1).any():
            notes.append("As in Weka, the cluster sizes and the error count rows, and not their weights.")
        if run.mapping and not run.mapping.is_from_weka:
            notes.append(
                "Weka's exhaustive search for the classes of the clusters would not finish, so scipy finds them."
            )
        return notes

    def format_weka_report(self) -> str:
        return explorer_report.format_explorer_report(self.run)

    def _build_size_table(self, clusters: list[int]) -> TextTable:
        run = self.run
        sizes = run.evaluation.sizes
        rows = [[str(cluster), f"{sizes[cluster]:,}", f"{sizes[cluster] / sum(sizes):.1%}"] for cluster in clusters]
        if run.mapping is None:
            return TextTable(["cluster", "rows", "percent"], rows)
        for row, cluster in zip(rows, clusters, strict=True):
            row.insert(1, run.mapping.get_label(cluster) or "no class")
        return TextTable(["cluster", "class", "rows", "percent"], rows, label_column_count=2)

    def _build_centroid_blocks(self, clusters: list[int]) -> list[Block]:
        names = self.centroids.names
        rows = []
        for index, name in enumerate(names[:_MAX_SHOWN_COLUMN_COUNT]):
            values = _decode_column(self.centroids, index)
            rows.append([name, *(_format_cell(values[cluster]) for cluster in clusters)])
        blocks: list[Block] = [Heading("Centroids"), TextTable(["attribute", *map(str, clusters)], rows)]
        if len(rows) < len(names):
            blocks.append(f"Only the first {len(rows)} of {len(names):,} attributes are shown.")
        return blocks

    def _build_class_blocks(self, clusters: list[int]) -> list[Block]:
        mapping = self.run.mapping
        if mapping is None:
            return []
        class_counts = zip(mapping.target.values, mapping.counts[clusters].T.tolist(), strict=True)
        return [
            Heading("Classes to clusters"),
            TextTable(
                [mapping.target.name, *map(str, clusters)], [[label, *map(str, row)] for label, row in class_counts]
            ),
            f"Error: {format_number(mapping.error)} ({mapping.error_count:,} of {len(mapping.row_classes):,} rows)",
        ]

    def build_report(self) -> Report:
        run = self.run
        sizes = np.array(run.evaluation.sizes)
        clusters = sorted(np.argsort(-sizes, kind="stable")[:_MAX_SHOWN_CLUSTER_COUNT].tolist())
        blocks: list[Block] = [
            Heading(f"{self.title} (Weka {self.weka_version})"),
            f"Test mode: {explorer_report.describe_test_mode(run.task)}",
            self._build_size_table(clusters),
        ]
        if len(clusters) < len(sizes):
            blocks.append(f"Only the {len(clusters)} largest of {len(sizes):,} clusters are shown.")
        if run.evaluation.log_likelihood is not None:
            blocks.append(f"Log likelihood: {format_number(run.evaluation.log_likelihood, 5)}")
        blocks += [*self._build_centroid_blocks(clusters), *self._build_class_blocks(clusters)]
        return Report([*blocks, f"Cross-check passed: {run.check}."], self.list_notes())

    def build_records(self) -> list[Record]:
        run = self.run
        id_columns = decode_id_columns(run.rows.origin, reserved_names=("row", "cluster", "actual"))
        columns = {"row": run.row_indices, **{name: cells[run.row_indices] for name, cells in id_columns.items()}}
        columns["cluster"] = run.assignments
        if run.mapping:
            columns["actual"] = decode_cells(run.task.data.target_values, run.mapping.target.values)
        rows = zip(*(column.tolist() for column in columns.values()), strict=True)
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def build_results(self) -> Record:
        run, mapping = self.run, self.run.mapping
        return {
            "test_mode": explorer_report.describe_test_mode(run.task),
            "sizes": run.evaluation.sizes,
            "centroids": {
                name: _decode_column(self.centroids, index) for index, name in enumerate(self.centroids.names)
            },
            "log_likelihood": run.evaluation.log_likelihood,
            "error": mapping and mapping.error,
            "cluster_classes": mapping and list(map(mapping.get_label, range(run.model.cluster_count))),
            "confusion": mapping and dict(zip(mapping.target.values, mapping.counts.T.tolist(), strict=True)),
            "rows": run.row_indices.tolist(),
            "assignments": run.assignments.tolist(),
            "cross_check": vars(run.check),
        }

    def create_chart(self) -> Chart:
        return Chart("The rows, colored by cluster", lambda ax: charts.draw_clusters(self.run, None, None, ax))
