"""The representations of association rules."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from wekabridge.association.runner import MiningRun
from wekabridge.rendering.explorer import format_run_information
from wekabridge.rendering.formatting import format_number
from wekabridge.rendering.records import Record
from wekabridge.rendering.report import Block, Chart, Heading, Report, TextTable
from wekabridge.tabs.invocation import Invocation
from wekabridge.tabs.view import TabView
from wekabridge.weka.associators import Item

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MAX_SHOWN_RULE_COUNT = 100


def format_items(items: tuple[Item, ...]) -> list[str]:
    """Return each item as "name=label"."""
    return [f"{name}={label}" for name, label in items]


@dataclass(frozen=True, eq=False)
class RulesView(TabView):
    """The view of a `MiningRun`."""

    run: MiningRun

    @property
    def title(self) -> str:
        return f"{self.run.scheme.short_name} on {self.run.data.relation}"

    @property
    def weka_version(self) -> str:
        return self.run.weka_version

    @property
    def invocation(self) -> Invocation:
        return Invocation("mine_rules", "associate", self.run.scheme.parseable_command, self.run.data, {}, {})

    def list_notes(self) -> list[str]:
        return [*self.run.data.origin.notes, *self.run.notes]

    def format_weka_report(self) -> str:
        run = self.run
        information = format_run_information(
            {"Scheme:": run.scheme.command}, run.data.relation, len(run.data), run.names
        )
        return f"{information}=== Associator model (full training set) ===\n\n{run.text}\n"

    def _list_rules(self, max_count: int | None = None) -> list[Record]:
        rules = self.run.rules
        columns: dict[str, list[object]] = {
            "antecedents": list(map(format_items, rules.antecedents[:max_count])),
            "consequents": list(map(format_items, rules.consequents[:max_count])),
        }
        columns |= {name: values[:max_count].tolist() for name, values in rules.metrics.items()}
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def build_report(self) -> Report:
        rule_count, metric_names = len(self.run.rules.antecedents), list(self.run.rules.metrics)
        blocks: list[Block] = [Heading(f"{self.title} (Weka {self.weka_version})")]
        if not rule_count:
            blocks.append("No rule was found. Lower the minimum support (-M) or the minimum metric (-C).")
            return Report(blocks, self.list_notes())
        rows = []
        for number, rule in enumerate(self._list_rules(_MAX_SHOWN_RULE_COUNT), start=1):
            blocks.append(f"{number}. {', '.join(rule['antecedents'])} ==> {', '.join(rule['consequents'])}")
            rows.append([str(number), *(format_number(rule[name]) for name in metric_names)])
        blocks.append(TextTable(["rule", *metric_names], rows))
        if len(rows) < rule_count:
            blocks.append(f"Only the first {len(rows)} of {rule_count:,} rules are shown.")
        return Report([*blocks, f"Cross-check passed: {self.run.check}."], self.list_notes())

    def build_records(self) -> list[Record]:
        return [
            rule | {name: ", ".join(rule[name]) for name in ("antecedents", "consequents")}
            for rule in self._list_rules()
        ]

    def build_results(self) -> Record:
        return {"rules": self._list_rules(), "cross_check": vars(self.run.check)}

    def draw_rules(self, ax: "Axes | None") -> "Axes":
        """Draw each rule at its support and confidence."""
        from wekabridge.rendering.charts.rules import draw_rule_scatter

        metrics = self.run.rules.metrics
        title = f"{self.run.scheme.short_name}: {len(metrics['lift']):,} rules"
        return draw_rule_scatter(metrics["support"], metrics["confidence"], metrics["lift"], title, ax)

    def create_chart(self) -> Chart:
        return Chart("The rules by support and confidence", self.draw_rules)
