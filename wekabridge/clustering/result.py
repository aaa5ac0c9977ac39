"""`wb.Clustering`."""

from typing import TYPE_CHECKING

from wekabridge.clustering.model import ClusterModel
from wekabridge.clustering.view import ClusteringView
from wekabridge.errors import InputError
from wekabridge.evaluation.cross_check import CrossCheckSummary
from wekabridge.tabs.result import TabResult

if TYPE_CHECKING:
    import pandas as pd


class Clustering(TabResult):
    """The result of `wb.find_clusters`. For a percentage split, it describes the model of the training part."""

    __slots__ = ()
    _view: ClusteringView

    @property
    def model(self) -> ClusterModel:
        """ClusterModel: The clusterer that has made the assignments."""
        return ClusterModel(self._view.run.model)

    @property
    def assignments(self) -> "pd.Series":
        """Series of int: The cluster of each evaluated row, on the index of its source; -1 if it is unclustered."""
        import pandas as pd

        run = self._view.run
        row_labels = run.rows.origin.row_labels
        index = pd.RangeIndex(len(run.rows)) if row_labels is None else row_labels
        index = index if isinstance(index, pd.Index) else pd.Index(index)
        return pd.Series(run.assignments.copy(), index[run.row_indices], name="cluster")

    @property
    def centroids(self) -> "pd.DataFrame":
        """DataFrame: A row per cluster with Weka's center, or else with the mean or mode of its assigned rows."""
        from wekabridge.io.frame_writer import create_frame

        return create_frame(self._view.centroids).rename_axis("cluster")

    @property
    def log_likelihood(self) -> float | None:
        """float or None: The mean log density of the evaluated rows; None unless the clusterer is density-based."""
        return self._view.run.evaluation.log_likelihood

    @property
    def error(self) -> float | None:
        """float or None: The fraction of incorrectly clustered rows; None without `target`."""
        mapping = self._view.run.mapping
        return None if mapping is None else mapping.error

    @property
    def cluster_classes(self) -> dict[int, object]:
        """dict: The class of each cluster that has one; empty without `target`."""
        mapping = self._view.run.mapping
        if mapping is None:
            return {}
        labels = mapping.target.typed_values
        return {cluster: labels[index] for cluster, index in enumerate(mapping.cluster_classes) if index >= 0}

    @property
    def check(self) -> CrossCheckSummary:
        """CrossCheckSummary: The cross-check of the cluster sizes and of the error."""
        return self._view.run.check

    def confusion(self) -> "pd.DataFrame":
        """Tabulate the classes against the clusters.

        Returns
        -------
        DataFrame
            The number of rows, with a row per class and a column per cluster.

        Raises
        ------
        InputError
            If the clustering has no `target`.
        """
        import pandas as pd

        mapping = self._view.run.mapping
        if mapping is None:
            raise InputError("The clustering has no classes. Pass target= to wb.find_clusters.")
        index = pd.Index(mapping.target.typed_values, name="actual", tupleize_cols=False)
        return pd.DataFrame(mapping.counts.T.copy(), index).rename_axis(columns="cluster")
