"""`wb.AttributeSelection`."""

from typing import TYPE_CHECKING

from wekabridge.attribute_selection.reduction import reduce_rows
from wekabridge.attribute_selection.view import SelectionView
from wekabridge.data.dataset import Dataset
from wekabridge.data.loading import DataSource
from wekabridge.errors import emit_warnings
from wekabridge.java.exceptions import call_java
from wekabridge.tabs.result import TabResult
from wekabridge.weka.attribute_selection import create_filter

if TYPE_CHECKING:
    import pandas as pd


class AttributeSelection(TabResult):
    """The result of `wb.select_attributes`."""

    __slots__ = ()
    _view: SelectionView

    @property
    def selected(self) -> list[str]:
        """list of str: The attributes that are selected on all rows, in Weka's order and without the target."""
        return list(self._view.selected_names)

    def to_frame(self) -> "pd.DataFrame":
        """Tabulate the attributes, from the best to the worst.

        Returns
        -------
        DataFrame
            For a ranking: ``merit`` and ``rank``, which over folds are means, with the population standard deviations
            ``merit_std`` and ``rank_std``. For a subset: ``count``, the number of searches that have selected the
            attribute, and over folds their ``fraction``. Without folds, there is also the column ``selected``.
        """
        import pandas as pd

        table = self._view.table
        return pd.DataFrame(table.columns, pd.Index(table.names, name="attribute"))

    def transform(self, data: DataSource) -> Dataset:
        """Keep the selected attributes and the target, or compute the principal components.

        A supervised selection has seen the labels of its own rows, so splitting those afterwards raises
        `LeakageError`. To select inside each fold, use ``wb.evaluate(..., filters=selection.filter)``.

        Parameters
        ----------
        data : Dataset or any source that `wb.load` accepts
            The selection's own data, or new rows with or without the target.

        Returns
        -------
        Dataset
            It records the selection, which a model then applies to new rows.
        """
        reduced_rows = reduce_rows(self._view.run.task, self._view.reduced_data, data)
        emit_warnings(note for note in reduced_rows.origin.notes if note not in self.notes)
        return Dataset(reduced_rows)

    @property
    def filter(self) -> str:
        """str: The command line of Weka's filter that makes this selection, for ``filters=``."""
        task = self._view.run.task
        return call_java(create_filter, task.evaluator, task.search).parseable_command
