"""The DataFrames of a result that are built from arrays."""

import numpy as np
import pandas as pd

from wekabridge.data.identifiers import decode_id_columns
from wekabridge.evaluation.options import MetricSelection, list_metric_names
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.io.frame_writer import create_categorical, create_index
from wekabridge.metrics import registry
from wekabridge.schema import concatenate_predictions, create_probability_columns
from wekabridge.validation import check_choice


def build_prediction_frame(scores: ScoredFolds) -> pd.DataFrame:
    """Return a row for each test row of each fold. It shares no memory with `scores`."""
    target = scores.task.target
    pooled = concatenate_predictions(scores.predictions)
    row_indices = np.concatenate([fold.test_indices for fold in scores.folds]).astype(np.int64)
    fold_sizes = [len(fold.test_indices) for fold in scores.folds]
    columns = {
        "row": row_indices,
        "repeat": np.repeat([fold.repeat for fold in scores.folds], fold_sizes),
        "fold": np.repeat([fold.number for fold in scores.folds], fold_sizes),
        "actual": create_categorical(target, pooled.actual) if scores.is_nominal else pooled.actual,
        "predicted": create_categorical(target, pooled.predicted) if scores.is_nominal else pooled.predicted,
    }
    columns |= create_probability_columns(scores.labels, pooled.distributions)
    origin = scores.task.test_set.rows.origin
    columns |= {name: values[row_indices] for name, values in decode_id_columns(origin, columns).items()}
    row_labels = origin.row_labels
    index = row_indices.copy() if row_labels is None else create_index(row_labels).take(row_indices)
    is_view = len(scores.folds) == 1  # concatenation copies the arrays of several folds
    return pd.DataFrame(columns, index=index, copy=is_view)


def build_class_frame(scores: ScoredFolds, metrics: MetricSelection = None) -> pd.DataFrame:
    """Return a row for each class, with the per-class metrics and the class's support."""
    names = list_metric_names(metrics, registry.CLASS_TABLE_METRICS)
    for name in names:
        check_choice("metric", name, [spec.name for spec in registry.METRICS.values() if spec.is_per_class])
    columns = {name: scores.get_class_values(name) for name in names}
    frame = pd.DataFrame(columns, index=pd.Index(scores.labels, name="class"))
    return frame.assign(support=scores.compute_confusion_matrix().sum(axis=1))


def build_confusion_frame(scores: ScoredFolds) -> pd.DataFrame:
    """Return the confusion matrix with labelled axes."""
    matrix = scores.compute_confusion_matrix()
    return pd.DataFrame(matrix, pd.Index(scores.labels, name="actual"), pd.Index(scores.labels, name="predicted"))
