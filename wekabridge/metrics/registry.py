"""The definition of every metric.

To add a metric, add its `MetricSpec` here, a member with the same name to `Scores` or `RegressionScores`, and an
entry to the table in ``weka/metric_reader.py``.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Literal, NamedTuple, TypeAlias

TargetType: TypeAlias = Literal["nominal", "numeric"]
# A class index, the name of an average, or None for a metric that is not per class.
Scope: TypeAlias = int | str | None

AVERAGES = ("weighted", "macro", "micro")


class MetricKey(NamedTuple):
    """Identifies one value of a metric."""

    name: str
    scope: Scope = None


class MetricGroup(IntEnum):
    """Metrics that one pass over the predictions computes together. The values increase with the cost."""

    COUNTS = 1
    DERIVED_RATES = 2  # from Weka's confusion matrix; its own methods take cubic time in the number of classes
    COSTS = 3  # needs a cost matrix
    RATES = 4
    SQUARED_ERRORS = 5  # needs the probabilities or the predicted numbers
    ERRORS = 6  # also needs the priors of the training rows
    CURVES = 7  # sorts the probabilities

    @property
    def uses_labels_only(self) -> bool:
        """Whether the metrics depend on the predicted labels, and not on the probabilities."""
        return self <= MetricGroup.RATES


@dataclass(frozen=True)
class MetricSpec:
    """The properties of a metric."""

    name: str
    title: str
    group: MetricGroup
    greater_is_better: bool
    target_types: tuple[TargetType, ...] = ("nominal",)
    averages: tuple[str, ...] = ()  # the averages over classes that Weka defines; empty if it is not per class
    default_for: TargetType | None = None  # the target type whose results show it by default
    is_count: bool = False  # a sum of row weights, which `metrics=` does not offer
    experimenter_columns: Mapping[str, Scope] = field(default_factory=dict)  # the Experimenter scores class 0
    requires_priors: bool = False  # it is relative to the targets of the training rows
    weka_scale: int = 1  # 100 if Weka's reports show a percentage
    alias_of: str | None = None

    @property
    def is_per_class(self) -> bool:
        return bool(self.averages)

    def list_keys(self, class_count: int) -> list[MetricKey]:
        """Return the keys of all its values."""
        if not self.is_per_class:
            return [MetricKey(self.name)]
        return [MetricKey(self.name, scope) for scope in (*range(class_count), *self.averages)]


_BOTH_TYPES: tuple[TargetType, ...] = ("nominal", "numeric")
_SPECS = (
    MetricSpec(
        "precision",
        "precision",
        MetricGroup.COUNTS,
        greater_is_better=True,
        averages=AVERAGES,
        default_for="nominal",
        experimenter_columns={"IR_precision": 0, "Weighted_avg_IR_precision": "weighted"},
    ),
    MetricSpec(
        "recall",
        "recall",
        MetricGroup.COUNTS,
        greater_is_better=True,
        averages=AVERAGES,
        default_for="nominal",
        experimenter_columns={
            "True_positive_rate": 0,
            "IR_recall": 0,
            "Weighted_avg_true_positive_rate": "weighted",
            "Weighted_avg_IR_recall": "weighted",
        },
    ),
    MetricSpec(
        "f_measure",
        "F-measure",
        MetricGroup.COUNTS,
        greater_is_better=True,
        averages=AVERAGES,
        default_for="nominal",
        experimenter_columns={
            "F_measure": 0,
            "Weighted_avg_F_measure": "weighted",
            "Unweighted_macro_avg_F_measure": "macro",
            "Unweighted_micro_avg_F_measure": "micro",
        },
    ),
    MetricSpec(
        "error",
        "error",
        MetricGroup.COUNTS,
        greater_is_better=False,
        default_for="nominal",
        experimenter_columns={"Percent_incorrect": None},
        weka_scale=100,
    ),
    MetricSpec(
        "accuracy",
        "accuracy",
        MetricGroup.COUNTS,
        greater_is_better=True,
        default_for="nominal",
        experimenter_columns={"Percent_correct": None},
        weka_scale=100,
    ),
    MetricSpec(
        "kappa",
        "kappa",
        MetricGroup.COUNTS,
        greater_is_better=True,
        default_for="nominal",
        experimenter_columns={"Kappa_statistic": None},
    ),
    MetricSpec(
        "fp_rate",
        "FP rate",
        MetricGroup.RATES,
        greater_is_better=False,
        averages=("weighted",),
        experimenter_columns={"False_positive_rate": 0, "Weighted_avg_false_positive_rate": "weighted"},
    ),
    MetricSpec(
        "mcc",
        "MCC",
        MetricGroup.RATES,
        greater_is_better=True,
        averages=("weighted",),
        experimenter_columns={"Matthews_correlation": 0, "Weighted_avg_matthews_correlation": "weighted"},
    ),
    MetricSpec(
        "roc_area",
        "ROC area",
        MetricGroup.CURVES,
        greater_is_better=True,
        averages=("weighted",),
        experimenter_columns={"Area_under_ROC": 0, "Weighted_avg_area_under_ROC": "weighted"},
    ),
    MetricSpec(
        "prc_area",
        "PRC area",
        MetricGroup.CURVES,
        greater_is_better=True,
        averages=("weighted",),
        experimenter_columns={"Area_under_PRC": 0, "Weighted_avg_area_under_PRC": "weighted"},
    ),
    MetricSpec(
        "correlation",
        "correlation",
        MetricGroup.ERRORS,
        greater_is_better=True,
        target_types=("numeric",),
        default_for="numeric",
        experimenter_columns={"Correlation_coefficient": None},
    ),
    MetricSpec(
        "mae",
        "MAE",
        MetricGroup.ERRORS,
        greater_is_better=False,
        target_types=_BOTH_TYPES,
        default_for="numeric",
        experimenter_columns={"Mean_absolute_error": None},
    ),
    MetricSpec(
        "rmse",
        "RMSE",
        MetricGroup.ERRORS,
        greater_is_better=False,
        target_types=_BOTH_TYPES,
        default_for="numeric",
        experimenter_columns={"Root_mean_squared_error": None},
    ),
    MetricSpec(
        "rae",
        "RAE",
        MetricGroup.ERRORS,
        greater_is_better=False,
        target_types=_BOTH_TYPES,
        default_for="numeric",
        experimenter_columns={"Relative_absolute_error": None},
        requires_priors=True,
        weka_scale=100,
    ),
    MetricSpec(
        "rrse",
        "RRSE",
        MetricGroup.ERRORS,
        greater_is_better=False,
        target_types=_BOTH_TYPES,
        default_for="numeric",
        experimenter_columns={"Root_relative_squared_error": None},
        requires_priors=True,
        weka_scale=100,
    ),
    MetricSpec(
        "log_loss",
        "log loss",
        MetricGroup.ERRORS,
        greater_is_better=False,
        experimenter_columns={"SF_mean_scheme_entropy": None},
    ),
    MetricSpec(
        "specificity",
        "specificity",
        MetricGroup.DERIVED_RATES,
        greater_is_better=True,
        averages=AVERAGES,
        experimenter_columns={"True_negative_rate": 0, "Weighted_avg_true_negative_rate": "weighted"},
    ),
    MetricSpec(
        "fn_rate",
        "FN rate",
        MetricGroup.DERIVED_RATES,
        greater_is_better=False,
        averages=AVERAGES,
        experimenter_columns={"False_negative_rate": 0, "Weighted_avg_false_negative_rate": "weighted"},
    ),
    MetricSpec("npv", "NPV", MetricGroup.DERIVED_RATES, greater_is_better=True, averages=AVERAGES),
    MetricSpec("balanced_accuracy", "balanced accuracy", MetricGroup.DERIVED_RATES, greater_is_better=True),
    MetricSpec(
        "unclassified_rate",
        "unclassified",
        MetricGroup.DERIVED_RATES,
        greater_is_better=False,
        experimenter_columns={"Percent_unclassified": None},
        weka_scale=100,
    ),
    MetricSpec(
        "brier_score", "Brier score", MetricGroup.SQUARED_ERRORS, greater_is_better=False, averages=("weighted",)
    ),
    MetricSpec("r2", "R2", MetricGroup.SQUARED_ERRORS, greater_is_better=True, target_types=("numeric",)),
    MetricSpec(
        "total_cost",
        "total cost",
        MetricGroup.COSTS,
        greater_is_better=False,
        experimenter_columns={"Total_cost": None},
    ),
    MetricSpec(
        "average_cost",
        "average cost",
        MetricGroup.COSTS,
        greater_is_better=False,
        experimenter_columns={"Average_cost": None},
    ),
    MetricSpec(
        "correct",
        "correct",
        MetricGroup.RATES,
        greater_is_better=True,
        is_count=True,
        experimenter_columns={"Number_correct": None},
    ),
    MetricSpec(
        "incorrect",
        "incorrect",
        MetricGroup.RATES,
        greater_is_better=False,
        is_count=True,
        experimenter_columns={"Number_incorrect": None},
    ),
    MetricSpec(
        "unclassified",
        "unclassified",
        MetricGroup.ERRORS,
        greater_is_better=False,
        target_types=_BOTH_TYPES,
        is_count=True,
        experimenter_columns={"Number_unclassified": None},
    ),
    MetricSpec("total", "total", MetricGroup.ERRORS, greater_is_better=True, target_types=_BOTH_TYPES, is_count=True),
)
# For each other name of a metric: that metric, and the title.
_ALIASES = {
    "sensitivity": ("recall", "sensitivity"),
    "tp_rate": ("recall", "TP rate"),
    "tn_rate": ("specificity", "TN rate"),
    "ppv": ("precision", "PPV"),
    "f1": ("f_measure", "F1"),
    "roc_auc": ("roc_area", "ROC AUC"),
    "average_precision": ("prc_area", "average precision"),
}
METRICS = {spec.name: spec for spec in _SPECS}
METRICS |= {
    alias: replace(METRICS[name], name=alias, title=title, default_for=None, alias_of=name)
    for alias, (name, title) in _ALIASES.items()
}
# The columns of Weka's "Detailed Accuracy By Class".
CLASS_TABLE_METRICS = ["precision", "recall", "f_measure", "fp_rate", "mcc", "roc_area", "prc_area"]
COST_METRICS = ["total_cost", "average_cost"]
EXPERIMENTER_COLUMNS = {
    column: MetricKey(spec.name, scope) for spec in _SPECS for column, scope in spec.experimenter_columns.items()
}
# The metric by which learners are compared unless another is requested.
PRIMARY_METRICS: dict[TargetType, str] = {"nominal": "accuracy", "numeric": "rmse"}

# Columns of the Experimenter's files that have no MetricSpec, and in which a lower value is better.
_LOWER_IS_BETTER_COLUMNS = frozenset(
    {
        "Num_false_positives",
        "Num_false_negatives",
        "SF_prior_entropy",
        "SF_scheme_entropy",
        "SF_mean_prior_entropy",
        "Elapsed_Time_training",
        "Elapsed_Time_testing",
        "UserCPU_Time_training",
        "UserCPU_Time_testing",
        "UserCPU_Time_millis_training",
        "UserCPU_Time_millis_testing",
        "Serialized_Model_Size",
        "Serialized_Train_Set_Size",
        "Serialized_Test_Set_Size",
        "Size_of_Predicted_Regions",
        "measureTreeSize",
        "measureNumLeaves",
        "measureNumRules",
    }
)


def list_metrics(target_type: TargetType) -> list[MetricSpec]:
    """Return the metrics that are defined for `target_type`, including the counts but not the aliases."""
    return [spec for spec in _SPECS if target_type in spec.target_types]


def list_selectable_names(target_type: TargetType) -> list[str]:
    """Return the names that the `metrics` argument accepts."""
    return [spec.name for spec in METRICS.values() if target_type in spec.target_types and not spec.is_count]


def list_default_metrics(target_type: TargetType) -> list[str]:
    """Return the names of the metrics that a result shows by default."""
    return [spec.name for spec in METRICS.values() if spec.default_for == target_type]


def resolve_alias(key: MetricKey) -> MetricKey:
    """Return the key under the metric's own name."""
    return MetricKey(METRICS[key.name].alias_of or key.name, key.scope)


def find_spec(name: str) -> MetricSpec | None:
    """Return the metric that has `name` as its own name or as a column of the Experimenter."""
    key = EXPERIMENTER_COLUMNS.get(name)
    return METRICS.get(key.name if key else name)


def is_greater_better(name: str) -> bool:
    """Return the direction of a metric, or of any column of the Experimenter."""
    spec = find_spec(name)
    return spec.greater_is_better if spec else name not in _LOWER_IS_BETTER_COLUMNS
