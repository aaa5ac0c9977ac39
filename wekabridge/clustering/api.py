"""`wb.find_clusters`."""

from wekabridge.clustering.result import Clustering
from wekabridge.clustering.runner import run_clusterer
from wekabridge.clustering.task import create_task
from wekabridge.clustering.view import ClusteringView
from wekabridge.data.loading import DataSource, load_state
from wekabridge.errors import emit_warnings
from wekabridge.io.column_types import ColumnKey, ColumnSelection
from wekabridge.weka.class_lookup import CLUSTERERS
from wekabridge.weka.schemes import require_scheme


def find_clusters(
    clusterer: str,
    data: DataSource,
    *,
    ignore: ColumnSelection = None,
    target: ColumnKey | None = None,
    train_percent: int | None = None,
    test: "DataSource | None" = None,
    progress: bool | None = None,
) -> Clustering:
    """Cluster rows, as the Explorer's Cluster tab does.

    At most one of `target`, `train_percent` and `test` selects the test mode. The default evaluates the training rows.

    Parameters
    ----------
    clusterer : str or python-weka-wrapper3 Clusterer
        A Weka command line, such as ``"SimpleKMeans -N 3"``. A bare name has the GUI's defaults.
    data : Dataset or any source that `wb.load` accepts
        Every column is clustered, including a Dataset's target, except for ID columns, `ignore` and `target`.
    ignore : str, int or list of them, optional
        The columns to ignore, by name or by index from 0.
    target : str or int, optional
        A nominal column to compare the clusters with: "Classes to clusters evaluation".
    train_percent : int, optional
        The percentage of shuffled rows to train on. The other rows are evaluated.
    test : Dataset or any source that `wb.load` accepts, optional
        The rows to evaluate.
    progress : bool, optional
        Whether to show the elapsed time, as for `wb.evaluate`.

    Returns
    -------
    Clustering

    Raises
    ------
    LearnerError
        If the clusterer cannot be configured or trained.

    Examples
    --------
    >>> clustering = wb.find_clusters("SimpleKMeans -N 3", "arff_data/iris.arff", target="class")
    >>> clustering.assignments.value_counts().tolist(), round(clustering.error, 4)
    ([61, 50, 39], 0.1133)
    """
    scheme = require_scheme("clusterer", clusterer, CLUSTERERS)
    target = None if target is False else target
    task = create_task(load_state(data, False if target is None else target), ignore, target, train_percent, test)
    emit_warnings(task.notes)
    return Clustering(ClusteringView(run_clusterer(scheme, task, progress)))
