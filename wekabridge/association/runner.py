"""The steps of the Associate tab."""

from dataclasses import dataclass, replace

import numpy as np

from wekabridge.association import transactions
from wekabridge.data.state import DatasetState
from wekabridge.errors import LearnerError
from wekabridge.evaluation.cross_check import CrossCheckSummary, compare_values
from wekabridge.java import runtime
from wekabridge.messages import format_list
from wekabridge.metrics.rules import RuleMetrics, score_rule
from wekabridge.schema import Table
from wekabridge.tabs.steps import check_has_rows, run_step
from wekabridge.weka import associators
from wekabridge.weka.associators import Item, RuleList
from wekabridge.weka.schemes import Scheme


@dataclass(frozen=True, eq=False)
class MiningRun:
    """The rules of one associator. They have every metric of `RuleMetrics`."""

    scheme: Scheme
    data: DatasetState
    names: list[str]  # the columns that the associator has received
    rules: RuleList
    text: str
    notes: list[str]
    check: CrossCheckSummary
    weka_version: str


def _create_row_bits(table: Table, items: set[Item]) -> dict[Item, int]:
    """Return for each item an integer with a bit for each row that contains it."""
    if table.is_sparse:
        table = replace(table, cells=table.cells.tocsc())
    indices_by_name = {name: index for index, name in enumerate(table.names)}
    bits_by_item = {}
    for name, label in items:
        index = indices_by_name[name]
        contains_item = table.get_column(index) == table.attributes[index].values.index(label)
        bits_by_item[name, label] = int.from_bytes(np.packbits(contains_item).tobytes())
    return bits_by_item


def _cross_check(name: str, rules: RuleList, table: Table) -> tuple[RuleList, CrossCheckSummary]:
    """Compare Weka's metrics with the reference, and take from it those that Weka does not compute."""
    bits = _create_row_bits(table, {item for items in rules.antecedents + rules.consequents for item in items})
    reference_rules = [
        score_rule(map(bits.__getitem__, antecedent), map(bits.__getitem__, consequent), table.row_count)
        for antecedent, consequent in zip(rules.antecedents, rules.consequents, strict=True)
    ]
    summary = CrossCheckSummary()
    metrics = {}
    for index, metric_name in enumerate(RuleMetrics._fields):
        reference_values = [rule[index] for rule in reference_rules]
        metrics[metric_name] = rules.metrics.get(metric_name, np.array(reference_values))
        if metric_name in rules.metrics:
            summary += compare_values(
                name, f"the rule's {metric_name}", metrics[metric_name].tolist(), reference_values
            )
    return rules._replace(metrics=metrics), summary


def _format_hint(scheme: Scheme, data: DatasetState, message: str) -> str:
    names = [attribute.name for attribute in data.attributes if attribute.kind == "numeric"]
    if names and ("numeric" in message or scheme.short_name != "FilteredAssociator"):
        return (
            f" The numeric columns are: {format_list(names, 4)}. Convert them with apply_filter, using "
            "'unsupervised.attribute.Discretize', or list codes such as 0 and 1 in nominal=."
        )
    if "Class attribute not set" in message:
        return " Its filter, by default the supervised Discretize, requires a class. Add -c last, or set -F."
    if "multi-valued" in message:
        return " FPGrowth requires at most two labels per column. Use Apriori."
    return ""


def run_associator(scheme: Scheme, data: DatasetState, progress: bool | None) -> MiningRun:
    """Mine and cross-check the rules."""
    check_has_rows(data)
    rows = transactions.create_transactions(scheme, data)

    def run_steps() -> MiningRun:
        try:
            output = associators.mine_rules(scheme, rows.instances)
        except LearnerError as error:
            error.args = (f"{error}{_format_hint(scheme, rows, str(error))}",)
            raise
        counted_rows = rows if output.transactions is rows.instances else DatasetState(output.transactions, None)
        rules, check = _cross_check(scheme.short_name, output.rules, counted_rows.table)
        notes = transactions.describe_assumptions(scheme, counted_rows)
        return MiningRun(scheme, data, rows.names, rules, output.text, notes, check, runtime.get_weka_version())

    return run_step(scheme, run_steps, progress)
