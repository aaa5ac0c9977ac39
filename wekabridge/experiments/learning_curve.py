"""`wb.compute_learning_curve`."""

from collections.abc import Iterable
from dataclasses import replace
from numbers import Real
from typing import TYPE_CHECKING, TypeAlias

from wekabridge.data.costs import CostSource
from wekabridge.data.filtering import FilterChain
from wekabridge.data.loading import DataSource, load_state
from wekabridge.errors import InputError, emit_warnings
from wekabridge.evaluation import notes, tables
from wekabridge.evaluation.options import MetricSelection, ScoringOptions
from wekabridge.evaluation.result import Result
from wekabridge.evaluation.runner import run_grid
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.evaluation.task import create_task
from wekabridge.learners.conversion import LearnerLike, convert_to_learner
from wekabridge.metrics import registry
from wekabridge.rendering import html, terminal
from wekabridge.rendering.formatting import format_number
from wekabridge.rendering.records import Record
from wekabridge.rendering.report import Heading, Report, TextTable
from wekabridge.splits.conversion import Groups, SplitterLike
from wekabridge.splits.subsampling import Subsample
from wekabridge.validation import check_integer

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_FRACTIONS = (0.1, 0.25, 0.5, 0.75, 1.0)

CurvePoints: TypeAlias = dict[float, ScoredFolds]


def build_curve_records(points: CurvePoints, metrics: MetricSelection, options: ScoringOptions) -> list[Record]:
    """Return a record for each fraction, with the mean and the standard deviation of each metric over the folds."""
    records = []
    for fraction, scores in points.items():
        train_row_count = sum(fold.train_row_count for fold in scores.folds) / len(scores.folds)
        record: Record = {"train_fraction": fraction, "train_rows": train_row_count}
        for name, statistics in tables.build_summary(scores, scores.resolve_keys(metrics, options), options).items():
            record |= {name: statistics["mean"], f"{name}_std": statistics["std"]}
        records.append(record)
    return records


def list_curve_notes(points: CurvePoints, metrics: MetricSelection, options: ScoringOptions) -> list[str]:
    """Return a note for each fraction at which a mean is undefined."""
    return [
        f"At the fraction {fraction:g}: {note}"
        for fraction, scores in points.items()
        for note in notes.describe_undefined_values(scores, scores.resolve_keys(metrics, options), options.undefined)
    ]


def build_curve_report(points: CurvePoints, options: ScoringOptions) -> Report:
    """Return the table of the means."""
    scores = points[max(points)]
    names = [key.name for key in scores.resolve_keys(None, options)]
    rows = [
        [
            f"{record['train_fraction']:g}",
            f"{record['train_rows']:.0f}",
            *(format_number(record[name]) for name in names),
        ]
        for record in build_curve_records(points, None, options)
    ]
    heading = Heading(f"Learning curve of {scores.learner.name} on {scores.task.data.relation}")
    table = TextTable(["fraction", "train", *(registry.METRICS[name].title for name in names)], rows)
    all_notes = notes.list_task_notes(scores) + list_curve_notes(points, None, options)
    return Report([heading, f"Means over the folds | Split: {scores.task.splitter.describe()}", table], all_notes)


class LearningCurve:
    """The result of `wb.compute_learning_curve`. It prints as a table."""

    __slots__ = ("__weakref__", "_points")

    def __init__(self, points: CurvePoints) -> None:
        self._points = points

    def __reduce__(self) -> tuple[object, ...]:
        return LearningCurve, (self._points,)

    def __repr__(self) -> str:
        return f"LearningCurve({self._points[max(self._points)].learner.name!r}, fractions {list(self._points)})"

    def __str__(self) -> str:
        return terminal.render_text(build_curve_report(self._points, ScoringOptions()))

    def _repr_html_(self) -> str:
        return html.render_fragment(build_curve_report(self._points, ScoringOptions()))

    @property
    def results(self) -> dict[float, Result]:
        """dict: The `Result` at each fraction."""
        return {fraction: Result(scores) for fraction, scores in self._points.items()}

    def to_frame(
        self,
        metrics: MetricSelection = None,
        *,
        average: str = "weighted",
        positive: object = None,
        undefined: str = "nan",
    ) -> "pd.DataFrame":
        """Tabulate the curve.

        Parameters
        ----------
        metrics, average, positive, undefined : optional
            As for `Result.summary`.

        Returns
        -------
        DataFrame
            A row per fraction, with ``train_fraction``, the mean ``train_rows``, and for each metric its mean over the
            folds and its ``_std``.
        """
        import pandas as pd

        options = ScoringOptions(average, positive, undefined)
        if undefined == "nan":
            emit_warnings(list_curve_notes(self._points, metrics, options))
        return pd.DataFrame(build_curve_records(self._points, metrics, options))


def get_points(curve: LearningCurve) -> CurvePoints:
    """Return the content of `curve`, for use inside wekabridge."""
    if not isinstance(curve, LearningCurve):
        raise InputError(f"Expected a result of wb.compute_learning_curve; got a {type(curve).__name__}.")
    return curve._points


def _convert_fractions(fractions: Iterable[float]) -> list[float]:
    values = list(fractions) if isinstance(fractions, Iterable) else []
    if not values or not all(isinstance(value, Real) and 0 < float(value) <= 1 for value in values):
        raise InputError(f"train_fractions must be numbers above 0 and up to 1, such as (0.1, 1); got {fractions!r}.")
    return sorted(set(map(float, values)))


def compute_learning_curve(
    learner: LearnerLike,
    data: DataSource,
    train_fractions: Iterable[float] = DEFAULT_FRACTIONS,
    split: SplitterLike = None,
    *,
    seed: int = 1,
    test: "DataSource | None" = None,
    filters: FilterChain = None,
    groups: "Groups | str" = None,
    costs: "CostSource | None" = None,
    allow_leakage: bool = False,
    n_jobs: int | None = None,
    progress: bool | None = None,
) -> LearningCurve:
    """Evaluate a learner on the same test rows, with growing fractions of each fold's training rows.

    Parameters
    ----------
    learner, data : object
        As for `wb.evaluate`.
    train_fractions : iterable of float, default=(0.1, 0.25, 0.5, 0.75, 1.0)
        The fractions. Each subsample is stratified, and contains the smaller ones. At 1, the result is `wb.evaluate`'s.
    split : splitter, int or str, optional
        As for `wb.evaluate`.
    seed : int, default=1
        The random seed of the subsamples.
    test, filters, groups, costs, allow_leakage, n_jobs, progress : optional
        As for `wb.evaluate`.

    Returns
    -------
    LearningCurve

    Examples
    --------
    >>> wb.compute_learning_curve("J48", "arff_data/iris.arff", (0.2, 1)).to_frame()["train_rows"].tolist()
    [27.0, 135.0]
    """
    fractions = _convert_fractions(train_fractions)
    check_integer("seed", seed, 0)
    task = create_task(load_state(data), split, test, groups, allow_leakage=allow_leakage).add_costs(costs)
    if not task.splitter.is_deterministic and type(split).__module__.startswith("sklearn."):
        raise InputError(f"{task.splitter!r} would give other folds at each fraction. Set its random_state.")
    tasks = [replace(task, subsample=Subsample(fraction, seed)) for fraction in fractions]
    outputs = run_grid(tasks, [convert_to_learner(learner, filters)], n_jobs=n_jobs, progress=progress)
    emit_warnings(notes.list_warnings(task))
    all_scores = [output for output in outputs.values() if isinstance(output, ScoredFolds)]
    return LearningCurve(dict(zip(fractions, all_scores, strict=True)))
