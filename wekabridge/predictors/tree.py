"""Decision trees, regression trees and model trees."""

import json
import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from wekabridge.predictors.base import WEKA_TOLERANCE, Distribution, Predictor, Row


class Node(NamedTuple):
    """A leaf has the first five fields, and a split also has the others."""

    output: Distribution  # empty for a split, and for a leaf that has a model
    label: int  # the class that Weka prints for the leaf, or -1
    weight: float  # of the training rows
    errors: float  # their misclassified weight, or their mean squared error
    model_index: int = -1
    attribute: int = -1
    operator: str = ""  # "label": a child per label; "=": the label, then the others; "<=", "<" or "~<=": intervals
    thresholds: Sequence[float] = ()
    children: Sequence[int] = ()
    missing_children: Sequence[int] = ()  # where a missing value descends
    missing_weights: Sequence[float] = ()

    def select_child(self, value: float) -> int:
        if self.operator == "<":
            return self.children[bisect_right(self.thresholds, value)]
        if self.operator == "<=":
            return self.children[bisect_left(self.thresholds, value)]
        if self.operator == "label":
            return self.children[int(value)]
        if self.operator == "=":
            return self.children[0 if value == self.thresholds[0] else 1]
        return self.children[0 if value - self.thresholds[0] < WEKA_TOLERANCE else 1]


def parse_nodes(lines: str) -> list[Node]:
    """Parse a JSON array for each node. Python would compile the nodes of a forest far more slowly."""
    return [Node(*fields) for fields in json.loads(f"[{lines}]")]


class Tree(NamedTuple):
    """The root is node 0. Nothing recurses, so the depth is unlimited."""

    nodes: Sequence[Node]
    leaf_models: Sequence[Predictor] = ()
    weights_leaves: bool = False  # J48 multiplies the weights of missing values from the root down, and others upwards

    def _descend(self, index: int, row: Row) -> Node:
        """Return a leaf, or the first split whose value is missing."""
        node = self.nodes[index]
        while node.attribute >= 0 and not math.isnan(row[node.attribute]):
            node = self.nodes[node.select_child(row[node.attribute])]
        return node

    def _combine_branches(self, split: Node, row: Row) -> Distribution:
        visits = [(split, 1.0)]
        first_children = []
        for node, weight in visits:  # the list grows during the loop
            first_children.append(len(visits))
            for child, child_weight in zip(node.missing_children, node.missing_weights, strict=True):
                visits.append((self._descend(child, row), child_weight * weight if self.weights_leaves else 1.0))
        outputs: dict[int, Distribution] = {}
        for index in reversed(range(len(visits))):
            node, weight = visits[index]
            if node.attribute < 0:
                outputs[index] = [weight * value for value in node.output]
                continue
            sums = [0.0] * len(outputs[first_children[index]])
            for child, child_weight in enumerate(node.missing_weights, start=first_children[index]):
                factor = 1.0 if self.weights_leaves else child_weight
                sums = [total + factor * value for total, value in zip(sums, outputs.pop(child), strict=True)]
            outputs[index] = sums
        return outputs[0]

    def predict(self, row: Row) -> Distribution:
        node = self._descend(0, row)
        if node.attribute >= 0:
            return self._combine_branches(node, row)
        return node.output if node.model_index < 0 else self.leaf_models[node.model_index].predict(row)
