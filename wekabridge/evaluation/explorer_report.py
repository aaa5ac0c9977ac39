"""The Explorer's "Classifier output", assembled from Weka's own strings."""

import time

import numpy as np

from wekabridge.errors import LearnerError
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.evaluation.task import Task
from wekabridge.java import threads
from wekabridge.learners.weka_learner import WekaLearner
from wekabridge.metrics import registry
from wekabridge.metrics.registry import MetricGroup, MetricKey
from wekabridge.models.state import train_model
from wekabridge.rendering.explorer import format_duration, format_field, format_run_information
from wekabridge.splits.ordered import TrainingSet
from wekabridge.splits.seeded import Holdout, Stratified
from wekabridge.weka.costs import format_cost_matrix
from wekabridge.weka.evaluation_text import format_evaluation

_PRINTED_GROUPS = (MetricGroup.COUNTS, MetricGroup.RATES, MetricGroup.ERRORS, MetricGroup.CURVES)
_AREA_METRICS = ("roc_area", "prc_area")


def _format_test_heading(title: str, data_name: str, seconds: float) -> str:
    return f"=== Evaluation on {title} ===\n\nTime taken to test model on {data_name}: {format_duration(seconds)}\n\n"


def _describe_test_mode(task: Task, test_seconds: float) -> tuple[str, str]:
    """Return the value of the "Test mode:" line, and the heading above the metrics."""
    splitter = task.splitter
    if isinstance(splitter, Stratified):
        title = "Stratified cross-validation" if task.target_type == "nominal" else "Cross-validation"
        return f"{splitter.n_splits}-fold cross-validation", f"=== {title} ===\n"
    if isinstance(splitter, Holdout) and not splitter.stratify:
        heading = _format_test_heading("test split", "test split", test_seconds)
        return f"split {float(splitter.train_percent)}% train, remainder test", heading
    if isinstance(splitter, TrainingSet):
        return "evaluate on training data", _format_test_heading("training set", "training data", test_seconds)
    if task.has_supplied_test_set:
        heading = _format_test_heading("test set", "supplied test set", test_seconds)
        return "user supplied test set:  size unknown (reading incrementally)", heading
    return splitter.describe(), "=== Pooled test folds ===\n"  # the Explorer has no such test mode


def _format_run_information(learner: WekaLearner, task: Task, test_mode: str) -> str:
    data = task.data
    information = format_run_information({"Scheme:": learner.command}, data.relation, len(data), data.names)
    text = information + format_field("Test mode:", test_mode)
    if task.threshold is not None:
        text += format_field("Threshold:", f"p({task.target.values[task.threshold[0]]}) >= {task.threshold[1]}")
    if task.costs is not None:
        text += f"Evaluation cost matrix:\n{format_cost_matrix(task.costs)}\n"
    return text + "\n"


def format_metrics_section(scores: ScoredFolds, repeat: int) -> str:
    """Return the output from the summary onwards. Every metric in it is cross-checked first."""
    priors = scores.priors.weka if scores.task.has_training_rows else None
    for spec in registry.list_metrics(scores.task.target_type):
        is_printed = spec.group in _PRINTED_GROUPS or (
            spec.group == MetricGroup.COSTS and scores.task.costs is not None
        )
        if is_printed:
            scores.get_pooled_value(spec.list_keys(len(scores.labels))[0], repeat)
    if scores.is_nominal:
        scores.compute_confusion_matrix()
    scopes = [*range(len(scores.labels)), "weighted"] if scores.is_nominal else []
    areas = [[scores.get_pooled_value(MetricKey(name, scope), repeat) for name in _AREA_METRICS] for scope in scopes]
    arguments = (scores.task.target, scores.predictions, scores.select_folds(repeat), priors, np.array(areas))
    return threads.run_in_worker(
        lambda: format_evaluation(*arguments, scores.task.costs, scores.task.threshold is not None)
    )


def _format_reevaluation(scores: ScoredFolds) -> str:
    rows = scores.task.test_set.rows
    return (
        f"=== Re-evaluation on test set ===\n\nUser supplied test set\nRelation:     {rows.relation}\n"
        f"Instances:    {len(rows)}\nAttributes:   {rows.column_count}\n\n{format_metrics_section(scores, repeat=1)}"
    )


def _format_model_section(learner: WekaLearner, task: Task) -> str:
    start_time = time.perf_counter()
    model = train_model(learner, task.data)
    training_seconds = time.perf_counter() - start_time
    return (
        f"=== Classifier model (full training set) ===\n\n{model.format_text()}\n\n"
        f"Time taken to build model: {format_duration(training_seconds)}\n\n"
    )


def format_explorer_report(scores: ScoredFolds) -> str:
    """Return the output of one Explorer run for each repeat. This trains a model on all rows."""
    learner = scores.learner
    if not scores.task.has_training_rows:
        return _format_reevaluation(scores)
    if not isinstance(learner, WekaLearner):
        raise LearnerError(f"{learner.name} is not a Weka classifier, so it has no Explorer report. Use print(result).")
    test_seconds = sum(fold.prediction_seconds for fold in scores.folds) / scores.repeat_count
    test_mode, heading = _describe_test_mode(scores.task, test_seconds)
    # Java trains the model while the reference implementation, which holds the GIL, checks the metrics.
    [model_section], metric_sections = threads.call_in_parallel(
        [
            lambda: [_format_model_section(learner, scores.task)],
            lambda: [format_metrics_section(scores, repeat) for repeat in range(1, scores.repeat_count + 1)],
        ]
    )
    preamble = f"{_format_run_information(learner, scores.task, test_mode)}{model_section}{heading}"
    return "".join(preamble + section for section in metric_sections)
