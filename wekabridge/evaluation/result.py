"""`wb.Result`."""

from typing import TYPE_CHECKING

from wekabridge import files
from wekabridge.errors import InputError, emit_warnings
from wekabridge.evaluation import notes, tables, thresholds
from wekabridge.evaluation.cross_check import CrossCheckSummary
from wekabridge.evaluation.explorer_report import format_explorer_report
from wekabridge.evaluation.options import MetricSelection, ScoringOptions, list_metric_names
from wekabridge.evaluation.page_parts import save_page
from wekabridge.evaluation.report import build_report
from wekabridge.evaluation.scoring import ScoredFolds, list_input_paths
from wekabridge.messages import quote_value
from wekabridge.metrics.registry import MetricKey
from wekabridge.rendering import html, terminal

if TYPE_CHECKING:
    import pandas as pd


class Result:
    """The predictions of one learner on one dataset, and their metrics. Create it with `wb.evaluate`.

    Metrics are Weka's values, as fractions. Each is cross-checked against `wb.metrics` before it is returned.
    ``print(result)`` shows the per-fold table.

    Examples
    --------
    >>> result = wb.evaluate("J48", "arff_data/iris.arff")
    >>> float(result.summary().loc["pooled", "accuracy"])
    0.96
    """

    __slots__ = ("__weakref__", "_models", "_scores")

    def __init__(self, scores: ScoredFolds, models: list[object] | None = None) -> None:
        self._scores = scores
        self._models = models

    def __reduce__(self) -> tuple[object, ...]:
        return Result, (self._scores, self._models)

    def __repr__(self) -> str:
        task, metric = self._scores.task, self._scores.primary_metric
        value = self._scores.get_pooled_value(MetricKey(metric))
        return f"Result({self.name!r} on {task.data.relation!r}, {task.splitter.describe()}, {metric} {value:.4f})"

    def __str__(self) -> str:
        return terminal.render_text(build_report([self._scores], ScoringOptions()))

    def _repr_html_(self) -> str:
        return html.render_fragment(build_report([self._scores], ScoringOptions()))

    @property
    def name(self) -> str:
        """str: The learner's name in tables."""
        return self._scores.learner.name

    @property
    def command(self) -> str:
        """str: The learner's complete settings; for a Weka classifier, its full command line."""
        return self._scores.learner.command

    @property
    def labels(self) -> list[str]:
        """list of str: The class labels; empty for a numeric target."""
        return self._scores.labels

    @property
    def weka_version(self) -> str:
        """str: The version of Weka that computed the result."""
        return self._scores.weka_version

    @property
    def check(self) -> CrossCheckSummary:
        """CrossCheckSummary: The cross-check so far, with `ok`, `figures` and `max_difference`."""
        return self._scores.check

    @property
    def untested_rows(self) -> list[int]:
        """list of int: The indices of the rows that no fold tests."""
        return self._scores.list_untested_rows()

    @property
    def notes(self) -> list[str]:
        """list of str: The assumptions made in loading, and the conditions that affect the metrics."""
        return notes.list_notes(self._scores, ScoringOptions())

    @property
    def models(self) -> list[object]:
        """list of Model or estimator: The fitted model of each fold, if the evaluation had ``return_models=True``."""
        if self._models is None:
            raise InputError("The result has no models. Evaluate again with return_models=True.")
        return list(self._models)

    def folds(
        self, average: str = "weighted", positive: object = None, *, metrics: MetricSelection = None
    ) -> "pd.DataFrame":
        """Tabulate the metrics of each fold.

        Parameters
        ----------
        average : {"weighted", "macro", "micro"}, default="weighted"
            The average over classes, for per-class metrics.
        positive : label, optional
            A class to score instead of the average.
        metrics : str or list of str, optional
            The metric columns. The default is precision, recall, f_measure, error, accuracy and kappa; for
            regression, correlation, mae, rmse, rae and rrse.

        Returns
        -------
        DataFrame
            A row per fold, with ``repeat``, ``fold``, ``train_rows``, ``test_rows`` and the metrics.
        """
        import pandas as pd

        keys = self._scores.resolve_keys(metrics, ScoringOptions(average, positive))
        emit_warnings(notes.describe_hard_outputs(self._scores, keys))
        return pd.DataFrame(tables.build_fold_records(self._scores, keys))

    def repeats(
        self, average: str = "weighted", positive: object = None, *, metrics: MetricSelection = None
    ) -> "pd.DataFrame":
        """Tabulate the metrics of each repeat. A repeat pools its folds, as an Explorer run with its seed does.

        Parameters
        ----------
        average : {"weighted", "macro", "micro"}, default="weighted"
            The average over classes, for per-class metrics.
        positive : label, optional
            A class to score instead of the average.
        metrics : str or list of str, optional
            The metric columns, as for `folds`.

        Returns
        -------
        DataFrame
            A row per repeat, with ``repeat``, ``seed`` and the metrics.
        """
        import pandas as pd

        keys = self._scores.resolve_keys(metrics, ScoringOptions(average, positive))
        emit_warnings(notes.describe_hard_outputs(self._scores, keys))
        return pd.DataFrame(tables.build_repeat_records(self._scores, keys))

    def summary(
        self,
        average: str = "weighted",
        positive: object = None,
        undefined: str = "nan",
        ddof: int = 0,
        *,
        metrics: MetricSelection = None,
        confidence_level: float | None = None,
    ) -> "pd.DataFrame":
        """Summarize the metrics over all folds.

        Parameters
        ----------
        average : {"weighted", "macro", "micro"}, default="weighted"
            The average over classes, for per-class metrics.
        positive : label, optional
            A class to score instead of the average.
        undefined : {"nan", "skip", "zero"}, default="nan"
            The treatment of a fold in which a metric is 0/0: make the statistics NaN, exclude the fold, or use 0.
        ddof : {0, 1}, default=0
            The variance divides by ``n - ddof``.
        metrics : str or list of str, optional
            The metric columns, as for `folds`.
        confidence_level : float, optional
            A level such as 0.95 adds the rows ``ci_lower`` and ``ci_upper``: the corrected t interval over several
            folds, and on one test set Wilson's interval for a proportion, or else a seeded bootstrap.

        Returns
        -------
        DataFrame
            The rows ``mean``, ``std`` and ``variance`` over the folds, and ``pooled``, which scores all predictions
            together as the Explorer does.

        Warns
        -----
        WekaBridgeWarning
            If a mean is NaN because of an undefined value.
        """
        import pandas as pd

        options = ScoringOptions(average, positive, undefined, ddof, confidence_level=confidence_level)
        keys = self._scores.resolve_keys(metrics, options)
        if undefined == "nan":
            emit_warnings(notes.describe_undefined_values(self._scores, keys, undefined))
        emit_warnings(
            notes.describe_hard_outputs(self._scores, keys) + notes.describe_averaged_rates(self._scores, keys)
        )
        return pd.DataFrame(tables.build_summary(self._scores, keys, options))

    def per_class(self, *, metrics: MetricSelection = None) -> "pd.DataFrame":
        """Tabulate the pooled metrics of each class, as in Weka's "Detailed Accuracy By Class".

        Parameters
        ----------
        metrics : str or list of str, optional
            The per-class metrics. The default is those of Weka's table.

        Returns
        -------
        DataFrame
            A row per class, with the metrics and ``support``, the total weight of its rows.
        """
        from wekabridge.evaluation import frames

        frame = frames.build_class_frame(self._scores, metrics)
        emit_warnings(notes.describe_repeated_rows(self._scores) + notes.describe_hard_outputs(self._scores))
        return frame

    def confusion(self) -> "pd.DataFrame":
        """Compute the pooled confusion matrix.

        Returns
        -------
        DataFrame
            A row per actual class, and a column per predicted class. With repeats, a row of the data is counted once
            per repeat, and a warning says so.
        """
        from wekabridge.evaluation import frames

        frame = frames.build_confusion_frame(self._scores)
        frame.attrs["notes"] = notes.describe_repeated_rows(self._scores)
        emit_warnings(frame.attrs["notes"])
        return frame

    def predictions(self) -> "pd.DataFrame":
        """Tabulate the prediction for each test row.

        Returns
        -------
        DataFrame
            The columns ``row``, ``repeat``, ``fold``, ``actual``, ``predicted``, ``p(label)`` for each class, and
            any ID columns. If the data came from a DataFrame, the index is that frame's.
        """
        from wekabridge.evaluation import frames

        return frames.build_prediction_frame(self._scores)

    def compute_threshold_curve(self, positive: object) -> "pd.DataFrame":
        """Tabulate the pooled outcomes at each decision threshold, as Weka's ThresholdCurve does.

        Parameters
        ----------
        positive : label
            The class to score against the rest. Rows without a target are omitted.

        Returns
        -------
        DataFrame
            A row per distinct probability in ascending order, and a last one above them all, with ``threshold``,
            ``tp``, ``fp``, ``tn``, ``fn``, ``precision``, ``recall`` and ``fp_rate``.
        """
        import pandas as pd

        return pd.DataFrame(thresholds.compute_threshold_curve(self._scores, positive))

    def with_threshold(self, threshold: float, positive: object) -> "Result":
        """Score the same probabilities with another decision threshold, for two classes.

        Parameters
        ----------
        threshold : float
            The probability from which `positive` is predicted. One that is chosen on this result's own curve gives
            an optimistic estimate.
        positive : label
            The class.

        Returns
        -------
        Result
            Its `models`, if there are any, keep their own decision rule.
        """
        return Result(thresholds.apply_threshold(self._scores, threshold, positive), self._models)

    def compare(self, positive: object = None) -> "pd.DataFrame":
        """Compare Weka's metrics with scikit-learn's on the same predictions.

        Parameters
        ----------
        positive : label, optional
            The class of the binary metrics. By default, Weka uses the first class and scikit-learn the second.

        Returns
        -------
        DataFrame
            A row per metric, with ``weka``, ``reference``, ``sklearn``, and the verified ``cause`` of any difference.
        """
        import pandas as pd

        from wekabridge.evaluation.sklearn_comparison import compare_with_sklearn

        return pd.DataFrame(compare_with_sklearn(self._scores, positive)).set_index("metric")

    def weka_report(self) -> str:
        """Format the Explorer's "Classifier output". As in the Explorer, this also trains a model on all rows.

        Returns
        -------
        str
            The output of one run for each repeat.
        """
        return format_explorer_report(self._scores)

    def to_html(
        self,
        path: files.PathLike | None = None,
        *,
        average: str = "weighted",
        positive: object = None,
        undefined: str = "nan",
        ddof: int = 0,
        metrics: MetricSelection = None,
        confidence_level: float | None = None,
    ) -> str:
        """Render a self-contained page with the tables, charts and settings.

        Parameters
        ----------
        path : path-like, optional
            A file to which the page is also written.
        average, positive, undefined, ddof, metrics, confidence_level : optional
            As for `summary`.

        Returns
        -------
        str
            The page.
        """
        from wekabridge.evaluation import page  # imports matplotlib

        options = ScoringOptions(
            average, positive, undefined, ddof, tuple(list_metric_names(metrics, [])), confidence_level
        )
        content = page.render_evaluation_page([self._scores], options)
        save_page(content, path, list_input_paths([self._scores]))
        return content


def get_scores(result: Result) -> ScoredFolds:
    """Return the content of `result`, for use inside wekabridge."""
    if not isinstance(result, Result):
        raise InputError(f"Expected a Result of wb.evaluate; got {quote_value(type(result).__name__)}.")
    return result._scores
