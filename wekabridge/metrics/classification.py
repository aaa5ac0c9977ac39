"""Metrics for a nominal target."""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from operator import mul, sub
from typing import Any

from wekabridge.errors import InputError
from wekabridge.messages import format_list
from wekabridge.metrics import confusion, curves
from wekabridge.metrics.confusion import BinaryMetric, ConfusionMatrix, PairWeights
from wekabridge.metrics.conventions import CONVENTIONS, Convention, compute_ratio
from wekabridge.metrics.inputs import (
    Columns,
    Label,
    check_index_order,
    convert_to_columns,
    convert_to_list,
    convert_weights,
    is_missing,
)
from wekabridge.metrics.registry import AVERAGES
from wekabridge.metrics.residuals import ResidualMetrics, Residuals, sum_errors
from wekabridge.validation import check_choice


def _sum_pair_weights(actual: list[Label], predicted: list[Label], weights: list[float] | None) -> PairWeights:
    pairs = zip(actual, predicted, strict=True)
    raw_pair_weights: dict[tuple[Label, Label], float] = defaultdict(float)
    if weights is None:
        raw_pair_weights.update(Counter(pairs))
    else:
        for pair, weight in zip(pairs, weights, strict=True):
            raw_pair_weights[pair] += weight
    # Missing values are normalized per distinct pair, which is much faster than per row.
    pair_weights: dict[tuple[Label, Label], float] = defaultdict(float)
    for (actual_label, predicted_label), weight in raw_pair_weights.items():
        if not is_missing(actual_label):
            pair_weights[actual_label, None if is_missing(predicted_label) else predicted_label] += weight
    return pair_weights


def _group_rows(class_indices: list[int | None]) -> defaultdict[int | None, list[int]]:
    """Return the ascending row indices of each class."""
    rows_by_class = defaultdict(list)
    for row_index, class_index in enumerate(class_indices):
        rows_by_class[class_index].append(row_index)
    return rows_by_class


class Scores(ResidualMetrics):
    """The metrics of class predictions. Create it with `score`.

    In Weka's convention, an undefined metric (0/0) is NaN.

    Attributes
    ----------
    labels : list
        The class labels.
    accuracy, balanced_accuracy, error, kappa, unclassified_rate : float
        Metrics of the predicted labels.
    correct, incorrect, unclassified, total : float
        Sums of row weights.
    mae, rmse, log_loss : float
        Metrics of the probabilities. They require ``probabilities=`` and ``labels=``.
    rae, rrse : float
        Errors relative to ``baseline=``.
    """

    def __init__(
        self,
        actual: list[Label],
        predicted: list[Label],
        labels: list[Label] | None,
        weights: list[float] | None,
        probabilities: Columns | None,
        baseline: Columns | None,
        convention: Convention,
    ) -> None:
        self._actual = actual
        self._predicted = predicted
        self._optional_weights = weights
        self._optional_probabilities = None if labels is None else probabilities
        self._baseline = baseline
        self._convention = convention
        self._areas_by_class: dict[Label, dict[str, float]] = {}
        pair_weights = _sum_pair_weights(actual, predicted, weights)
        actual_labels = [label for label, _ in pair_weights]
        predicted_labels = [label for _, label in pair_weights if label is not None]
        self.observed_labels = list(dict.fromkeys(actual_labels + predicted_labels))
        self.labels = self.observed_labels if labels is None else labels
        self.confusion = ConfusionMatrix(pair_weights, self.labels, convention)

    def __repr__(self) -> str:
        return f"Scores(accuracy={self.accuracy:.4f}, f_measure={self.f_measure():.4f}, classes={len(self.labels)})"

    def _check_label(self, positive: Label) -> None:
        if positive not in self.confusion.counts_by_class:
            raise InputError(f"positive must be one of {format_list(map(repr, self.labels))}; got {positive!r}.")

    def _compute_metric(self, metric: BinaryMetric, average: str, positive: Label) -> float:
        if average == "weighted":
            if positive is None:
                return self.confusion.compute_weighted_average(metric)
            self._check_label(positive)
            return self.confusion.get_class_values(metric)[positive]
        check_choice("average", average, AVERAGES)
        if positive is not None:
            raise InputError(f"positive= scores one class, so it excludes average={average!r}. Omit one of them.")
        if average == "macro":
            return self.confusion.compute_macro_average(metric)
        return self.confusion.compute_micro_average(metric)

    def precision(self, average: str = "weighted", positive: Label = None) -> float:
        """Compute the precision, TP / (TP + FP).

        Parameters
        ----------
        average : {"weighted", "macro", "micro"}, default="weighted"
            The average over classes.
        positive : label, optional
            A class to score instead of the average.

        Returns
        -------
        float
        """
        return self._compute_metric(confusion.compute_precision, average, positive)

    def recall(self, average: str = "weighted", positive: Label = None) -> float:
        """Compute the recall (sensitivity), TP / (TP + FN).

        Parameters
        ----------
        average : {"weighted", "macro", "micro"}, default="weighted"
            The average over classes.
        positive : label, optional
            A class to score instead of the average.

        Returns
        -------
        float
        """
        return self._compute_metric(confusion.compute_recall, average, positive)

    def f_measure(self, average: str = "weighted", positive: Label = None) -> float:
        """Compute the F-measure (F1), the harmonic mean of precision and recall.

        Parameters
        ----------
        average : {"weighted", "macro", "micro"}, default="weighted"
            The average over classes.
        positive : label, optional
            A class to score instead of the average.

        Returns
        -------
        float
        """
        return self._compute_metric(confusion.compute_f_measure, average, positive)

    def fp_rate(self, average: str = "weighted", positive: Label = None) -> float:
        """Compute the false positive rate (1 - specificity), FP / (FP + TN).

        Parameters
        ----------
        average : {"weighted", "macro", "micro"}, default="weighted"
            The average over classes.
        positive : label, optional
            A class to score instead of the average.

        Returns
        -------
        float
        """
        return self._compute_metric(confusion.compute_fp_rate, average, positive)

    def specificity(self, average: str = "weighted", positive: Label = None) -> float:
        """Compute the specificity (true negative rate), TN / (TN + FP).

        Parameters
        ----------
        average, positive : optional
            As for `precision`.

        Returns
        -------
        float
        """
        return self._compute_metric(confusion.compute_specificity, average, positive)

    def npv(self, average: str = "weighted", positive: Label = None) -> float:
        """Compute the negative predictive value, TN / (TN + FN).

        Parameters
        ----------
        average, positive : optional
            As for `precision`.

        Returns
        -------
        float
        """
        return self._compute_metric(confusion.compute_npv, average, positive)

    def fn_rate(self, average: str = "weighted", positive: Label = None) -> float:
        """Compute the false negative rate, FN / (TP + FN).

        Parameters
        ----------
        average, positive : optional
            As for `precision`.

        Returns
        -------
        float
        """
        return self._compute_metric(confusion.compute_fn_rate, average, positive)

    def mcc(self, positive: Label = None) -> float:
        """Compute the Matthews correlation coefficient.

        Parameters
        ----------
        positive : label, optional
            The class to score against the rest. The default is the weighted average of all classes in Weka's
            convention, and the multiclass coefficient in scikit-learn's.

        Returns
        -------
        float
        """
        if positive is None and self._convention.multiclass_mcc:
            return self.confusion.compute_multiclass_mcc()
        return self._compute_metric(confusion.compute_mcc, "weighted", positive)

    def precision_by_class(self) -> dict[Label, float]:
        """Compute the precision of each class.

        Returns
        -------
        dict
            The value for each label.
        """
        return {label: self.precision(positive=label) for label in self.labels}

    def recall_by_class(self) -> dict[Label, float]:
        """Compute the recall of each class.

        Returns
        -------
        dict
            The value for each label.
        """
        return {label: self.recall(positive=label) for label in self.labels}

    def f_measure_by_class(self) -> dict[Label, float]:
        """Compute the F-measure of each class.

        Returns
        -------
        dict
            The value for each label.
        """
        return {label: self.f_measure(positive=label) for label in self.labels}

    @property
    def total(self) -> float:
        """Total weight of the rows that have a target."""
        return self.confusion.total_weight

    @property
    def correct(self) -> float:
        """Total weight of the correctly classified rows."""
        return self.confusion.correct_weight

    @property
    def incorrect(self) -> float:
        """Total weight of the misclassified rows."""
        return self.confusion.incorrect_weight

    @property
    def unclassified(self) -> float:
        """Total weight of the rows that have a target and no prediction."""
        return self.confusion.unclassified_weight

    @property
    def accuracy(self) -> float:
        """Fraction of the rows that are classified correctly."""
        return compute_ratio(self.correct, self.total)

    @property
    def error(self) -> float:
        """Fraction of the rows that are misclassified."""
        return compute_ratio(self.incorrect, self.total)

    @property
    def unclassified_rate(self) -> float:
        """Fraction of the rows that have no prediction."""
        return compute_ratio(self.unclassified, self.total)

    @property
    def balanced_accuracy(self) -> float:
        """Mean recall of the classes that have rows."""
        recalls = [self.recall(positive=label) for label in self.labels if self.confusion.actual_weights[label] > 0]
        return compute_ratio(sum(recalls), len(recalls))

    @property
    def kappa(self) -> float:
        """Cohen's kappa."""
        return self.confusion.compute_kappa()

    @property
    def _probabilities(self) -> Columns:
        if self._optional_probabilities is None:
            raise InputError("This metric requires probabilities=, and labels= to name their columns in order.")
        return self._optional_probabilities

    @cached_property
    def _weights(self) -> list[float]:
        return self._optional_weights or [1.0] * len(self._actual)

    @cached_property
    def _label_indices(self) -> dict[Label, int]:
        return {label: index for index, label in enumerate(self.labels)}

    @cached_property
    def _actual_indices(self) -> list[int | None]:
        return list(map(self._label_indices.get, self._actual))

    @cached_property
    def _predicted_indices(self) -> list[int | None]:
        """If the convention scores unclassified rows, their index follows that of the last label."""
        unclassified_index = len(self.labels) if self._convention.unclassified_is_wrong else None
        return [self._label_indices.get(label, unclassified_index) for label in self._predicted]

    @cached_property
    def _is_scored(self) -> list[bool]:
        pairs = zip(self._actual_indices, self._predicted_indices, strict=True)
        return [actual_index is not None and predicted_index is not None for actual_index, predicted_index in pairs]

    @cached_property
    def _are_all_scored(self) -> bool:
        return all(self._is_scored)

    def _select_scored(self, values: list[Any]) -> list[Any]:
        return values if self._are_all_scored else list(compress(values, self._is_scored))

    def _iter_residual_columns(self, distributions: Columns) -> Iterator[list[float]]:
        rows_by_class = _group_rows(self._select_scored(self._actual_indices))
        for class_index in range(len(self.labels)):
            column = self._select_scored(convert_to_list("probabilities", distributions[class_index]))
            for row_index in rows_by_class[class_index]:
                column[row_index] -= 1
            yield column

    def _subtract_actual(self, distributions: Columns) -> Residuals:
        return Residuals(self._iter_residual_columns(distributions), self._select_scored(self._weights))

    def _compute_residuals(self) -> Residuals:
        probabilities = self._probabilities
        if not self._convention.errors_on_label_indices:
            return self._subtract_actual(probabilities)
        differences = map(sub, self._select_scored(self._predicted_indices), self._select_scored(self._actual_indices))
        return Residuals([list(differences)], self._select_scored(self._weights))

    def _compute_baseline_residuals(self) -> Residuals:
        if self._baseline is None:
            raise InputError("Relative errors require baseline=, such as the training priors for each row.")
        return self._subtract_actual(self._baseline)

    @property
    def log_loss(self) -> float:
        """Mean negative logarithm of the actual label's probability."""
        epsilon = sys.float_info.epsilon if self._convention.loss_clipped_to_epsilon else math.ulp(0.0)
        logarithm = math.log if self._convention.loss_in_nats else math.log2
        columns = list(self._probabilities)
        cells = self._select_scored(list(enumerate(self._actual_indices)))
        probabilities = [float(columns[class_index][row_index]) for row_index, class_index in cells]
        losses = [-logarithm(min(max(probability, epsilon), 1 - epsilon)) for probability in probabilities]
        weights = self._select_scored(self._weights)
        return compute_ratio(math.fsum(map(mul, losses, weights)), math.fsum(weights))

    @cached_property
    def _class_brier_scores(self) -> list[float]:
        errors = sum_errors(self._subtract_actual(self._probabilities))
        return [compute_ratio(squared_sum, errors.weight) for squared_sum in errors.squared_by_column]

    def brier_score(self, positive: Label = None) -> float:
        """Compute the Brier score, the mean squared error of the probabilities.

        Parameters
        ----------
        positive : label, optional
            The class to score against the rest. As in scikit-learn, the default is the sum over the classes, which
            is halved if there are two.

        Returns
        -------
        float
        """
        if positive is None:
            return sum(self._class_brier_scores) / (2 if len(self.labels) == 2 else 1)
        self._check_label(positive)
        return self._class_brier_scores[self._label_indices[positive]]

    def compute_curve(self, positive: Label, corners_only: bool = False) -> curves.CurvePoints:
        """Compute the points of the ROC and precision-recall curves of one class.

        Parameters
        ----------
        positive : label
            The class to score against the rest.
        corners_only : bool, default=False
            Whether to omit the points inside the curve's straight segments of negative rows.

        Returns
        -------
        list of (float, float)
            The weights of the true and the false positives at each threshold, from the highest to the lowest.
        """
        self._check_label(positive)
        class_index = self._label_indices[positive]
        class_scores = convert_to_list("probabilities", self._probabilities[class_index])
        return curves.compute_curve_points(
            class_scores, self._rows_by_class[class_index], self._curve_weights, corners_only
        )

    @cached_property
    def _rows_by_class(self) -> defaultdict[int | None, list[int]]:
        return _group_rows(self._actual_indices)

    @cached_property
    def _curve_weights(self) -> list[float] | None:
        if not self._convention.curves_exclude_missing_targets or not self._rows_by_class[None]:
            return self._optional_weights
        pairs = zip(self._actual_indices, self._weights, strict=True)
        return [0.0 if actual_index is None else weight for actual_index, weight in pairs]

    def _get_class_areas(self, label: Label) -> dict[str, float]:
        if label not in self._areas_by_class:
            points = self.compute_curve(label, corners_only=True)
            self._areas_by_class[label] = {
                "roc": curves.compute_roc_area(points),
                "prc": curves.compute_prc_area(points),
            }
        return self._areas_by_class[label]

    def _get_curve_area(self, curve_type: str, positive: Label) -> float:
        if positive is not None:
            return self._get_class_areas(positive)[curve_type]
        areas = {label: self._get_class_areas(label)[curve_type] for label in self.labels}
        return self.confusion.compute_support_weighted_mean(areas)

    def roc_area(self, positive: Label = None) -> float:
        """Compute the area under the ROC curve (AUC).

        Parameters
        ----------
        positive : label, optional
            The class to score against the rest. The default is the weighted average of all classes.

        Returns
        -------
        float
        """
        return self._get_curve_area("roc", positive)

    def prc_area(self, positive: Label = None) -> float:
        """Compute the area under the precision-recall curve (average precision).

        Parameters
        ----------
        positive : label, optional
            The class to score against the rest. The default is the weighted average of all classes.

        Returns
        -------
        float
        """
        return self._get_curve_area("prc", positive)


def _check_labels(scores: Scores, are_declared: bool, convention: Convention) -> None:
    distinct_labels = set(scores.labels)
    if len(distinct_labels) < len(scores.labels):
        raise InputError(f"labels must not contain duplicates; got {format_list(scores.labels)}.")
    unknown_labels = [label for label in scores.observed_labels if label not in distinct_labels]
    # In scikit-learn, labels= may select a subset of the classes.
    if unknown_labels and not convention.macro_over_all_classes:
        raise InputError(f"labels must include every class; missing: {format_list(map(repr, unknown_labels))}.")
    if not are_declared and len(set(map(str, scores.labels))) < len(scores.labels):
        raise InputError(
            f"The labels mix numbers and text: {format_list(map(repr, scores.labels))}. Convert them to one type."
        )


def score(
    actual: Iterable[Label],
    predicted: Iterable[Label],
    labels: Iterable[Label] | None = None,
    weights: Iterable[float] | None = None,
    probabilities: Iterable[Sequence[float]] | None = None,
    convention: str | Convention = "weka",
    *,
    baseline: Iterable[Sequence[float]] | None = None,
) -> Scores:
    """Score class predictions, without Java.

    Parameters
    ----------
    actual : array-like
        Actual labels, of any hashable type. A row whose label is None or NaN is excluded.
    predicted : array-like
        Predicted labels. None or NaN is an unclassified row.
    labels : array-like, optional
        All labels, in the order of the columns of `probabilities`. The default is the labels that occur.
    weights : array-like of float, optional
        Row weights. The default is 1.
    probabilities : array-like of shape (n_rows, n_labels), optional
        Predicted probabilities.
    convention : {"weka", "sklearn"} or Convention, default="weka"
        The rules for cases that the definitions leave open, such as 0/0.
    baseline : array-like of shape (n_rows, n_labels), optional
        The baseline's probabilities for each row, which `rae` and `rrse` require. Weka's are `compute_class_priors`
        of the training rows.

    Returns
    -------
    Scores

    Examples
    --------
    >>> score(["spam", "spam", "ham"], ["spam", "ham", "ham"]).recall(positive="spam")
    0.5
    """
    if not isinstance(convention, Convention):
        check_choice("convention", convention, list(CONVENTIONS))
        convention = CONVENTIONS[convention]
    check_index_order(actual=actual, predicted=predicted, weights=weights, probabilities=probabilities)
    actual_labels = convert_to_list("actual", actual)
    row_count = len(actual_labels)
    predicted_labels = convert_to_list("predicted", predicted, row_count)
    label_list = None if labels is None else convert_to_list("labels", labels)
    weight_list = convert_weights(weights, row_count)
    probability_columns = convert_to_columns("probabilities", probabilities, row_count, label_list)
    baseline_columns = convert_to_columns("baseline", baseline, row_count, label_list)
    try:
        scores = Scores(
            actual_labels, predicted_labels, label_list, weight_list, probability_columns, baseline_columns, convention
        )
    except TypeError as error:
        raise InputError(f"Each label must be a hashable value ({error}).") from None
    _check_labels(scores, labels is not None, convention)
    return scores
