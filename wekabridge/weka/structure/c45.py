"""J48, PART and LMT, which share C4.5's splits."""

import math
from functools import partial
from typing import NamedTuple

from wekabridge.java.classes import JavaObject
from wekabridge.java.reflection import read_field, read_flag, read_float, read_int
from wekabridge.predictors.base import Predictor
from wekabridge.predictors.rules import Comparison, Rule, RuleList
from wekabridge.predictors.tree import Node, Tree
from wekabridge.schema import Header
from wekabridge.weka.schemes import get_class_name
from wekabridge.weka.structure import filters, linear
from wekabridge.weka.structure.trees import create_split, flatten_tree, is_nominal


class _Subset(NamedTuple):
    """A node, with the class counts of its parent's subsets, and its index among those."""

    source: JavaObject
    counts: JavaObject
    subset_index: int = 0


def _get_counts(source: JavaObject) -> JavaObject:
    return read_field(source, "m_localModel").distribution()


def _read_split(source: JavaObject, header: Header, missing_weights: dict[int, float]) -> Node:
    split = read_field(source, "m_localModel")
    class_name = get_class_name(split)
    attribute, thresholds = read_int(split, "m_attIndex"), [read_float(split, "m_splitPoint")]
    if not is_nominal(header, attribute):
        operator = "~<=" if class_name.endswith("ResidualSplit") else "<="
        return create_split(attribute, operator, thresholds, missing_weights)
    if class_name.endswith("BinC45Split"):
        return create_split(attribute, "=", thresholds, missing_weights)
    return create_split(attribute, "label", (), missing_weights)


def _read_leaf(subset: _Subset, uses_laplace: bool, uses_parent: bool) -> Node:
    source, counts, index = subset
    node_counts = counts if uses_parent else _get_counts(source)
    get_probability = node_counts.laplaceProb if uses_laplace else node_counts.prob
    subset_arguments = [index] if uses_parent else []
    output = [float(get_probability(label, *subset_arguments)) for label in range(counts.numClasses())]
    return Node(output, int(counts.maxClass(index)), float(counts.perBag(index)), float(counts.numIncorrect(index)))


def _read_j48_node(header: Header, uses_laplace: bool, subset: _Subset) -> tuple[Node, list[_Subset]]:
    is_empty = read_flag(subset.source, "m_isEmpty")
    if is_empty or read_flag(subset.source, "m_isLeaf"):
        return _read_leaf(subset, uses_laplace, uses_parent=is_empty), []
    counts = _get_counts(subset.source)
    children = [_Subset(child, counts, index) for index, child in enumerate(read_field(subset.source, "m_sons"))]
    weights = {
        index: float(counts.perBag(index)) / float(counts.total())
        for child, _, index in children
        if not read_flag(child, "m_isEmpty")
    }
    return _read_split(subset.source, header, weights), children


def read_j48(classifier: JavaObject, header: Header, allows_laplace: bool = True) -> Tree:
    """Return the tree. Its predicted label, which boosting uses, is never smoothed."""
    root = read_field(classifier, "m_root")
    read_node = partial(_read_j48_node, header, allows_laplace and bool(classifier.getUseLaplace()))
    return Tree(flatten_tree(_Subset(root, _get_counts(root)), read_node), weights_leaves=True)


def _read_part_rule(source: JavaObject, header: Header) -> Rule:
    subset = _Subset(source, _get_counts(source))
    comparisons = []
    while not read_flag(subset.source, "m_isLeaf"):
        source = subset.source
        subset_index, counts, split = read_int(source, "indeX"), _get_counts(source), _read_split(source, header, {})
        weight = float(counts.perBag(subset_index)) / float(counts.total())
        if split.operator == "label":
            comparisons.append(Comparison(split.attribute, "=", float(subset_index), weight))
        else:
            operators = ("=", "!=") if split.operator == "=" else ("<=", ">")
            comparisons.append(Comparison(split.attribute, operators[subset_index], split.thresholds[0], weight))
        subset = _Subset(read_field(source, "m_sons")[subset_index], counts, subset_index)
    leaf = _read_leaf(subset, uses_laplace=False, uses_parent=False)
    return Rule(comparisons, leaf.output, leaf.label, leaf.weight, leaf.errors)


def read_part(classifier: JavaObject, header: Header) -> RuleList:
    """Return the decision list."""
    return RuleList(
        [_read_part_rule(rule, header) for rule in read_field(read_field(classifier, "m_root"), "theRules")]
    )


def read_lmt(classifier: JavaObject, header: Header) -> Predictor:
    """Return the tree, with a logistic model in each leaf."""
    stages = filters.read_filter_fields(classifier, "m_replaceMissing")
    if classifier.getConvertNominal():
        stages += filters.read_filter_fields(classifier, "m_nominalToBinary")
    tree_header = filters.get_output_header(stages, header)
    leaf_models: list[Predictor] = []

    def read_node(source: JavaObject) -> tuple[Node, list[JavaObject]]:
        if not read_flag(source, "m_isLeaf"):
            return _read_split(source, tree_header, {}), list(read_field(source, "m_sons"))
        leaf_stages = filters.read_filter_fields(source, "m_nominalToBinary")
        leaf_models.append(filters.prepend_stages(leaf_stages, linear.read_boosted_functions(source)))
        return Node((), -1, float(read_int(source, "m_numInstances")), math.nan, len(leaf_models) - 1), []

    nodes = flatten_tree(read_field(classifier, "m_tree"), read_node)
    return filters.prepend_stages(stages, Tree(nodes, leaf_models))
