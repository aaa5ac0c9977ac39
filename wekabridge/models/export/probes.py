"""Rows that reach the parts of a model, and lie on and next to its thresholds."""

import math
import random
from collections.abc import Sequence

from wekabridge.predictors.base import Predictor, Row
from wekabridge.predictors.bayes import KernelEstimator, NaiveBayes, NormalEstimator
from wekabridge.predictors.ensembles import BaggedModel, BoostedModel, MinimumCostModel
from wekabridge.predictors.filters import Column, FilteredModel
from wekabridge.predictors.records import Field
from wekabridge.predictors.rules import RuleList
from wekabridge.predictors.svm import SupportVectorModel
from wekabridge.predictors.tree import Node, Tree

_MAX_ROW_COUNT = 2_000
_MIN_ROW_COUNT = 50
_PART_BUDGET = 100_000  # the number of rows, times the number of members and columns
_MISSING_RATES = (0.0, 0.0, 0.0, 0.0, 0.05, 0.05, 0.25)
_MAX_MILLISECONDS = 1e13


def _count_parts(model: Predictor) -> int:
    if isinstance(model, BaggedModel | BoostedModel):
        return sum(map(_count_parts, model.members))
    if isinstance(model, SupportVectorModel):
        return len(model.machines) * (10 if model.is_calibrated else 1)
    return _count_parts(model.model) if isinstance(model, FilteredModel | MinimumCostModel) else 1


class _RowGenerator:
    def __init__(self) -> None:
        self._random = random.Random(0)
        self._parents_by_tree: dict[int, dict[int, int]] = {}

    def _select_neighbor(self, threshold: float) -> float:
        return math.nextafter(threshold, self._random.choice([-math.inf, threshold, math.inf]))

    def _select_branch_value(self, node: Node, child: int, current_value: float) -> float:
        if node.operator == "label":
            return float(node.children.index(child)) if child in node.children else math.nan
        if node.operator == "=":
            return node.thresholds[0] if child == node.children[0] else current_value
        values = [
            math.nextafter(threshold, direction)
            for threshold in node.thresholds
            for direction in (-math.inf, threshold, math.inf)
        ]
        values += [threshold + 2e-6 for threshold in node.thresholds if node.operator == "~<="]
        return self._random.choice([value for value in values if node.select_child(value) == child] or [math.nan])

    def _adapt_to_tree(self, tree: Tree, row: Row) -> None:
        """Lead the row to a random node."""
        if id(tree) not in self._parents_by_tree:
            pairs = ((child, index) for index, node in enumerate(tree.nodes) for child in node.children)
            self._parents_by_tree[id(tree)] = dict(pairs)
        parents = self._parents_by_tree[id(tree)]
        path = [self._random.randrange(len(tree.nodes))]
        while path[-1] in parents:
            path.append(parents[path[-1]])
        for child in reversed(path[:-1]):
            node = tree.nodes[parents[child]]
            row[node.attribute] = self._select_branch_value(node, child, row[node.attribute])

    def _adapt_to_bayes(self, model: NaiveBayes, row: Row) -> None:
        for attribute, _, estimators in model.features:
            estimator = self._random.choice(estimators)
            if isinstance(estimator, NormalEstimator):
                row[attribute] = self._random.gauss(estimator.mean, estimator.deviation)
            elif isinstance(estimator, KernelEstimator) and estimator.values:
                row[attribute] = self._random.gauss(self._random.choice(estimator.values), estimator.deviation)

    def _select_typical_value(self, column: Column, value: float) -> float:
        """Return an input near the training data's values, as far as `column` shows them."""
        if column.operation == "fill" and not column.labels:
            return column.parameters[0] * self._random.gauss(1, 0.3)
        if column.operation == "scale":
            return column.parameters[0] + column.parameters[1] * self._random.uniform(-0.5, 1)
        if column.operation == "bin" and column.parameters:
            return self._select_neighbor(self._random.choice(column.parameters))
        return value

    def _invert_column(self, column: Column, output: float, current_value: float) -> float:
        if column.operation == "scale":
            offset, divisor, factor, translation = column.parameters
            return (output - translation) / (factor or 1) * divisor + offset
        if column.operation == "bin" and column.parameters and math.isfinite(output):
            is_last = output >= len(column.parameters)
            return (
                math.nextafter(column.parameters[-1], math.inf) if is_last else column.parameters[max(int(output), 0)]
            )
        if column.operation == "indicate":
            return self._random.choice(column.parameters) if output >= 0.5 else current_value
        return output

    def _adapt_to_filter(self, model: FilteredModel, row: Row) -> None:
        for column in model.columns:
            if column.source >= 0:
                row[column.source] = self._select_typical_value(column, row[column.source])
        original_output = model.transform(row)
        output = list(original_output)
        self._adapt_row(model.model, output)
        for column, original_value, value in zip(model.columns, original_output, output, strict=True):
            if column.source >= 0 and value != original_value:
                row[column.source] = self._invert_column(column, value, row[column.source])

    def _adapt_row(self, model: Predictor, row: Row) -> None:
        if isinstance(model, FilteredModel):
            self._adapt_to_filter(model, row)
        elif isinstance(model, MinimumCostModel):
            self._adapt_row(model.model, row)
        elif isinstance(model, BaggedModel | BoostedModel):
            for member in self._random.choices(model.members, k=3):
                self._adapt_row(member, row)
        elif isinstance(model, Tree):
            self._adapt_to_tree(model, row)
        elif isinstance(model, RuleList):
            for attribute, _, value, _ in self._random.choice(model.rules).comparisons:
                row[attribute] = self._select_neighbor(value)
        elif isinstance(model, NaiveBayes):
            self._adapt_to_bayes(model, row)

    def _restrict_value(self, field: Field, value: float) -> float:
        """Return the nearest value that a record can have."""
        if field.kind == "unused" or not math.isfinite(value) or (field.kind == "nominal" and not field.labels):
            return math.nan
        if field.kind == "nominal":
            return float(min(max(round(value), 0), len(field.labels) - 1))
        return float(round(min(max(value, -_MAX_MILLISECONDS), _MAX_MILLISECONDS))) if field.kind == "date" else value

    def generate_row(self, model: Predictor, fields: Sequence[Field]) -> Row:
        row = [self._random.randrange(len(item.labels)) if item.labels else self._random.gauss() for item in fields]
        self._adapt_row(model, row)
        missing_rate = self._random.choice(_MISSING_RATES)
        return [
            math.nan if self._random.random() < missing_rate else self._restrict_value(field, value)
            for field, value in zip(fields, row, strict=True)
        ]


def generate_rows(model: Predictor, fields: Sequence[Field]) -> list[Row]:
    """Return seeded rows, of which some have missing values, and one has nothing else."""
    row_count = _PART_BUDGET // (_count_parts(model) + len(fields))
    generator = _RowGenerator()
    rows = [generator.generate_row(model, fields) for _ in range(min(max(row_count, _MIN_ROW_COUNT), _MAX_ROW_COUNT))]
    return [*rows, [math.nan] * len(fields)]
