"""The charts of clusters, association rules and selected attributes."""

from typing import TypeVar

from matplotlib.axes import Axes

from wekabridge.association.result import AssociationRules
from wekabridge.association.view import RulesView
from wekabridge.attribute_selection.result import AttributeSelection
from wekabridge.attribute_selection.view import DEFAULT_BAR_COUNT, SelectionView
from wekabridge.clustering.charts import draw_clusters
from wekabridge.clustering.result import Clustering
from wekabridge.clustering.view import ClusteringView
from wekabridge.errors import InputError
from wekabridge.io.column_types import ColumnKey
from wekabridge.tabs.result import TabResult, get_view
from wekabridge.validation import check_integer

View = TypeVar("View")


def _require_view(result: object, view_type: type[View], function_name: str) -> View:
    view = get_view(result) if isinstance(result, TabResult) else None
    if not isinstance(view, view_type):
        raise InputError(f"The first argument must be a result of wb.{function_name}; got a {type(result).__name__}.")
    return view


def clusters(
    clustering: Clustering, x: ColumnKey | None = None, y: ColumnKey | None = None, *, ax: Axes | None = None
) -> Axes:
    """Draw a scatter plot of at most 5,000 rows, colored by cluster.

    Parameters
    ----------
    clustering : Clustering
        The result of `wb.find_clusters`.
    x, y : str or int, optional
        Clustered columns. The default is those that separate the clusters best, numeric ones first.
    ax : matplotlib Axes, optional
        The Axes to draw on. The default is a new figure, sized to its content.

    Returns
    -------
    matplotlib Axes
    """
    return draw_clusters(_require_view(clustering, ClusteringView, "find_clusters").run, x, y, ax)


def merits(selection: AttributeSelection, max_count: int = DEFAULT_BAR_COUNT, *, ax: Axes | None = None) -> Axes:
    """Draw the ranked merits with their deviation over the folds, or how often each attribute was selected.

    Parameters
    ----------
    selection : AttributeSelection
        The result of `wb.select_attributes`.
    max_count : int, default=30
        The number of attributes to draw, from the best.
    ax : matplotlib Axes, optional
        The Axes to draw on. The default is a new figure, sized to its content.

    Returns
    -------
    matplotlib Axes
    """
    check_integer("max_count", max_count, 1)
    return _require_view(selection, SelectionView, "select_attributes").draw_merits(max_count, ax)


def rules(rules: AssociationRules, *, ax: Axes | None = None) -> Axes:
    """Draw association rules by support and confidence, colored by lift.

    Parameters
    ----------
    rules : AssociationRules
        The result of `wb.mine_rules`.
    ax : matplotlib Axes, optional
        The Axes to draw on. The default is a new figure, sized to its content.

    Returns
    -------
    matplotlib Axes
    """
    return _require_view(rules, RulesView, "mine_rules").draw_rules(ax)
