"""Training and evaluation of Weka clusterers."""

import re
from typing import NamedTuple

import jpype
import numpy as np

from wekabridge.errors import LearnerError
from wekabridge.java import bulk, serialization
from wekabridge.java.classes import get_class
from wekabridge.java.exceptions import translate_exceptions
from wekabridge.schema import FloatArray, IndexArray
from wekabridge.weka import instances as instances_api
from wekabridge.weka.handles import ClustererHandle, InstancesHandle
from wekabridge.weka.schemes import Scheme, guard_scheme, instantiate_scheme

UNCLUSTERED = -1

_EVALUATION_CLASS = "weka.clusterers.ClusterEvaluation"
_SIZE_LINE = re.compile(r"^ *(\d+) +(\d+) \(", re.MULTILINE)


class ClusterEvaluation(NamedTuple):
    """The output of Weka's ClusterEvaluation, for rows without a class."""

    assignments: IndexArray  # UNCLUSTERED for a row that the clusterer rejects
    sizes: list[int]
    log_likelihood: float | None  # None unless the clusterer is density-based
    text: str


def train_clusterer(scheme: Scheme, instances: InstancesHandle) -> ClustererHandle:
    """Train a new clusterer on `instances`, which must have no class."""
    with translate_exceptions(LearnerError), guard_scheme(scheme):
        clusterer = instantiate_scheme(scheme)
        signature = "weka.clusterers.Clusterer.buildClusterer(weka.core.Instances)"
        bulk.call_with_heap_reserve(signature, clusterer, instances_api.copy_instances(instances))
    return ClustererHandle(clusterer)


def serialize_clusterer(clusterer: ClustererHandle) -> bytes:
    """Return the serialized form of a trained clusterer."""
    return serialization.serialize(clusterer)


def deserialize_clusterer(content: bytes) -> ClustererHandle:
    """Invert `serialize_clusterer`."""
    return ClustererHandle(serialization.deserialize(content))


def count_clusters(clusterer: ClustererHandle) -> int:
    """Return the number of clusters."""
    with translate_exceptions(LearnerError):
        return int(clusterer.numberOfClusters())


def format_clusterer(clusterer: ClustererHandle) -> str:
    """Return Weka's text representation."""
    with translate_exceptions(LearnerError):
        return str(clusterer.toString())


def evaluate_clusterer(clusterer: ClustererHandle, instances: InstancesHandle) -> ClusterEvaluation:
    """Assign each row to a cluster."""
    with translate_exceptions(LearnerError):
        evaluation = get_class(_EVALUATION_CLASS)()
        evaluation.setClusterer(clusterer)
        signature = f"{_EVALUATION_CLASS}.evaluateClusterer(weka.core.Instances, java.lang.String, boolean)"
        bulk.call_with_heap_reserve(signature, evaluation, instances, "", False)
        assignments = bulk.copy_to_numpy(evaluation.getClusterAssignments()).astype(np.intp)
        if len(assignments) and (assignments == UNCLUSTERED).all():
            clusterer.clusterInstance(instances.firstInstance())  # raises the error that the evaluation has hidden
    text = str(evaluation.clusterResultsToString())
    sizes = [0] * int(evaluation.getNumClusters())
    for cluster, size in _SIZE_LINE.findall(text):  # they have no getter
        sizes[int(cluster)] = int(size)
    is_density_based = isinstance(clusterer, get_class("weka.clusterers.DensityBasedClusterer"))
    log_likelihood = float(evaluation.getLogLikelihood()) if is_density_based else None
    return ClusterEvaluation(assignments, sizes, log_likelihood, text)


def predict_memberships(clusterer: ClustererHandle, instances: InstancesHandle) -> FloatArray:
    """Return the probability of each cluster for each row."""
    row_count = instances_api.count_rows(instances)
    signature = "weka.clusterers.Clusterer.distributionForInstance(weka.core.Instance)"
    with translate_exceptions(LearnerError):
        values = bulk.concatenate_arrays(bulk.map_method(signature, row_count, clusterer, instances.iterator()))
    return values.reshape(row_count, count_clusters(clusterer))


def read_centroids(clusterer: ClustererHandle) -> FloatArray | None:
    """Return a row of cells for each cluster, or None if the clusterer has no centers. NaN is a cell that it lacks."""
    if isinstance(clusterer, get_class("weka.clusterers.MakeDensityBasedClusterer")):
        return read_centroids(clusterer.getClusterer())
    if isinstance(clusterer, get_class("weka.clusterers.EM")):
        means, deviations, _ = np.moveaxis(bulk.copy_to_numpy(clusterer.getClusterModelsNumericAtts()), 2, 0)
        return np.where(deviations > 0, means, np.nan)  # a nominal attribute has zeros
    for getter_name in ("getClusterCentroids", "getCanopies"):
        if hasattr(clusterer, getter_name):
            cells = instances_api.read_cells(getattr(clusterer, getter_name)())
            return cells if isinstance(cells, np.ndarray) else cells.toarray()
    return None


def map_classes(counts: IndexArray) -> tuple[list[int], int]:
    """Run Weka's exhaustive search on a cluster-by-class table. Return each cluster's class or -1, and the errors."""
    cluster_count = len(counts)
    best = bulk.create_double_array([0] * cluster_count + [np.inf])
    java_counts = jpype.JInt[:, :]([bulk.create_int_array(row) for row in counts])
    totals, current = bulk.create_int_array(counts.sum(axis=1)), bulk.create_double_array(np.zeros(cluster_count + 1))
    get_class(_EVALUATION_CLASS).mapClasses(cluster_count, 0, java_counts, totals, current, best, 0)
    *class_indices, error_count = bulk.copy_to_numpy(best).astype(int).tolist()
    return class_indices, error_count
