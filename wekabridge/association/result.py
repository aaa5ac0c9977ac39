"""`wb.AssociationRules`."""

from typing import TYPE_CHECKING

from wekabridge.association.view import RulesView, format_items
from wekabridge.evaluation.cross_check import CrossCheckSummary
from wekabridge.tabs.result import TabResult

if TYPE_CHECKING:
    import pandas as pd


class AssociationRules(TabResult):
    """The result of `wb.mine_rules`. ``len(rules)`` is their number."""

    __slots__ = ()
    _view: RulesView

    def __len__(self) -> int:
        return len(self._view.run.rules.antecedents)

    @property
    def check(self) -> CrossCheckSummary:
        """CrossCheckSummary: The cross-check of each rule's metrics against the data."""
        return self._view.run.check

    def to_frame(self) -> "pd.DataFrame":
        """Tabulate the rules in Weka's order, with mlxtend's column names.

        Returns
        -------
        DataFrame
            ``antecedents`` and ``consequents`` are frozensets of "name=label". ``support`` is a fraction of the rows.
            ``confidence``, ``lift``, ``leverage`` and ``conviction`` follow.
        """
        import pandas as pd

        rules = self._view.run.rules
        item_sets = {
            name: pd.Series([frozenset(format_items(items)) for items in column], dtype=object)
            for name, column in (("antecedents", rules.antecedents), ("consequents", rules.consequents))
        }
        return pd.DataFrame(item_sets | rules.metrics)
