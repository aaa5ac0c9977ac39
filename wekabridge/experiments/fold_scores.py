"""The per-fold metrics of one learner on one dataset: computed in this process, or read from a file."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeAlias

from wekabridge.errors import InputError, WekaBridgeError
from wekabridge.evaluation.options import ScoringOptions
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.evaluation.significance import compute_test_weights
from wekabridge.metrics import registry
from wekabridge.metrics.registry import MetricKey, TargetType


class FoldInfo(NamedTuple):
    """The identity and the size of a fold."""

    repeat: int
    number: int
    train_row_count: float
    test_row_count: float
    test_weight: float  # of the rows that have a target


class FoldScores(Protocol):
    """The folds of one learner on one dataset."""

    @property
    def command(self) -> str: ...

    @property
    def target_type(self) -> TargetType: ...

    def list_folds(self) -> list[FoldInfo]: ...

    def get_values(self, metric: str, options: ScoringOptions) -> list[float]:
        """Return a value for each fold. `metric` is a name in the registry, or a column of the Experimenter."""


class PairName(NamedTuple):
    """The key of an entry in an experiment."""

    dataset: str
    learner: str


ResultGrid: TypeAlias = Mapping[PairName, FoldScores | WekaBridgeError]


def _is_defined_for(metric: str, target_type: TargetType) -> bool:
    spec = registry.find_spec(metric)
    return target_type in spec.target_types if spec else target_type == "nominal"


@dataclass(frozen=True)
class ComputedScores:
    """FoldScores of a run in this process."""

    scores: ScoredFolds

    @property
    def command(self) -> str:
        return self.scores.learner.command

    @property
    def target_type(self) -> TargetType:
        return self.scores.task.target_type

    def list_folds(self) -> list[FoldInfo]:
        return [
            FoldInfo(fold.repeat, fold.number, fold.train_row_count, len(fold.test_indices), test_weight)
            for fold, test_weight in zip(self.scores.folds, compute_test_weights(self.scores), strict=True)
        ]

    def get_values(self, metric: str, options: ScoringOptions) -> list[float]:
        if not _is_defined_for(metric, self.target_type):
            return [math.nan] * len(self.scores.folds)
        if metric not in registry.EXPERIMENTER_COLUMNS:
            return self.scores.get_fold_values(self.scores.resolve_key(metric, options))
        key = registry.EXPERIMENTER_COLUMNS[metric]
        if options.selects_classes and key.scope == 0:  # the Experimenter's column is for the first class
            key = self.scores.resolve_key(key.name, options)
        elif (
            options.selects_classes
            and key.scope is not None
            and (options.positive is not None or key.scope != options.average)
        ):
            raise InputError(
                f"{metric} is the {key.scope} average, so it excludes {options.format_class_argument()}. Use "
                f"metric={key.name!r}."
            )
        scale = registry.METRICS[key.name].weka_scale
        return [value * scale for value in self.scores.get_fold_values(key)]


@dataclass(frozen=True)
class ImportedScores:
    """FoldScores from a result file of the Experimenter."""

    command: str
    folds: list[FoldInfo]
    columns: dict[str, list[float]]

    @property
    def target_type(self) -> TargetType:
        correlations = self.columns.get("Correlation_coefficient", [])
        return "nominal" if all(map(math.isnan, correlations)) else "numeric"

    def list_folds(self) -> list[FoldInfo]:
        return self.folds

    def _find_column(self, metric: str, options: ScoringOptions) -> str | None:
        spec = registry.METRICS.get(metric)
        if spec is None:
            return None
        key = registry.resolve_alias(MetricKey(metric, options.average if spec.is_per_class else None))
        names = (name for name in spec.experimenter_columns if registry.EXPERIMENTER_COLUMNS[name] == key)
        return next((name for name in names if name in self.columns), None)

    def get_values(self, metric: str, options: ScoringOptions) -> list[float]:
        spec = registry.find_spec(metric)
        if options.positive is not None and (spec is None or spec.is_per_class):
            raise InputError(
                "positive= does not apply to a result file, which does not name its classes. Its per-class columns, "
                "such as F_measure, are for the first class."
            )
        if metric in self.columns:
            key = registry.EXPERIMENTER_COLUMNS.get(metric)
            if options.selects_classes and key and key.scope not in (None, options.average):
                raise InputError(f"The column {metric} has no average={options.average!r}. Use metric={key.name!r}.")
            return self.columns[metric]
        if column_name := self._find_column(metric, options):
            scale = registry.METRICS[metric].weka_scale
            return [value / scale for value in self.columns[column_name]]
        if not _is_defined_for(metric, self.target_type):
            return [math.nan] * len(self.folds)
        raise InputError(
            f"The file has no column for metric={metric!r} with these options. Use one of its columns, such as "
            "Percent_correct."
        )


def compute_test_train_ratio(scores: FoldScores) -> float:
    """Return the ratio that corrects the variance over folds."""
    folds = scores.list_folds()
    return sum(fold.test_weight for fold in folds) / sum(fold.train_row_count for fold in folds)


def list_datasets(grid: ResultGrid) -> list[str]:
    """Return the dataset names, in order."""
    return list(dict.fromkeys(name.dataset for name in grid))


def list_learners(grid: ResultGrid) -> list[str]:
    """Return the learner names, in order."""
    return list(dict.fromkeys(name.learner for name in grid))


def select_finished(grid: ResultGrid) -> dict[PairName, FoldScores]:
    """Return the entries that did not fail."""
    return {name: entry for name, entry in grid.items() if not isinstance(entry, WekaBridgeError)}


def select_failures(grid: ResultGrid) -> dict[PairName, WekaBridgeError]:
    """Return the entries that failed."""
    return {name: entry for name, entry in grid.items() if isinstance(entry, WekaBridgeError)}


def list_computed_scores(grid: ResultGrid) -> list[ScoredFolds]:
    """Return the entries that were computed in this process."""
    return [entry.scores for entry in grid.values() if isinstance(entry, ComputedScores)]


def list_target_types(grid: ResultGrid) -> list[TargetType]:
    """Return the target types that occur, with "nominal" first."""
    return sorted({entry.target_type for entry in select_finished(grid).values()}) or ["nominal"]


def has_costs(grid: ResultGrid) -> bool:
    """Return whether every finished entry has the metrics of a cost matrix."""
    return all(
        "Total_cost" in entry.columns if isinstance(entry, ImportedScores) else entry.scores.task.costs is not None
        for entry in grid.values()
        if isinstance(entry, ImportedScores | ComputedScores)
    )


def list_default_metrics(grid: ResultGrid) -> list[str]:
    """Return the metrics that a table shows by default."""
    names = [name for target_type in list_target_types(grid) for name in registry.list_default_metrics(target_type)]
    return names + (registry.COST_METRICS if select_finished(grid) and has_costs(grid) else [])


def describe_failures(grid: ResultGrid) -> list[str]:
    """Return a message for each entry that failed."""
    return [f"On {name.dataset}, {error}" for name, error in select_failures(grid).items()]
