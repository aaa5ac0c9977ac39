"""The Explorer's "Clusterer output"."""

from wekabridge.clustering.classes import format_mapping
from wekabridge.clustering.runner import ClusteringRun, train_clusterer
from wekabridge.clustering.task import ClusteringTask
from wekabridge.data.identifiers import list_all_attributes
from wekabridge.java import threads
from wekabridge.rendering.explorer import format_duration, format_field, format_run_information
from wekabridge.schema import create_row_indices
from wekabridge.weka.clusterers import format_clusterer


def describe_test_mode(task: ClusteringTask) -> str:
    """Return the value of the "Test mode:" line."""
    if task.uses_classes:
        return "Classes to clusters evaluation on training data"
    if task.train_percent is not None:
        return f"split {task.train_percent}% train, remainder test"
    if task.test_rows is not None:
        return f"user supplied test set: {len(task.test_rows)} instances"
    return "evaluate on training data"


def _format_model(text: str, data_name: str, seconds: float) -> str:
    return f"{text}\n\nTime taken to build model ({data_name}) : {format_duration(seconds)}\n\n"


def _format_models(run: ClusteringRun) -> str:
    """Return the full model, and the heading of the evaluation. For a split, this trains a model on all rows."""
    task = run.task
    text = run.model.call_with_clusterer(format_clusterer)
    if task.train_percent is None:
        heading = (
            "Model and evaluation on training set ===\n" if task.test_rows is None else "Evaluation on test set ==="
        )
        return f"{_format_model(text, 'full training data', run.training_seconds)}=== {heading}\n"
    full_clusterer, seconds = train_clusterer(run.scheme, task.features, create_row_indices(len(task.data)))
    return (
        f"{_format_model(format_clusterer(full_clusterer), 'full training data', seconds)}"
        f"=== Model and evaluation on test split ===\n{_format_model(text, 'percentage split', run.training_seconds)}"
    )


def format_explorer_report(run: ClusteringRun) -> str:
    """Return the whole output. ID columns are listed as ignored."""
    task = run.task
    names = [attribute.name for attribute in list_all_attributes(task.data)]
    ignored_names = set(names) - set(task.features.names)
    parts = [
        format_run_information(
            {"Scheme:": run.scheme.command}, task.data.relation, len(task.data), names, ignored_names
        ),
        format_field("Test mode:", describe_test_mode(task)),
        "\n" if task.uses_classes else "\n\n",
        "=== Clustering model (full training set) ===\n\n",
        threads.run_in_worker(lambda: _format_models(run)),
        run.evaluation.text,
        "" if run.mapping is None else format_mapping(run.mapping),
    ]
    return "".join(parts) + "\n"
