"""The content of Weka's text output."""

from dataclasses import dataclass, field
from enum import Enum

from wekabridge.data.costs import Costs

WEIGHTED_AVERAGE_LABEL = "Weighted Avg."

# The names of reported values that are not in the metric registry.
CONFUSION_CELL = "confusion_cell"
UNCLASSIFIED_PERCENT = "unclassified_percent"
MISSING_TARGET_WEIGHT = "missing_target_weight"
# The start of each entropy line, and the methods of Weka's Evaluation that compute its values.
ENTROPY_LINES = {
    "k&b relative info score": ("KBRelativeInformation",),
    "k&b information score": ("KBInformation", "KBMeanInformation"),
    "class complexity | order 0": ("SFPriorEntropy", "SFMeanPriorEntropy"),
    "class complexity | scheme": ("SFSchemeEntropy", "SFMeanSchemeEntropy"),
    "complexity improvement (sf)": ("SFEntropyGain", "SFMeanEntropyGain"),
}
ENTROPY_NAMES = frozenset(name for names in ENTROPY_LINES.values() for name in names)


class EvaluationMode(Enum):
    """The rows on which an evaluation was computed."""

    CROSS_VALIDATION = "cross-validation"
    TEST_SPLIT = "test split"
    TRAINING_SPLIT = "training split"
    TRAINING_SET = "training set"
    TEST_SET = "test set"


@dataclass(frozen=True)
class ReportedMetric:
    """One value, as the output prints it."""

    title: str
    name: str
    text: str
    label: str | None = None  # the class, for a per-class value or a cell of the confusion matrix
    column_index: int | None = None  # in the confusion matrix

    @property
    def value(self) -> float:
        return float("nan" if self.text == "?" else self.text.replace(",", "."))


@dataclass
class EvaluationSection:
    """The values of one evaluation. `mode` is None if no heading names it."""

    mode: EvaluationMode | None = None
    metrics: list[ReportedMetric] = field(default_factory=list)
    is_reevaluation: bool = False
    test_relation: str = ""  # only a re-evaluation names it

    @property
    def labels(self) -> list[str]:
        labels = dict.fromkeys(metric.label for metric in self.metrics)
        return [label for label in labels if label is not None and label != WEIGHTED_AVERAGE_LABEL]

    def find_value(self, name: str) -> float | None:
        """Return the first value with this name."""
        return next((metric.value for metric in self.metrics if metric.name == name), None)

    def list_confusion_cells(self) -> list[ReportedMetric]:
        """Return the cells of the confusion matrix."""
        return [metric for metric in self.metrics if metric.name == CONFUSION_CELL]


@dataclass
class WekaOutput:
    """The output of one run of the Explorer or of Weka's command line."""

    # The lower-case keys scheme, options, relation, instances, attributes and "test mode".
    run_information: dict[str, str] = field(default_factory=dict)
    attribute_names: list[str] = field(default_factory=list)
    model_lines: list[str] = field(default_factory=list)
    model_text: list[str] = field(default_factory=list)  # the lines under the heading of the full model
    sections: list[EvaluationSection] = field(default_factory=list)  # the last one is the main evaluation
    reevaluations: list[EvaluationSection] = field(default_factory=list)
    unsupported_lines: list[str] = field(default_factory=list)  # metrics that wekabridge does not compute
    has_old_layout: bool = False  # that of Weka 3.6 or earlier
    cost_rows: list[tuple[float, ...]] = field(default_factory=list)

    @property
    def costs(self) -> Costs | None:
        """The evaluation's cost matrix, if the output has all of it."""
        is_square = bool(self.cost_rows) and all(len(row) == len(self.cost_rows) for row in self.cost_rows)
        return Costs(rows=tuple(self.cost_rows)) if is_square else None


def normalize_whitespace(text: str) -> str:
    """Collapse white space, as web pages and email often do to pasted output."""
    return " ".join(text.split())
