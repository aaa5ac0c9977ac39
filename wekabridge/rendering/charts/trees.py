"""Decision trees, laid out from left to right without Graphviz."""

from dataclasses import dataclass, field

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb

from wekabridge.errors import InputError
from wekabridge.rendering.charts import axes

_MAX_LEAF_COUNT = 150
_MAX_LABEL_LENGTH = 44
_CHARACTER_WIDTH = 0.072
_BOX_STYLE = {"boxstyle": "round,pad=0.3", "linewidth": 0.8}
_SPLIT_BOX_STYLE = _BOX_STYLE | {"fc": "white", "ec": axes.GRAY}
_LEAF_OPACITY = 0.25
_CLASS_COLORS = (*axes.PALETTE, *(to_hex(colormaps["tab20b"](index)) for index in range(20)))


@dataclass
class TreeNode:
    """A box in the drawing."""

    label: str = ""
    edge_label: str = ""  # the condition on the edge from its parent
    class_index: int | None = None  # of a leaf that predicts a class
    children: list["TreeNode"] = field(default_factory=list)
    depth: int = 0
    x: float = 0.0  # in inches
    y: float = 0.0  # in leaves


def _list_nodes(root: TreeNode, max_depth: int | None) -> list[TreeNode]:
    """Return the nodes in preorder, after pruning the tree to `max_depth`."""
    nodes = []
    stack = [root]
    while stack:
        node = stack.pop()
        nodes.append(node)
        if node.children and node.depth == max_depth:
            node.label = f"{node.label} …"
            node.children = []
        for child in reversed(node.children):
            child.depth = node.depth + 1
            stack.append(child)
    return nodes


def _measure_label(label: str) -> float:
    return len(axes.escape_label(label, _MAX_LABEL_LENGTH)) * _CHARACTER_WIDTH


def _assign_coordinates(nodes: list[TreeNode], leaves: list[TreeNode]) -> None:
    for row, leaf in enumerate(leaves):
        leaf.y = row
    for node in reversed(nodes):
        if node.children:
            node.y = (node.children[0].y + node.children[-1].y) / 2
    for node in nodes:
        edge_label_width = max((_measure_label(child.edge_label) for child in node.children), default=0)
        for child in node.children:
            child.x = node.x + _measure_label(node.label) + edge_label_width + 0.5


def _draw_node(ax: Axes, node: TreeNode) -> None:
    fork_x = node.x + _measure_label(node.label) + 0.22
    for child in node.children:
        ax.plot([node.x, fork_x, fork_x, child.x], [node.y, node.y, child.y, child.y], color=axes.GRAY, linewidth=0.8)
        edge_label = axes.escape_label(child.edge_label, _MAX_LABEL_LENGTH)
        ax.text(fork_x + 0.06, child.y - 0.05, edge_label, fontsize=8, va="bottom")
    color = axes.GRAY if node.class_index is None else _CLASS_COLORS[node.class_index % len(_CLASS_COLORS)]
    leaf_style = _BOX_STYLE | {"fc": [1 - _LEAF_OPACITY * (1 - part) for part in to_rgb(color)], "ec": color}
    box_style = _SPLIT_BOX_STYLE if node.children else leaf_style
    ax.text(node.x, node.y, axes.escape_label(node.label, _MAX_LABEL_LENGTH), fontsize=8.5, va="center", bbox=box_style)


def draw_tree(root: TreeNode, max_depth: int | None, ax: Axes | None) -> Axes:
    """Draw a tree, with a color for each class."""
    nodes = _list_nodes(root, max_depth)
    leaves = [node for node in nodes if not node.children]
    if len(leaves) > _MAX_LEAF_COUNT:
        raise InputError(
            f"The tree has {len(leaves):,} leaves, and the limit is {_MAX_LEAF_COUNT}. Draw its top, with max_depth=."
        )
    _assign_coordinates(nodes, leaves)
    width = max(node.x + _measure_label(node.label) for node in nodes) + 0.3
    ax = axes.prepare_axes(ax, width + 0.3, 0.3 * len(leaves) + 0.4)
    for node in nodes:
        _draw_node(ax, node)
    ax.set(xlim=(-0.1, width), ylim=(len(leaves) - 0.4, -0.8))
    ax.set_axis_off()
    return ax
