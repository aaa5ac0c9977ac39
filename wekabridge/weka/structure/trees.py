"""ZeroR, OneR, DecisionStump, REPTree, RandomTree and HoeffdingTree, and the traversal that all trees share."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from wekabridge.java.classes import JavaObject, get_class
from wekabridge.java.reflection import convert_numbers, read_field, read_float, read_int, read_numbers
from wekabridge.predictors.base import Distribution, add_in_order, find_max_index, normalize
from wekabridge.predictors.tree import Node, Tree
from wekabridge.schema import Header

Source = TypeVar("Source")


def flatten_tree(root: Source, read_node: Callable[[Source], tuple[Node, Sequence[Source]]]) -> list[Node]:
    """Return the nodes in preorder. `read_node` returns a node's children, among which its indices count from 0."""
    nodes: list[Node] = []
    child_indices: list[list[int]] = []
    stack = [(root, -1)]
    while stack:
        source, parent_index = stack.pop()
        node, children = read_node(source)
        if parent_index >= 0:
            child_indices[parent_index].append(len(nodes))
        stack += [(child, len(nodes)) for child in reversed(children)]
        nodes.append(node)
        child_indices.append([])
    for index, indices in enumerate(child_indices):
        if indices:
            missing_children = [indices[child] for child in nodes[index].missing_children]
            nodes[index] = nodes[index]._replace(children=indices, missing_children=missing_children)
    return nodes


def create_split(attribute: int, operator: str, thresholds: Sequence[float], missing_weights: dict[int, float]) -> Node:
    """Return a split without its children."""
    children, weights = list(missing_weights), list(missing_weights.values())
    return Node((), -1, 0, 0, -1, attribute, operator, thresholds, (), children, weights)


def is_nominal(header: Header, index: int | None) -> bool:
    """Return whether the attribute at `index` is nominal."""
    return index is not None and header.attributes[index].kind == "nominal"


def _create_leaf(output: Distribution, header: Header) -> Node:
    """Return a leaf of a model that keeps no training statistics."""
    return Node(output, find_max_index(output) if is_nominal(header, header.target_index) else -1, math.nan, math.nan)


def read_zero_r(classifier: JavaObject, header: Header) -> Tree:
    """Return a tree with one leaf."""
    output = read_numbers(classifier, "m_Counts") or (read_float(classifier, "m_ClassValue"),)
    return Tree([_create_leaf(output, header)])


def _create_stump(attribute: int, operator: str, thresholds: Sequence[float], leaves: list[Node]) -> Tree:
    """The last leaf is for a missing value."""
    split = create_split(attribute, operator, thresholds, {len(leaves): 1.0})
    return Tree([split._replace(children=list(range(1, len(leaves)))), *leaves])


def read_decision_stump(classifier: JavaObject, header: Header) -> Tree:
    """Return a tree with one split."""
    attribute = read_int(classifier, "m_AttIndex")
    leaves = [_create_leaf(convert_numbers(row), header) for row in read_field(classifier, "m_Distribution")]
    operator = "=" if is_nominal(header, attribute) else "<="
    return _create_stump(attribute, operator, [read_float(classifier, "m_SplitPoint")], leaves)


def read_one_r(classifier: JavaObject, header: Header) -> Tree:
    """Return a tree with one split."""
    assert header.target is not None
    rule = read_field(classifier, "m_rule")
    attribute = int(read_field(rule, "m_attr").index())
    labels = [*read_field(rule, "m_classifications"), max(read_int(rule, "m_missingValueClass"), 0)]
    class_indices = range(len(header.target.values))
    leaves = [_create_leaf([float(index == label) for index in class_indices], header) for label in labels]
    operator = "label" if is_nominal(header, attribute) else "<"
    return _create_stump(attribute, operator, read_numbers(rule, "m_breakpoints"), leaves)


class _Branch(NamedTuple):
    """A node of REPTree or RandomTree. A leaf without training rows has no output, and uses its parent's."""

    source: JavaObject
    output: Distribution
    parent_output: Distribution = ()


def _create_counted_leaf(output: Distribution, counts: Sequence[float], header: Header) -> Node:
    """For a numeric target, `counts` is the sum of squared errors and the weight."""
    if not is_nominal(header, header.target_index):
        squared_error, weight = counts or (0.0, 0.0)
        return Node(output, -1, weight, squared_error / weight if weight > 0 else 0.0)
    label, weight = find_max_index(output), add_in_order(counts)
    return Node(output, label if any(output) else -1, weight, weight - counts[label] if counts else 0.0)


def _read_branch(
    read_output: Callable[[JavaObject], Distribution], count_field: str, header: Header, branch: _Branch
) -> tuple[Node, list[_Branch]]:
    source, output = branch.source, branch.output or branch.parent_output
    attribute = read_int(source, "m_Attribute")
    if attribute < 0:
        return _create_counted_leaf(output, read_numbers(source, count_field), header), []
    children = [_Branch(child, read_output(child), output) for child in read_field(source, "m_Successors")]
    has_rows = [bool(child.output) or read_int(child.source, "m_Attribute") >= 0 for child in children]
    weights = {index: weight for index, weight in enumerate(read_numbers(source, "m_Prop")) if has_rows[index]}
    if is_nominal(header, attribute):
        return create_split(attribute, "label", (), weights), children
    return create_split(attribute, "<", [read_float(source, "m_SplitPoint")], weights), children


def _read_branches(
    classifier: JavaObject, read_output: Callable[[JavaObject], Distribution], count_field: str, header: Header
) -> Tree:
    root = read_field(classifier, "m_Tree")
    return Tree(flatten_tree(_Branch(root, read_output(root)), partial(_read_branch, read_output, count_field, header)))


def read_rep_tree(classifier: JavaObject, header: Header) -> Tree:
    """Return the tree. Its statistics are those of the growing set."""
    return _read_branches(classifier, lambda source: read_numbers(source, "m_ClassProbs"), "m_Distribution", header)


def read_random_tree(classifier: JavaObject, header: Header) -> Tree:
    """Return the tree."""
    assert header.target is not None
    has_classes = header.target.kind == "nominal"
    unclassified_output = [0.0] * len(header.target.values) if has_classes else [math.nan]
    empty_output = unclassified_output if classifier.getAllowUnclassifiedInstances() else []

    def read_output(source: JavaObject) -> Distribution:
        counts = read_numbers(source, "m_ClassDistribution")
        return normalize(counts) if has_classes and any(counts) else counts or empty_output

    return _read_branches(classifier, read_output, "m_ClassDistribution" if has_classes else "m_Distribution", header)


def _read_hoeffding_node(header: Header, source: JavaObject) -> tuple[Node, list[JavaObject]]:
    assert header.target is not None
    if not isinstance(source, get_class("weka.classifiers.trees.ht.SplitNode")):
        masses = [] if source is None else [source.m_classDistribution.get(label) for label in header.target.values]
        counts = [0.0 if mass is None else float(mass.m_weight) for mass in masses]
        output = normalize(counts) if any(counts) else [0.0] * len(header.target.values)
        return _create_counted_leaf(output, counts, header), []
    split, children = read_field(source, "m_split"), read_field(source, "m_children")
    attribute = header.names.index(str(split.splitAttributes().get(0)))
    if is_nominal(header, attribute):
        labels = header.attributes[attribute].values
        return create_split(attribute, "label", (), {}), [children.get(label) for label in labels]
    thresholds = [read_float(split, "m_splitPoint")]
    return create_split(attribute, "<=", thresholds, {}), [children.get("left"), children.get("right")]


def read_hoeffding_tree(classifier: JavaObject, header: Header) -> Tree:
    """Return the splits and the majority classes. It does not predict as Weka does."""
    return Tree(flatten_tree(read_field(classifier, "m_root"), partial(_read_hoeffding_node, header)))
