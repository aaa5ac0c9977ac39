"""The representations of an attribute selection."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from wekabridge.attribute_selection import reduction, runner
from wekabridge.attribute_selection.runner import SelectionRun
from wekabridge.attribute_selection.table import SelectionTable, format_fold_table, tabulate_selection
from wekabridge.data.state import DatasetState
from wekabridge.rendering.explorer import format_run_information
from wekabridge.rendering.formatting import format_number
from wekabridge.rendering.records import Record
from wekabridge.rendering.report import Block, Chart, Heading, Report, TextTable
from wekabridge.tabs.invocation import Invocation
from wekabridge.tabs.view import TabView

if TYPE_CHECKING:
    from matplotlib.axes import Axes

DEFAULT_BAR_COUNT = 30

_MAX_SHOWN_ATTRIBUTE_COUNT = 100


def _format_cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return format_number(value) if isinstance(value, float) else str(value)


@dataclass(frozen=True, eq=False)
class SelectionView(TabView):
    """The view of a `SelectionRun`."""

    run: SelectionRun

    @cached_property
    def table(self) -> SelectionTable:
        return tabulate_selection(self.run)

    @cached_property
    def selected_names(self) -> list[str]:
        """Cross-validation selects nothing itself, so this then runs a search on all rows."""
        run = runner.search_all_rows(self.run.task, progress=None) if self.run.task.splitter else self.run
        return [run.names[index] for index in run.outputs[0].selected_indices]

    @cached_property
    def reduced_data(self) -> DatasetState:
        return reduction.reduce_training_data(self.run.task)

    @property
    def title(self) -> str:
        task = self.run.task
        return f"{task.evaluator.short_name} with {task.search.short_name} on {task.data.relation}"

    @property
    def weka_version(self) -> str:
        return self.run.weka_version

    @property
    def invocation(self) -> Invocation:
        task = self.run.task
        keywords = {"search": repr(task.search.parseable_command)}
        options: dict[str, object] = {"search": task.search.parseable_command}
        if task.splitter:
            keywords["split"] = f"wb.{task.splitter!r}"
            options |= {"folds": task.splitter.n_splits, "seed": task.splitter.seed}
        return Invocation("select_attributes", "select", task.evaluator.parseable_command, task.data, keywords, options)

    def list_notes(self) -> list[str]:
        task = self.run.task
        notes = list(task.data.origin.notes)
        if not task.traits.is_supervised and task.data.target_index is not None and not task.data.has_nominal_target:
            notes.append(
                f"The column {task.data.target.name!r} is the target, so {task.evaluator.short_name} omits it. If the "
                "data has no target, load it with target=False."
            )
        return notes

    def format_weka_report(self) -> str:
        task, data = self.run.task, self.run.task.data
        commands = {"Evaluator:": task.evaluator.command, "Search:": task.search.command}
        mode = f"{task.splitter.n_splits}-fold cross-validation" if task.splitter else "evaluate on all training data"
        information = format_run_information(commands, data.relation, len(data), data.names)
        text = format_fold_table(self.run, task.splitter, self.table) if task.splitter else self.run.text
        return f"{information}Evaluation mode:    {mode}\n\n{text}\n"

    def _describe_settings(self) -> str:
        task = self.run.task
        class_text = f"Class: {task.data.target.name} | " if task.traits.is_supervised else ""
        return class_text + (f"Split: {task.splitter.describe()}" if task.splitter else "All rows")

    def build_report(self) -> Report:
        records = self.build_records()
        rows = [list(map(_format_cell, record.values())) for record in records[:_MAX_SHOWN_ATTRIBUTE_COUNT]]
        blocks: list[Block] = [
            Heading(f"{self.title} (Weka {self.weka_version})"),
            self._describe_settings(),
            TextTable(["attribute", *self.table.columns], rows),
        ]
        if len(rows) < len(records):
            blocks.append(f"Only the first {len(rows)} of {len(records):,} attributes are shown.")
        return Report(blocks, self.list_notes())

    def build_records(self) -> list[Record]:
        columns = {"attribute": self.table.names} | {name: cells.tolist() for name, cells in self.table.columns.items()}
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def build_results(self) -> Record:
        task = self.run.task
        return {
            "search": task.search.command,
            "split": task.splitter.describe() if task.splitter else None,
            "selected": None if task.splitter else self.selected_names,
            "attributes": self.build_records(),
        }

    def draw_merits(self, max_count: int, ax: "Axes | None") -> "Axes":
        """Draw a bar for each of the best `max_count` attributes."""
        from wekabridge.rendering.charts.merits import draw_merit_bars

        task, names = self.run.task, self.table.names
        columns = {name: cells[:max_count].astype(float) for name, cells in self.table.columns.items()}
        if "merit" in columns:
            values, axis_label = columns["merit"], "Merit: mean and standard deviation" if task.splitter else "Merit"
        else:
            values, axis_label = columns["count"], "Folds that select it" if task.splitter else "Selected"
        title = task.evaluator.short_name + (f": best {max_count} of {len(names):,}" if len(names) > max_count else "")
        return draw_merit_bars(names[:max_count], values, columns.get("merit_std"), axis_label, title, ax)

    def create_chart(self) -> Chart:
        return Chart("The attributes, from the best", lambda ax: self.draw_merits(DEFAULT_BAR_COUNT, ax))
