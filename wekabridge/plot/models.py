"""The chart of a Model."""

import math

from matplotlib.axes import Axes

from wekabridge.errors import InputError
from wekabridge.inference.model import Model, get_model_state
from wekabridge.models.inner_model import InnerModel, find_inner_model
from wekabridge.models.rules import get_prediction, list_branches
from wekabridge.predictors.base import WEKA_TOLERANCE
from wekabridge.predictors.tree import Node, Tree
from wekabridge.rendering.charts.trees import TreeNode, draw_tree


def _format_value(value: object) -> str:
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def _format_leaf(node: Node, model: InnerModel) -> str:
    prediction = get_prediction(node, model)
    text = "unclassified" if prediction is None else _format_value(prediction)
    if math.isnan(node.weight):
        return text
    errors = f"/{round(node.errors, 2)}" if node.errors > WEKA_TOLERANCE else ""
    return f"{text} ({round(node.weight, 2)}{errors})"


def _create_boxes(tree: Tree, model: InnerModel) -> TreeNode:
    boxes = [TreeNode() for _ in tree.nodes]
    for node, box in zip(tree.nodes, boxes, strict=True):
        box.label = _format_leaf(node, model) if node.attribute < 0 else model.columns[node.attribute].name
        box.class_index = node.label if node.label >= 0 else None
        for child, conditions in list_branches(node, model.columns).items():
            texts = [
                item.operator + ("" if item.value is None else f" {_format_value(item.value)}") for item in conditions
            ]
            boxes[child].edge_label = ", ".join(texts)
            box.children.append(boxes[child])
    return boxes[0]


def tree(model: Model, max_depth: int | None = None, *, ax: Axes | None = None) -> Axes:
    """Draw a decision tree, such as J48's, from left to right, with its leaves colored by class.

    Parameters
    ----------
    model : Model, or a fitted WekaClassifier or WekaRegressor
        A trained tree of at most 150 leaves.
    max_depth : int, optional
        The depth below which subtrees are omitted.
    ax : matplotlib Axes, optional
        The Axes to draw on. The default is a new figure, sized to its content.

    Returns
    -------
    matplotlib Axes
    """
    model = getattr(model, "model_", model)
    inner_model = find_inner_model(get_model_state(model)) if isinstance(model, Model) else None
    if inner_model is None or not isinstance(inner_model.predictor, Tree):
        raise InputError("model must be a trained tree, such as wb.train('J48', data).")
    return draw_tree(_create_boxes(inner_model.predictor, inner_model), max_depth, ax)
