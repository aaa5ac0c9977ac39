"""The options that select and aggregate metrics."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from wekabridge.errors import InputError
from wekabridge.io.type_inference import format_label
from wekabridge.messages import format_list, format_suggestion
from wekabridge.metrics import registry
from wekabridge.metrics.aggregation import UNDEFINED_POLICIES
from wekabridge.metrics.registry import AVERAGES, TargetType, find_spec
from wekabridge.validation import check_choice

MetricSelection: TypeAlias = str | Iterable[str] | None


@dataclass(frozen=True)
class ScoringOptions:
    """The parameters of `Result.summary` with the same names."""

    average: str = "weighted"
    positive: object = None
    undefined: str = "nan"
    ddof: int = 0
    metrics: tuple[str, ...] = ()  # replaces the default metrics
    confidence_level: float | None = None

    def __post_init__(self) -> None:
        check_choice("average", self.average, AVERAGES)
        check_choice("undefined", self.undefined, UNDEFINED_POLICIES)
        if self.positive is not None and self.average != "weighted":
            raise InputError(f"positive= scores one class, so it excludes average={self.average!r}. Omit one of them.")
        if self.ddof not in (0, 1):
            raise InputError(f"ddof must be 0, to divide by n, or 1, to divide by n - 1; got ddof={self.ddof!r}.")
        level = self.confidence_level
        if level is not None and not (isinstance(level, float) and 0 < level < 1):
            raise InputError(f"confidence_level must be between 0 and 1, such as 0.95; got confidence_level={level!r}.")

    @property
    def selects_classes(self) -> bool:
        """Whether `positive` or `average` differs from its default."""
        return self.positive is not None or self.average != "weighted"

    def format_class_argument(self) -> str:
        return f"average={self.average!r}" if self.positive is None else f"positive={self.positive!r}"

    def check_applicable(self, metrics: Sequence[str]) -> None:
        """Raise InputError if none of `metrics` would be affected by `positive` or `average`."""
        specs = [find_spec(metric) for metric in metrics]
        if self.selects_classes and not any(spec and spec.is_per_class for spec in specs):
            raise InputError(
                f"{self.format_class_argument()} has no effect on {format_list(metrics)}. Omit it, or select a "
                "per-class metric, such as metric='f_measure'."
            )


def list_metric_names(selection: MetricSelection, default_names: list[str]) -> list[str]:
    """Convert the `metrics` argument."""
    if isinstance(selection, str):
        return [selection]
    return list(() if selection is None else selection) or default_names


def find_class_index(positive: object, labels: Sequence[str]) -> int:
    """Return the index of the `positive` argument among `labels`."""
    label = format_label(positive)
    if not labels:
        raise InputError(f"positive={positive!r} requires a nominal target, and the target is numeric.")
    if label not in labels:
        suggestion = format_suggestion(label, labels)
        raise InputError(f"positive={positive!r} is not a class.{suggestion} The classes are: {format_list(labels)}.")
    return labels.index(label)


def check_metric_options(options: ScoringOptions, target_type: TargetType, labels: Sequence[str]) -> None:
    """Reject an unknown metric or class, so that a command fails before the training instead of after it."""
    for metric in options.metrics:
        check_choice("metric", metric, registry.list_selectable_names(target_type))
    if options.positive is not None:
        find_class_index(options.positive, labels)
