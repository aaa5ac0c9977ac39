"""`wb.ClusterModel`."""

from wekabridge import files
from wekabridge.clustering.state import ClustererState
from wekabridge.data.loading import DataSource
from wekabridge.errors import emit_warnings
from wekabridge.io.csv_options import CsvOptions
from wekabridge.schema import FloatArray, IndexArray
from wekabridge.weka import clusterers


class ClusterModel:
    """A trained Weka clusterer. Get it from `Clustering.model` or `wb.load_model`.

    ``str(model)`` is Weka's text representation. A model pickles, and threads may share it.
    """

    __slots__ = ("__weakref__", "_state")

    def __init__(self, state: ClustererState) -> None:
        self._state = state

    def __reduce__(self) -> tuple[object, ...]:
        return ClusterModel, (self._state,)

    def __repr__(self) -> str:
        return f"ClusterModel({self.command!r}, {self.n_clusters} clusters)"

    def __str__(self) -> str:
        return self._state.call_with_clusterer(clusterers.format_clusterer)

    @property
    def command(self) -> str:
        """str: The clusterer's full Weka command line."""
        return self._state.command

    @property
    def n_clusters(self) -> int:
        """int: The number of clusters."""
        return self._state.cluster_count

    def predict(
        self,
        rows: DataSource,
        *,
        header: bool | None = None,
        sep: str | None = None,
        decimal: str | None = None,
        encoding: str | None = None,
    ) -> IndexArray:
        """Assign each row to a cluster.

        Parameters
        ----------
        rows : Dataset, path-like, DataFrame, array, list, dict or Series
            The rows, as for `Model.predict`. The columns that the clusterer ignores are optional.
        header, sep, decimal, encoding : optional
            The options of `wb.load` for a file.

        Returns
        -------
        ndarray of shape (n_rows,)
            Cluster numbers from 0; -1 for a row that Weka leaves unclustered.
        """
        aligned_rows, notes = self._state.align_rows(rows, CsvOptions(header, sep, decimal, encoding))
        emit_warnings(notes)
        return self._state.assign_rows(aligned_rows)

    def predict_proba(
        self,
        rows: DataSource,
        *,
        header: bool | None = None,
        sep: str | None = None,
        decimal: str | None = None,
        encoding: str | None = None,
    ) -> FloatArray:
        """Predict the cluster memberships of each row.

        Parameters
        ----------
        rows : Dataset, path-like, DataFrame, array, list, dict or Series
            The rows, as for `predict`.
        header, sep, decimal, encoding : optional
            The options of `wb.load` for a file.

        Returns
        -------
        ndarray of shape (n_rows, n_clusters)
            Probabilities. They are 0 or 1 unless the clusterer is density-based, as EM is.
        """
        aligned_rows, notes = self._state.align_rows(rows, CsvOptions(header, sep, decimal, encoding))
        emit_warnings(notes)
        return self._state.predict_memberships(aligned_rows)

    def save(self, path: files.PathLike) -> None:
        """Write a Weka ``.model`` file with the training header, the ignored columns and the fitted filters.

        Parameters
        ----------
        path : path-like
            The file. It is gzip-compressed if its name ends in ``.gz``.
        """
        files.check_output_path(path, self._state.input_paths)
        content = self._state.serialize()
        with files.write_atomically(path) as file:
            file.write(content)


def get_clusterer_state(model: ClusterModel) -> ClustererState:
    """Return the content of `model`, for use inside wekabridge."""
    return model._state
