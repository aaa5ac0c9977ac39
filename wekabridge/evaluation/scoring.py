"""The predictions of one learner on one task, and their metrics."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from wekabridge.errors import InputError
from wekabridge.evaluation.cross_check import CrossChecker, CrossCheckSummary
from wekabridge.evaluation.jobs import FoldResult, format_fold_name
from wekabridge.evaluation.options import MetricSelection, ScoringOptions, find_class_index, list_metric_names
from wekabridge.evaluation.priors import FoldPriors, compute_fold_priors
from wekabridge.evaluation.task import Task
from wekabridge.java import runtime
from wekabridge.java.exceptions import call_java
from wekabridge.learners.base import Learner
from wekabridge.metrics import registry
from wekabridge.metrics.registry import MetricGroup, MetricKey
from wekabridge.schema import FloatArray, FoldPredictions
from wekabridge.validation import check_choice
from wekabridge.weka.evaluation import FoldSubset
from wekabridge.weka.metric_reader import MetricValues

_POOLED_SUBSET_NAME = "the pooled folds"


class ScoredFolds:
    """Computes and cross-checks each group of metrics when it is first requested, and the default group at once."""

    def __init__(self, task: Task, learner: Learner, fold_results: list[FoldResult]) -> None:
        self.task = task
        self.learner = learner
        self.folds = sorted(fold_results, key=lambda fold: (fold.repeat, fold.number))
        self.predictions: list[FoldPredictions] = [fold.predictions for fold in self.folds]
        self.weka_version = runtime.get_weka_version()
        self._checker = CrossChecker(learner.name, task.target, self.predictions, task.costs)
        self._fold_values: dict[MetricGroup, MetricValues] = {}
        self._pooled_values: dict[tuple[MetricGroup, int | None], MetricValues] = {}
        self._compute_default_metrics()

    @property
    def check(self) -> CrossCheckSummary:
        return self._checker.summary

    @property
    def is_nominal(self) -> bool:
        return self.task.target_type == "nominal"

    @property
    def labels(self) -> list[str]:
        return list(self.task.target.values)

    @property
    def primary_metric(self) -> str:
        return registry.PRIMARY_METRICS[self.task.target_type]

    @property
    def default_metrics(self) -> list[str]:
        cost_names = [] if self.task.costs is None else registry.COST_METRICS
        return registry.list_default_metrics(self.task.target_type) + cost_names

    @property
    def repeat_count(self) -> int:
        return self.folds[-1].repeat

    @cached_property
    def priors(self) -> FoldPriors:
        return call_java(compute_fold_priors, self.task, self.folds)

    def list_untested_rows(self) -> list[int]:
        """Return the indices of the rows that no fold tests."""
        is_tested = np.zeros(len(self.task.test_set.rows), bool)
        for fold in self.folds:
            is_tested[fold.test_indices] = True
        return list(np.flatnonzero(~is_tested).tolist())

    def select_folds(self, repeat: int | None) -> FoldSubset:
        """Return the indices of one repeat's folds, or of all."""
        return [index for index, fold in enumerate(self.folds) if repeat in (None, fold.repeat)]

    def resolve_key(self, metric: str, options: ScoringOptions) -> MetricKey:
        """Return the key of a metric's value for the class or the average that `options` selects."""
        check_choice("metric", metric, registry.list_selectable_names(self.task.target_type))
        scope = options.average if options.positive is None else find_class_index(options.positive, self.labels)
        spec = registry.METRICS[metric]
        if not spec.is_per_class:
            return MetricKey(metric)
        if isinstance(scope, str) and scope not in spec.averages:
            raise InputError(f"Weka has no {scope} average of {metric}. Use average='weighted', or positive=.")
        return MetricKey(metric, scope)

    def resolve_keys(self, selection: MetricSelection, options: ScoringOptions) -> list[MetricKey]:
        """Return the keys for the `metrics` argument."""
        names = list_metric_names(selection, list(options.metrics) or self.default_metrics)
        keys = [self.resolve_key(name, options) for name in names]
        options.check_applicable(names)
        return keys

    @cached_property
    def has_hard_outputs(self) -> bool:
        """Whether the learner gives votes instead of probabilities, so that its curves have one or a few points."""
        if not self.is_nominal or any(fold.rankings is not None for fold in self.predictions):
            return False
        class_name, *options = self.learner.command.split()
        if class_name.endswith(".SMO") and "-M" not in options:
            return True
        return all(((fold.distributions == 0) | (fold.distributions == 1)).all() for fold in self.predictions)

    def _compute_metrics(self, group: MetricGroup, subsets: Mapping[str, FoldSubset]) -> MetricValues:
        if group == MetricGroup.COSTS and self.task.costs is None:
            raise InputError("total_cost and average_cost require costs=, which must be passed to the evaluation.")
        all_values = self._checker.compute_metrics(group, subsets, self.priors if group == MetricGroup.ERRORS else None)
        for key, values in all_values.items():
            if registry.METRICS[key.name].requires_priors and not self.task.has_training_rows:
                values.fill(math.nan)
        return all_values

    def _list_fold_subsets(self) -> dict[str, FoldSubset]:
        return {format_fold_name(fold): [index] for index, fold in enumerate(self.folds)}

    def _compute_default_metrics(self) -> None:
        """Score each fold and the pooled folds in one pass."""
        group = registry.METRICS[self.primary_metric].group
        subsets = self._list_fold_subsets() | {_POOLED_SUBSET_NAME: self.select_folds(None)}
        all_values = self._compute_metrics(group, subsets)
        self._fold_values[group] = {key: values[:-1] for key, values in all_values.items()}
        self._pooled_values[group, None] = {key: values[-1:] for key, values in all_values.items()}

    def get_fold_values(self, key: MetricKey) -> list[float]:
        """Return the metric's value in each fold."""
        group = registry.METRICS[key.name].group
        if group not in self._fold_values:
            self._fold_values[group] = self._compute_metrics(group, self._list_fold_subsets())
        return list(self._fold_values[group][registry.resolve_alias(key)].tolist())

    def get_pooled_value(self, key: MetricKey, repeat: int | None = None) -> float:
        """Return the metric's value over the predictions of one repeat, or of all."""
        group = registry.METRICS[key.name].group
        if self.repeat_count == 1:
            repeat = None
        if (group, repeat) not in self._pooled_values:
            subset_name = _POOLED_SUBSET_NAME if repeat is None else f"{_POOLED_SUBSET_NAME} of repeat {repeat}"
            subsets = {subset_name: self.select_folds(repeat)}
            self._pooled_values[group, repeat] = self._compute_metrics(group, subsets)
        return self._pooled_values[group, repeat][registry.resolve_alias(key)].item()

    def get_repeat_values(self, key: MetricKey) -> list[float]:
        """Return the metric's pooled value in each repeat."""
        return [self.get_pooled_value(key, repeat) for repeat in range(1, self.repeat_count + 1)]

    def _require_nominal_target(self, description: str) -> None:
        if not self.is_nominal:
            raise InputError(
                f"The target {self.task.target.name!r} is numeric, so it has no {description}. Use summary()."
            )

    def get_class_values(self, metric: str) -> list[float]:
        """Return the metric's pooled value for each class."""
        self._require_nominal_target("per-class metrics")
        return [self.get_pooled_value(MetricKey(metric, index)) for index in range(len(self.labels))]

    def add_to_check(self, summary: CrossCheckSummary) -> None:
        """Count comparisons that another module has made."""
        self._checker.summary += summary

    def compute_confusion_matrix(self) -> FloatArray:
        """Return the pooled confusion matrix, with a row for each actual class."""
        self._require_nominal_target("confusion matrix")
        return self._confusion_matrix.copy()

    @cached_property
    def _confusion_matrix(self) -> FloatArray:
        return self._checker.compute_confusion_matrix()


def list_input_paths(all_scores: Sequence[ScoredFolds]) -> list[str | None]:
    """Return the data files of results, which no output may overwrite."""
    datasets = [data for scores in all_scores for data in (scores.task.data, scores.task.test_set.rows)]
    return [data.origin.absolute_path for data in datasets]
