"""Weka's implementation of every metric. Each is read from many Evaluations at once."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import TypeAlias, TypeVar

import numpy as np

from wekabridge.java import bulk, threads
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.metrics import registry
from wekabridge.metrics.registry import MetricGroup, MetricKey, MetricSpec, Scope
from wekabridge.schema import Attribute, FloatArray, FoldPredictions, IndexArray, concatenate_predictions
from wekabridge.weka import derived_metrics
from wekabridge.weka.evaluation import EVALUATION_CLASS, FoldSubset, count_evaluations_per_batch, run_evaluations

# Each array has a value for each Evaluation.
MetricValues: TypeAlias = dict[MetricKey, FloatArray]
_ScopeValues: TypeAlias = dict[Scope, FloatArray]
Output = TypeVar("Output")

_CURVE_CLASS = "weka.classifiers.evaluation.ThresholdCurve"
_CURVE_POINTS_PER_BATCH = 500_000


def _sum_in_order(values: FloatArray) -> FloatArray:
    """Sum over the last axis as a Java loop does. numpy's `sum` adds in pairs, which rounds differently."""
    return values.cumsum(axis=-1)[..., -1]


def _stack_scopes(all_values: Sequence[Mapping[Scope, float]]) -> _ScopeValues:
    return {scope: np.array([values[scope] for values in all_values]) for scope in all_values[0]}


def _compute_areas(evaluations: JavaObject, evaluation_indices: IndexArray, class_indices: IndexArray) -> FloatArray:
    """Return each curve's ROC and PRC area. Evaluation would build a curve again for each area and each average."""
    receivers = bulk.select_elements(evaluations, evaluation_indices).stream()
    predictions = receivers.map(bulk.get_function(f"{EVALUATION_CLASS}.predictions()")).iterator()
    signature = f"{_CURVE_CLASS}.getCurve(java.util.ArrayList, int)"
    curves = bulk.map_method(signature, len(class_indices), get_class(_CURVE_CLASS)(), predictions, class_indices)
    signatures = [f"{_CURVE_CLASS}.{name}(weka.core.Instances)" for name in ("getROCArea", "getPRCArea")]
    return bulk.collect_number_pairs(curves, *signatures)


class _MetricReader:
    """Reads metrics from a List of Evaluations. `subset_folds` has the folds of each."""

    def __init__(self, evaluations: JavaObject, class_count: int, subset_folds: list[list[FoldPredictions]]) -> None:
        self._evaluations = evaluations
        self._class_count = class_count
        self._subset_folds = subset_folds

    def read(self, method_name: str) -> FloatArray:
        return bulk.collect_numbers(self._evaluations.stream(), f"{EVALUATION_CLASS}.{method_name}()")

    def _read_by_class(self, method_name: str) -> FloatArray:
        """Return a row for each Evaluation, and a column for each class."""
        class_indices = np.tile(np.arange(self._class_count), len(self._subset_folds))
        signature = f"{EVALUATION_CLASS}.{method_name}(int)"
        values = bulk.map_method(signature, len(class_indices), self._class_receivers.iterator(), class_indices)
        return bulk.collect_numbers(values).reshape(-1, self._class_count)

    @cached_property
    def _class_receivers(self) -> JavaObject:
        indices = np.repeat(np.arange(len(self._subset_folds)), self._class_count)
        return bulk.select_elements(self._evaluations, indices)

    @cached_property
    def _recalls(self) -> FloatArray:
        return self._read_by_class("recall")

    @cached_property
    def _micro_averages(self) -> FloatArray:
        """Those of precision, recall and the F-measure are equal."""
        return self.read("unweightedMicroFmeasure")

    @cached_property
    def _confusion_matrices(self) -> FloatArray:
        matrices = self._evaluations.stream().map(bulk.get_function(f"{EVALUATION_CLASS}.confusionMatrix()"))
        rows = matrices.flatMap(bulk.get_function("java.util.Arrays.stream(java.lang.Object[])"))
        return bulk.concatenate_arrays(rows).reshape(-1, self._class_count, self._class_count)

    def _add_weighted_average(self, class_values: FloatArray, method_name: str) -> _ScopeValues:
        values: _ScopeValues = dict(enumerate(class_values.T))
        return values | {"weighted": self.read(method_name)}

    def _add_averages(self, class_values: FloatArray, weighted_method_name: str) -> _ScopeValues:
        """Weka has no macro or micro precision and recall. Derive them as it does for the F-measure."""
        has_rows = ~np.isnan(self._recalls)
        macro_averages = _sum_in_order(np.where(has_rows, class_values, 0)) / has_rows.sum(axis=1)
        values = self._add_weighted_average(class_values, weighted_method_name)
        return values | {"macro": macro_averages, "micro": self._micro_averages}

    def read_precision(self) -> _ScopeValues:
        return self._add_averages(self._read_by_class("precision"), "weightedPrecision")

    def read_recall(self) -> _ScopeValues:
        return self._add_averages(self._recalls, "weightedRecall")

    def read_f_measure(self) -> _ScopeValues:
        values = self._add_weighted_average(self._read_by_class("fMeasure"), "weightedFMeasure")
        return values | {"macro": self.read("unweightedMacroFmeasure"), "micro": self._micro_averages}

    def read_rate(self, method_name: str, weighted_method_name: str, axes: Sequence[int]) -> _ScopeValues:
        """The rate is 0/0 if one class has all rows (axis 2) or all predictions (axis 1).

        Weka counts true negatives by subtraction, which leaves a rounding error if the weights are fractional.
        """
        class_values = self._read_by_class(method_name)
        values = self._add_weighted_average(class_values, weighted_method_name)
        for axis in axes:
            is_present = self._confusion_matrices.sum(axis=axis) != 0
            has_single_class = is_present.sum(axis=1) == 1
            class_values[is_present & has_single_class[:, None]] = np.nan  # `values` has views of its columns
            values["weighted"][has_single_class] = np.nan
        return values

    @cached_property
    def _curve_areas(self) -> FloatArray:
        """The axes are the Evaluation, the class, and the ROC or PRC area."""
        row_counts = np.array([sum(len(fold.actual) for fold in folds) for folds in self._subset_folds])
        areas = np.full((len(row_counts), self._class_count, 2), np.nan)
        curve_indices = np.argwhere(np.repeat(row_counts[:, None] > 0, self._class_count, axis=1))
        batch_size = max(1, _CURVE_POINTS_PER_BATCH // max(1, row_counts.max()))
        batches = [curve_indices[start : start + batch_size].T for start in range(0, len(curve_indices), batch_size)]
        calls = [partial(_compute_areas, self._evaluations, *batch) for batch in batches]
        for batch, batch_areas in zip(batches, threads.call_in_parallel(calls), strict=True):
            areas[tuple(batch)] = batch_areas
        return areas

    def read_curve_area(self, area_index: int) -> _ScopeValues:
        """The weighted average has the operations of Evaluation.weightedAreaUnderROC, in the same order."""
        areas = self._curve_areas[:, :, area_index]
        supports = _sum_in_order(self._confusion_matrices)
        weighted_sums = _sum_in_order(np.where(supports > 0, areas * supports, 0))
        values: _ScopeValues = dict(enumerate(areas.T))
        return values | {"weighted": weighted_sums / (self.read("numInstances") - self.read("unclassified"))}

    def derive_rate(self, numerator_name: str, other_name: str) -> _ScopeValues:
        all_outcomes = map(derived_metrics.count_outcomes, self._confusion_matrices)
        return _stack_scopes([derived_metrics.compute_rate(item, numerator_name, other_name) for item in all_outcomes])

    def derive_from_rmse(self, function: Callable[[FoldPredictions, float], Output]) -> list[Output]:
        pairs = zip(self._subset_folds, self.read("rootMeanSquaredError").tolist(), strict=True)
        return [function(concatenate_predictions(folds), rmse) for folds, rmse in pairs]


# For each metric in the registry, a function that returns its values, or its values for each scope.
_METRIC_FUNCTIONS: dict[str, Callable[[_MetricReader], FloatArray | _ScopeValues]] = {
    "precision": _MetricReader.read_precision,
    "recall": _MetricReader.read_recall,
    "f_measure": _MetricReader.read_f_measure,
    "error": lambda reader: reader.read("errorRate"),
    "accuracy": lambda reader: reader.read("pctCorrect") / 100,
    "kappa": lambda reader: reader.read("kappa"),
    "fp_rate": lambda reader: reader.read_rate("falsePositiveRate", "weightedFalsePositiveRate", [2]),
    "mcc": lambda reader: reader.read_rate("matthewsCorrelationCoefficient", "weightedMatthewsCorrelation", [1, 2]),
    "roc_area": lambda reader: reader.read_curve_area(0),
    "prc_area": lambda reader: reader.read_curve_area(1),
    "correlation": lambda reader: reader.read("correlationCoefficient"),
    "mae": lambda reader: reader.read("meanAbsoluteError"),
    "rmse": lambda reader: reader.read("rootMeanSquaredError"),
    "rae": lambda reader: reader.read("relativeAbsoluteError") / 100,
    "rrse": lambda reader: reader.read("rootRelativeSquaredError") / 100,
    "log_loss": lambda reader: reader.read("SFMeanSchemeEntropy"),
    "specificity": lambda reader: reader.derive_rate("tn", "fp"),
    "fn_rate": lambda reader: reader.derive_rate("fn", "tp"),
    "npv": lambda reader: reader.derive_rate("tn", "fn"),
    "balanced_accuracy": lambda reader: reader.derive_rate("tp", "fn")["macro"],
    "unclassified_rate": lambda reader: reader.read("pctUnclassified") / 100,
    "brier_score": lambda reader: _stack_scopes(reader.derive_from_rmse(derived_metrics.compute_brier_scores)),
    "r2": lambda reader: np.array(reader.derive_from_rmse(derived_metrics.compute_r2)),
    "total_cost": lambda reader: reader.read("totalCost"),
    "average_cost": lambda reader: reader.read("avgCost"),
    "correct": lambda reader: reader.read("correct"),
    "incorrect": lambda reader: reader.read("incorrect"),
    "unclassified": lambda reader: reader.read("unclassified"),
    "total": lambda reader: reader.read("numInstances"),
}


def _read_metrics(reader: _MetricReader, metric_names: list[str]) -> MetricValues:
    metric_values: MetricValues = {}
    for name in metric_names:
        with np.errstate(invalid="ignore", divide="ignore"):  # 0/0 is NaN, as in Java
            output = _METRIC_FUNCTIONS[name](reader)
        values_by_scope = output if isinstance(output, dict) else {None: output}
        metric_values |= {MetricKey(name, scope): values for scope, values in values_by_scope.items()}
    return metric_values


def list_group_metrics(group: MetricGroup, target: Attribute) -> list[MetricSpec]:
    """Return the metrics of `group` that are defined for `target`."""
    target_type: registry.TargetType = "nominal" if target.kind == "nominal" else "numeric"
    return [spec for spec in registry.list_metrics(target_type) if spec.group == group]


def compute_metrics(
    group: MetricGroup,
    target: Attribute,
    predictions: Sequence[FoldPredictions],
    subsets: Sequence[FoldSubset],
    priors: FloatArray | None,
    costs: FloatArray | None = None,
) -> MetricValues:
    """Return the metrics of `group` for each subset. `MetricGroup.ERRORS` requires the `priors` of each fold."""
    metric_names = [spec.name for spec in list_group_metrics(group, target)]
    batch_size = count_evaluations_per_batch(target)

    def score_subsets(batch_subsets: Sequence[FoldSubset]) -> MetricValues:
        evaluations = run_evaluations(
            target,
            predictions,
            batch_subsets,
            priors=priors,
            use_decisions=group.uses_labels_only,
            store_predictions=group == MetricGroup.CURVES,
            costs=costs if group == MetricGroup.COSTS else None,  # a matrix turns errorRate into the average cost
        )
        subset_folds = [[predictions[index] for index in subset] for subset in batch_subsets]
        return _read_metrics(_MetricReader(evaluations, len(target.values), subset_folds), metric_names)

    batch_values = [score_subsets(subsets[start : start + batch_size]) for start in range(0, len(subsets), batch_size)]
    return {key: np.concatenate([values[key] for values in batch_values]) for key in batch_values[0]}
