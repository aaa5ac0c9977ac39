"""Significance tests on the difference between two learners."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wekabridge.errors import InputError
from wekabridge.evaluation.options import ScoringOptions
from wekabridge.evaluation.scoring import ScoredFolds
from wekabridge.java import runtime
from wekabridge.metrics.aggregation import compute_statistics
from wekabridge.metrics.conventions import compute_ratio
from wekabridge.schema import FloatArray, decode_cells
from wekabridge.weka import statistics

_SIGN_TEST_METRICS = {"nominal": ("accuracy", "error"), "numeric": ("mae", "rmse")}


@dataclass(frozen=True)
class Significance:
    """The outcome of `wb.significance`.

    Attributes
    ----------
    test : {"corrected resampled t-test", "sign test"}
        The test that was applied.
    p_value : float
        Two-sided p-value.
    metric : str
        The compared metric.
    difference : float
        The first result's value minus the second's.
    detail : str
        The number of folds or rows that were compared.
    """

    test: str
    p_value: float
    metric: str
    difference: float
    detail: str

    def __str__(self) -> str:
        return f"{self.metric} differs by {self.difference:+.4f}, p = {self.p_value:.4g} ({self.test}; {self.detail})"


@dataclass(frozen=True)
class PairedTTest:
    """A corrected resampled t-test, on the folds in which both learners' values are defined."""

    first_values: list[float]
    mean_difference: float
    p_value: float


def _compute_two_sided_p_value(t_statistic: float, degrees_of_freedom: int) -> float:
    if runtime.is_jvm_available():  # importing scipy would add 0.2 seconds to a command that takes one
        return statistics.compute_t_test_p_value(t_statistic, degrees_of_freedom)
    from scipy.special import stdtr

    return 2 * float(stdtr(degrees_of_freedom, -abs(t_statistic)))


def run_corrected_t_test(
    first_values: Sequence[float], second_values: Sequence[float], test_train_ratio: float
) -> PairedTTest:
    """Apply Nadeau and Bengio's test, which increases the variance because the training sets overlap."""
    pairs = [pair for pair in zip(first_values, second_values, strict=True) if not math.isnan(pair[0] - pair[1])]
    differences = compute_statistics([first - second for first, second in pairs], ddof=1)
    if len(pairs) < 2:
        p_value = math.nan
    elif differences.variance == 0:
        p_value = 1.0 if differences.mean == 0 else 0.0
    else:
        standard_error = math.sqrt((1 / len(pairs) + test_train_ratio) * differences.variance)
        p_value = _compute_two_sided_p_value(compute_ratio(differences.mean, standard_error), len(pairs) - 1)
    return PairedTTest([first for first, _ in pairs], differences.mean, p_value)


def compute_test_weights(scores: ScoredFolds) -> list[float]:
    """Return each fold's test size as Weka counts it: the weight of the rows that have a target."""
    return [float(fold.weights[~np.isnan(fold.actual)].sum()) for fold in scores.predictions]


def compute_test_train_ratio(scores: ScoredFolds) -> float:
    """Return the ratio that corrects the variance over folds."""
    return sum(compute_test_weights(scores)) / sum(fold.train_row_count for fold in scores.folds)


def _are_datasets_equal(first: ScoredFolds, second: ScoredFolds) -> bool:
    first_set, second_set = first.task.test_set, second.task.test_set
    for first_data, second_data in [(first.task.data, second.task.data), (first_set.rows, second_set.rows)]:
        if first_data is not second_data and first_data.digest != second_data.digest:
            return False
    if not first.is_nominal:
        return np.array_equal(first_set.target_values, second_set.target_values, equal_nan=True)
    first_labels = decode_cells(first_set.target_values, first.labels)
    return np.array_equal(first_labels, decode_cells(second_set.target_values, second.labels))


def _list_fold_identities(scores: ScoredFolds) -> list[tuple[str, bytes]]:
    return [(fold.train_digest, fold.test_indices.tobytes()) for fold in scores.folds]


def _check_paired(first: ScoredFolds, second: ScoredFolds) -> None:
    if not _are_datasets_equal(first, second):
        raise InputError(
            "The results are from different data, so they cannot be paired. Evaluate both on the same data; to "
            "compare preprocessing, use filters=."
        )
    if _list_fold_identities(first) != _list_fold_identities(second):
        raise InputError(
            f"The results are from different folds ({first.task.splitter.describe()}; "
            f"{second.task.splitter.describe()}), so they cannot be paired. Evaluate both with the same split and seed."
        )


def _compute_row_losses(scores: ScoredFolds) -> FloatArray:
    """Return the zero-one loss or the absolute error of each row that has a target."""
    [predictions] = scores.predictions
    if scores.is_nominal:
        losses = (predictions.actual != predictions.predicted).astype(float)
    else:
        losses = np.nan_to_num(np.abs(predictions.actual - predictions.predicted), nan=np.inf)
    labelled_losses: FloatArray = losses[~np.isnan(predictions.actual)]
    return labelled_losses


def _run_sign_test(first: ScoredFolds, second: ScoredFolds, ties: str) -> tuple[float, str]:
    """Return the exact two-sided p-value, and a description of the counts."""
    from scipy.special import bdtr

    first_losses, second_losses = _compute_row_losses(first), _compute_row_losses(second)
    win_count = int((first_losses < second_losses).sum())
    loss_count = int((first_losses > second_losses).sum())
    tie_count = int((first_losses == second_losses).sum())
    ties_per_side = math.ceil(tie_count / 2) if ties == "split" else 0
    trial_count = win_count + loss_count + 2 * ties_per_side
    minority_count = min(win_count, loss_count) + ties_per_side
    p_value = min(1.0, 2 * float(bdtr(minority_count, trial_count, 0.5))) if trial_count else 1.0
    tie_treatment = "split evenly" if ties == "split" else "dropped"
    return p_value, f"{win_count} rows better, {loss_count} worse, {tie_count} ties {tie_treatment}"


def compare_learners(
    first: ScoredFolds, second: ScoredFolds, metric: str | None, options: ScoringOptions, ties: str = "drop"
) -> Significance:
    """Apply the sign test to a single test set, and the corrected t-test to several folds."""
    _check_paired(first, second)
    metric = metric or first.primary_metric
    [key] = first.resolve_keys(metric, options)
    first_values = first.get_fold_values(key)
    second_values = second.get_fold_values(key)
    if len(first_values) == 1:
        if metric not in _SIGN_TEST_METRICS[first.task.target_type]:
            raise InputError(
                f"A single test set has one value of {metric}, which cannot be tested. Use several folds, or "
                f"metric={first.primary_metric!r}."
            )
        p_value, detail = _run_sign_test(first, second, ties)
        return Significance("sign test", p_value, metric, first_values[0] - second_values[0], detail)
    if ties != "drop":
        raise InputError(f"ties={ties!r} applies to the sign test of a single test set, and these results have folds.")
    t_test = run_corrected_t_test(first_values, second_values, compute_test_train_ratio(first))
    detail = f"{len(t_test.first_values)} folds"
    if excluded_count := len(first_values) - len(t_test.first_values):
        detail += f", excluding {excluded_count} in which it is undefined"
    return Significance("corrected resampled t-test", t_test.p_value, metric, t_test.mean_difference, detail)
