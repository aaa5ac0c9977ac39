"""`wb.Study`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wekabridge import files
from wekabridge.errors import InputError, WekaBridgeError, emit_warnings
from wekabridge.evaluation.options import MetricSelection, ScoringOptions, list_metric_names
from wekabridge.evaluation.page_parts import save_page
from wekabridge.evaluation.result import Result
from wekabridge.experiments import experimenter_files, fold_scores, report
from wekabridge.experiments.comparison import ComparisonOptions, OutcomeCounts, check_metric_name, compare_grid
from wekabridge.experiments.fold_scores import ResultGrid
from wekabridge.experiments.ranking import Ranking, rank_learners
from wekabridge.experiments.summary import Summary, summarize_grid, write_summary
from wekabridge.messages import format_list, quote_value
from wekabridge.rendering import html
from wekabridge.validation import check_choice

if TYPE_CHECKING:
    import pandas as pd


class Study:
    """The results of every learner on every dataset. Create it with `wb.experiment` or `wb.load_experiment`.

    A metric is one of wekabridge's names, or a column of the Experimenter, such as ``"Percent_correct"``.
    ``print(study)`` shows the comparison with the first learner, and ``study[dataset, learner]`` is a `Result`.

    Examples
    --------
    >>> study = wb.experiment(["ZeroR", "J48"], ["arff_data/iris.arff"])
    >>> study.tally().loc["J48"].tolist()
    [1, 0, 0]
    """

    __slots__ = ("__weakref__", "_grid", "_input_paths")

    def __init__(self, grid: ResultGrid, input_paths: Sequence[str | None] = ()) -> None:
        self._grid = grid
        self._input_paths = tuple(input_paths)

    def __reduce__(self) -> tuple[object, ...]:
        return Study, (self._grid, self._input_paths)

    def __repr__(self) -> str:
        return f"Study({len(self.learners)} learners, {len(self.datasets)} datasets, {len(self.failures)} failures)"

    def __str__(self) -> str:
        return self.format()

    def _repr_html_(self) -> str:
        return html.render_fragment(report.build_report(self._grid, compare_grid(self._grid, ComparisonOptions())))

    def __getitem__(self, key: tuple[str, str]) -> Result:
        if not isinstance(key, tuple) or key not in self._grid:
            raise KeyError(
                f"The key must be (dataset, learner); got {key!r}. The datasets are {format_list(self.datasets)}, and "
                f"the learners are {format_list(self.learners)}."
            )
        entry = self._grid[fold_scores.PairName(*key)]
        if isinstance(entry, WekaBridgeError):
            raise entry
        if not isinstance(entry, fold_scores.ComputedScores):
            raise InputError("A result file has no predictions, so it has no Result. Use results().")
        return Result(entry.scores)

    __iter__ = None  # otherwise Python would iterate by calling __getitem__ with 0, 1 and so on

    @property
    def datasets(self) -> list[str]:
        """list of str: The dataset names."""
        return fold_scores.list_datasets(self._grid)

    @property
    def learners(self) -> list[str]:
        """list of str: The learner names."""
        return fold_scores.list_learners(self._grid)

    @property
    def failures(self) -> dict[tuple[str, str], WekaBridgeError]:
        """dict: The error of each ``(dataset, learner)`` that failed."""
        failures = fold_scores.select_failures(self._grid)
        return {(name.dataset, name.learner): error for name, error in failures.items()}

    def results(
        self, average: str = "weighted", positive: object = None, *, metrics: MetricSelection = None
    ) -> "pd.DataFrame":
        """Tabulate the metrics of every fold.

        Parameters
        ----------
        average : {"weighted", "macro", "micro"}, default="weighted"
            The average over classes, for per-class metrics.
        positive : label, optional
            A class to score instead of the average.
        metrics : str or list of str, optional
            The metric columns. The default is that of `Result.folds`.

        Returns
        -------
        DataFrame
            A row per fold, with ``dataset``, ``learner``, ``repeat``, ``fold``, ``train_rows``, ``test_rows`` and the
            metrics.
        """
        import pandas as pd

        options = ScoringOptions(average, positive)
        metric_names = list_metric_names(metrics, fold_scores.list_default_metrics(self._grid))
        for metric in metric_names:
            check_metric_name(self._grid, metric)
        options.check_applicable(metric_names)
        rows = []
        for name, scores in fold_scores.select_finished(self._grid).items():
            columns = [scores.get_values(metric, options) for metric in metric_names]
            for fold, *values in zip(scores.list_folds(), *columns, strict=True):
                rows.append([*name, fold.repeat, fold.number, fold.train_row_count, fold.test_row_count, *values])
        key_names = ["dataset", "learner", "repeat", "fold", "train_rows", "test_rows"]
        return pd.DataFrame(rows, columns=key_names + metric_names)

    def _summarize(self, metrics: MetricSelection, average: str, positive: object, level: float | None) -> Summary:
        names = tuple(list_metric_names(metrics, []))
        return summarize_grid(self._grid, ScoringOptions(average, positive, metrics=names, confidence_level=level))

    def summary(
        self,
        metrics: MetricSelection = None,
        *,
        average: str = "weighted",
        positive: object = None,
        confidence_level: float | None = None,
    ) -> "pd.DataFrame":
        """Tabulate the mean of several metrics, for a paper.

        Parameters
        ----------
        metrics : str or list of str, optional
            The metric columns. The default is that of `Result.folds`.
        average : {"weighted", "macro", "micro"}, default="weighted"
            The average over classes, for per-class metrics.
        positive : label, optional
            A class to score instead of the average.
        confidence_level : float, optional
            A level such as 0.95 adds the intervals of `Result.summary`.

        Returns
        -------
        DataFrame
            A row per ``(dataset, learner)``, and a column per metric, followed by any ``_ci_lower`` and ``_ci_upper``.
            A mean omits the folds in which the metric is undefined, with a warning.
        """
        import pandas as pd

        summary = self._summarize(metrics, average, positive, confidence_level)
        emit_warnings(summary.notes)
        return pd.DataFrame(summary.records).set_index(["dataset", "learner"])

    def save_summary(
        self,
        path: files.PathLike,
        metrics: MetricSelection = None,
        *,
        average: str = "weighted",
        positive: object = None,
        confidence_level: float | None = None,
    ) -> None:
        """Write the table of `summary` as LaTeX, Markdown, CSV or Excel, with its notes and with all text escaped.

        Parameters
        ----------
        path : path-like
            A name that ends in ``.tex``, ``.md``, ``.csv`` or ``.xlsx``.
        metrics, average, positive, confidence_level : optional
            As for `summary`.
        """
        files.check_output_path(path, self._input_paths)
        write_summary(self._summarize(metrics, average, positive, confidence_level), path)

    def rank_learners(
        self, metric: str | None = None, *, alpha: float = 0.05, average: str = "weighted", positive: object = None
    ) -> Ranking:
        """Rank the learners on each dataset, and apply the Friedman test to the ranks.

        Parameters
        ----------
        metric, alpha, average, positive : optional
            As for `table`.

        Returns
        -------
        Ranking
            With ``mean_ranks``, ``p_value``, ``statistic`` and ``critical_difference``.
        """
        return rank_learners(self._grid, ComparisonOptions(metric, 0, alpha, average, positive))

    def table(
        self,
        metric: str | None = None,
        base: int | str = 0,
        *,
        alpha: float = 0.05,
        average: str = "weighted",
        positive: object = None,
    ) -> "pd.DataFrame":
        """Compare each learner with a base learner on each dataset, by the corrected resampled t-test.

        As in Weka, a fold is excluded if either learner's value is undefined in it.

        Parameters
        ----------
        metric : str, optional
            The default is accuracy, or rmse if every target is numeric.
        base : int or str, default=0
            The base learner's name, or its index from 0.
        alpha : float, default=0.05
            The significance level.
        average : {"weighted", "macro", "micro"}, default="weighted"
            The average over classes, for a per-class metric.
        positive : label, optional
            A class to score instead of the average.

        Returns
        -------
        DataFrame
            A row per dataset and learner, with ``mean``, ``std`` (the sample standard deviation), ``p_value``,
            ``mark`` ("v" if significantly higher, "*" if lower), ``folds`` (the number used) and ``failure``.
        """
        import pandas as pd

        return pd.DataFrame(compare_grid(self._grid, ComparisonOptions(metric, base, alpha, average, positive)).rows)

    def tally(
        self,
        metric: str | None = None,
        base: int | str = 0,
        *,
        alpha: float = 0.05,
        average: str = "weighted",
        positive: object = None,
    ) -> "pd.DataFrame":
        """Count each learner's significant wins and losses against a base learner.

        For an error, a cost, a time or a size, the lower mean wins.

        Parameters
        ----------
        metric, base, alpha, average, positive : optional
            As for `table`.

        Returns
        -------
        DataFrame
            A row per learner other than the base, with ``wins``, ``ties`` and ``losses``.
        """
        import pandas as pd

        comparison = compare_grid(self._grid, ComparisonOptions(metric, base, alpha, average, positive))
        return pd.DataFrame.from_dict(comparison.count_outcomes(), orient="index", columns=OutcomeCounts._fields)

    def format(
        self,
        style: str = "text",
        *,
        metric: str | None = None,
        base: int | str = 0,
        alpha: float = 0.05,
        average: str = "weighted",
        positive: object = None,
    ) -> str:
        """Render the comparison as text.

        Parameters
        ----------
        style : {"text", "csv", "markdown", "latex"}, default="text"
            The format.
        metric, base, alpha, average, positive : optional
            As for `table`.

        Returns
        -------
        str
        """
        check_choice("style", style, report.TEXT_FORMATS)
        comparison = compare_grid(self._grid, ComparisonOptions(metric, base, alpha, average, positive))
        return report.render_comparison(self._grid, comparison, style)

    def to_html(
        self,
        path: files.PathLike | None = None,
        *,
        metric: str | None = None,
        base: int | str = 0,
        alpha: float = 0.05,
        average: str = "weighted",
        positive: object = None,
    ) -> str:
        """Render a self-contained page with the comparison, its chart and the settings.

        Parameters
        ----------
        path : path-like, optional
            A file to which the page is also written.
        metric, base, alpha, average, positive : optional
            As for `table`.

        Returns
        -------
        str
            The page.
        """
        from wekabridge.experiments.page import render_experiment_page

        content = render_experiment_page(self._grid, ComparisonOptions(metric, base, alpha, average, positive))
        save_page(content, path, self._input_paths)
        return content

    def save(self, path: files.PathLike) -> None:
        """Write the per-fold metrics for the Experimenter's Analyse tab, or for `wb.load_experiment`.

        Parameters
        ----------
        path : path-like
            A name that ends in ``.arff``.
        """
        files.check_output_path(path, self._input_paths)
        experimenter_files.write_results(self._grid, path, report.list_data_notes(self._grid))


def get_grid(study: Study) -> ResultGrid:
    """Return the content of `study`, for use inside wekabridge."""
    if not isinstance(study, Study):
        raise InputError(f"Expected a Study of wb.experiment; got {quote_value(type(study).__name__)}.")
    return study._grid
