"""The steps of the Cluster tab."""

import time
from dataclasses import dataclass, replace

import numpy as np

from wekabridge.clustering import classes
from wekabridge.clustering.classes import ClassMapping
from wekabridge.clustering.state import ClustererState
from wekabridge.clustering.task import ClusteringTask
from wekabridge.data.identifiers import restore_id_columns
from wekabridge.data.state import DatasetState
from wekabridge.errors import LearnerError
from wekabridge.evaluation.cross_check import CrossCheckSummary, compare_values
from wekabridge.java import runtime
from wekabridge.metrics import clusters as reference
from wekabridge.models.headers import create_model_header
from wekabridge.schema import IndexArray, RowIndices, convert_to_indices, create_row_indices
from wekabridge.tabs.steps import check_column_indices, run_step
from wekabridge.weka import clusterers, instances
from wekabridge.weka.clusterers import ClusterEvaluation
from wekabridge.weka.handles import ClustererHandle
from wekabridge.weka.sampling import RowSampler
from wekabridge.weka.schemes import Scheme

_SPLIT_SEED = 1  # the Cluster tab has no field for it


@dataclass(frozen=True, eq=False)
class ClusteringRun:
    """A trained clusterer, and its evaluation on the rows `row_indices` of `rows`, which are in ascending order."""

    scheme: Scheme
    task: ClusteringTask
    model: ClustererState
    training_seconds: float
    rows: DatasetState
    row_indices: RowIndices
    evaluation: ClusterEvaluation
    mapping: ClassMapping | None
    check: CrossCheckSummary
    weka_version: str

    @property
    def assignments(self) -> IndexArray:
        return self.evaluation.assignments


def _format_training_hint(features: DatasetState, error: LearnerError) -> str:
    names = [attribute.name for attribute in features.attributes if attribute.kind in ("string", "date")]
    return f" To omit the column, use ignore={names[0]!r}." if names and "Cannot handle" in str(error) else ""


def train_clusterer(scheme: Scheme, features: DatasetState, row_indices: RowIndices) -> tuple[ClustererHandle, float]:
    """Return a clusterer that is trained on these rows, and the training time in seconds."""
    rows = instances.select_rows(features.instances, row_indices)
    start_time = time.perf_counter()
    try:
        return clusterers.train_clusterer(scheme, rows), time.perf_counter() - start_time
    except LearnerError as error:
        error.args = (f"{error}{_format_training_hint(features, error)}",)
        raise


def _split_rows(task: ClusteringTask) -> tuple[RowIndices, RowIndices]:
    all_indices = create_row_indices(len(task.data))
    if task.train_percent is None:
        return all_indices, all_indices if task.test_rows is None else create_row_indices(len(task.test_rows))
    shuffled_indices = RowSampler(_SPLIT_SEED).shuffle_rows(all_indices)
    return shuffled_indices[: task.train_row_count], shuffled_indices[task.train_row_count :]


def _cross_check(name: str, evaluation: ClusterEvaluation, mapping: ClassMapping | None) -> CrossCheckSummary:
    assignments = evaluation.assignments.tolist()
    sizes = reference.count_cluster_sizes(assignments, len(evaluation.sizes))
    summary = compare_values(name, "the cluster size", evaluation.sizes, sizes)
    if mapping is None:
        return summary
    error_count = reference.count_clustering_errors(assignments, mapping.row_classes.tolist(), mapping.cluster_classes)
    return summary + compare_values(name, "the number of errors", [mapping.error_count], [error_count])


def _create_model(scheme: Scheme, task: ClusteringTask, clusterer: ClustererHandle) -> ClustererState:
    full_header = replace(create_model_header(restore_id_columns(task.data)), target_index=None)
    input_paths = [data.origin.absolute_path for data in (task.data, task.test_rows) if data is not None]
    return ClustererState(
        clusterers.serialize_clusterer(clusterer),
        scheme.command,
        clusterers.count_clusters(clusterer),
        task.training,
        full_header,
        input_paths=tuple(filter(None, input_paths)),
    )


def run_clusterer(scheme: Scheme, task: ClusteringTask, progress: bool | None) -> ClusteringRun:
    """Train, evaluate and cross-check."""
    check_column_indices([scheme], task.data)

    def run_steps() -> ClusteringRun:
        train_indices, test_indices = _split_rows(task)
        clusterer, seconds = train_clusterer(scheme, task.features, train_indices)
        model = _create_model(scheme, task, clusterer)
        rows = task.features if task.test_rows is None else task.test_rows
        evaluation = clusterers.evaluate_clusterer(clusterer, instances.select_rows(rows.instances, test_indices))
        order = np.argsort(test_indices)
        evaluation = evaluation._replace(assignments=evaluation.assignments[order])
        mapping = None
        if task.uses_classes:
            row_classes = convert_to_indices(task.data.target_values, classes.NO_CLASS)
            mapping = classes.map_classes(task.data.target, row_classes, evaluation.assignments, model.cluster_count)
        check = _cross_check(scheme.short_name, evaluation, mapping)
        version = runtime.get_weka_version()
        return ClusteringRun(
            scheme, task, model, seconds, rows, test_indices[order], evaluation, mapping, check, version
        )

    return run_step(scheme, run_steps, progress)
