"""`wb.WekaClusterer`."""

from typing import Self

from sklearn.base import ClusterMixin

from wekabridge.clustering.api import find_clusters
from wekabridge.data.loading import load
from wekabridge.estimators.base import RandomState, WekaEstimator, merge_options
from wekabridge.io.column_types import IdSelection
from wekabridge.io.frame_reader import ArrayLike
from wekabridge.schema import IndexArray
from wekabridge.weka.class_lookup import CLUSTERERS
from wekabridge.weka.schemes import Scheme, parse_scheme


class WekaClusterer(ClusterMixin, WekaEstimator):
    """A Weka clusterer as a scikit-learn estimator.

    Parameters
    ----------
    clusterer : str, default="SimpleKMeans"
        A Weka command line.
    options : dict, optional
        Weka options that override those in `clusterer`.
    id_column : str, int, list of them or False, optional
        The columns of X that are not features, as in `wb.load`. By default they are detected.
    random_state : int or RandomState, optional
        The seed of a randomized scheme. The default is Weka's, which is fixed.
    **weka_options
        The same, as keywords: ``N=3`` is ``-N 3``.

    Attributes
    ----------
    labels_ : ndarray of int
        The cluster of each training row.
    cluster_centers_ : ndarray of shape (n_clusters, n_features)
        The values of `Clustering.centroids`.
    model_ : ClusterModel
        The trained Weka model. Its `predict_proba` gives the memberships.

    Examples
    --------
    >>> labels = wb.WekaClusterer("SimpleKMeans", N=2).fit_predict([[0], [1], [8], [9]]).tolist()
    >>> labels[0] == labels[1] != labels[2] == labels[3]
    True
    """

    def __init__(
        self,
        clusterer: str = "SimpleKMeans",
        options: dict[str, object] | None = None,
        *,
        id_column: IdSelection = None,
        random_state: RandomState = None,
        **weka_options: object,
    ) -> None:
        self.clusterer = clusterer
        self.id_column = id_column
        self.random_state = random_state
        self.options = merge_options(options, weka_options)

    def _create_scheme(self) -> Scheme:
        return parse_scheme(self._configure_command(self.clusterer, CLUSTERERS), CLUSTERERS)

    def fit(self, X: ArrayLike, y: ArrayLike = None) -> Self:
        """Train the clusterer.

        Parameters
        ----------
        X : DataFrame, array-like or sparse matrix of shape (n_rows, n_features)
            The features. A DataFrame may have categorical columns, and NaN is a missing value.
        y : None
            Present for compatibility with scikit-learn.

        Returns
        -------
        self
        """
        data = load(self._validate_features(X, reset=True), target=False, id_column=self.id_column)
        clustering = find_clusters(self._configure_command(self.clusterer, CLUSTERERS), data)
        self.model_ = clustering.model
        self.labels_ = clustering.assignments.to_numpy()
        self.cluster_centers_ = clustering.centroids.to_numpy()
        return self

    def predict(self, X: ArrayLike) -> IndexArray:
        """Assign each row to a cluster.

        Parameters
        ----------
        X : DataFrame, array-like or sparse matrix of shape (n_rows, n_features)
            The features.

        Returns
        -------
        ndarray of shape (n_rows,)
        """
        X = self._validate_features(X, reset=False)
        return self.model_.predict(X)
