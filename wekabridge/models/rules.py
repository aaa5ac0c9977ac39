"""The rules of a rule list or of a tree, with names and labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wekabridge.errors import LearnerError
from wekabridge.models.inner_model import InnerModel
from wekabridge.predictors.filters import Column
from wekabridge.predictors.rules import Rule, RuleList
from wekabridge.predictors.tree import Node, Tree


@dataclass(frozen=True)
class Condition:
    """One condition of a rule. It prints as text, such as ``petalwidth <= 0.6``.

    Attributes
    ----------
    attribute : str
        The column's name, after any filters.
    operator : {"=", "!=", "<", "<=", ">", ">=", "is missing"}
        The comparison.
    value : str, float or None
        A label, or a number at full precision.
    """

    attribute: str
    operator: str
    value: str | float | None = None

    def __repr__(self) -> str:
        return f"{self.attribute} {self.operator}" + ("" if self.value is None else f" {self.value}")


class RuleRow(NamedTuple):
    """A row of `Model.get_rules`."""

    conditions: tuple[Condition, ...]
    prediction: object
    weight: float
    errors: float


def _create_condition(column: Column, operator: str, value: float) -> Condition:
    return Condition(column.name, operator, column.labels[int(value)] if column.labels else value)


def list_branches(node: Node, columns: Sequence[Column]) -> dict[int, list[Condition]]:
    """Return the conditions that lead to each child of `node`."""
    if node.attribute < 0:
        return {}
    column = columns[node.attribute]
    branches: list[list[Condition]] = [[] for _ in node.children]
    if node.operator == "label":
        branches = [[Condition(column.name, "=", label)] for label in column.labels]
    elif node.operator == "=":
        branches = [[_create_condition(column, operator, node.thresholds[0])] for operator in ("=", "!=")]
    else:
        below, above = ("<", ">=") if node.operator == "<" else ("<=", ">")
        for index, threshold in enumerate(node.thresholds):
            branches[index].append(Condition(column.name, below, threshold))
            branches[index + 1].append(Condition(column.name, above, threshold))
    missing_only_children = [child for child in node.missing_children if child not in node.children]
    missing_branches = {child: [Condition(column.name, "is missing")] for child in missing_only_children}
    return dict(zip(node.children, branches, strict=True)) | missing_branches


def get_prediction(leaf: Node | Rule, model: InnerModel) -> object:
    """Return a label, a number, the name of a leaf's model, or None for an unclassified row."""
    if isinstance(leaf, Node) and leaf.model_index >= 0:
        return f"LM {leaf.model_index + 1}"
    if model.target.kind != "nominal":
        return leaf.output[0]
    return model.target.typed_values[leaf.label] if leaf.label >= 0 else None


def _iter_leaf_rules(tree: Tree, model: InnerModel) -> Iterator[RuleRow]:
    stack: list[tuple[int, tuple[Condition, ...]]] = [(0, ())]
    while stack:
        index, path = stack.pop()
        node = tree.nodes[index]
        if node.attribute < 0:
            yield RuleRow(path, get_prediction(node, model), node.weight, node.errors)
        for child, conditions in reversed(list_branches(node, model.columns).items()):
            stack.append((child, (*path, *conditions)))


def list_rules(model: InnerModel) -> list[RuleRow]:
    """Return the rules in the order in which Weka prints them."""
    if isinstance(model.predictor, Tree):
        return list(_iter_leaf_rules(model.predictor, model))
    if not isinstance(model.predictor, RuleList):
        raise LearnerError(f"{model.name} is neither a single tree nor a rule list, such as J48, JRip or PART.")
    rows = []
    for rule in model.predictor.rules:
        conditions = [
            _create_condition(model.columns[item.attribute], item.operator, item.value) for item in rule.comparisons
        ]
        rows.append(RuleRow(tuple(conditions), get_prediction(rule, model), rule.weight, rule.errors))
    return rows
