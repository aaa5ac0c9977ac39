"""Summary tables, ranks and learning curves."""

import io
import json
from functools import cache, partial

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from support import SPECIAL_LABELS, create_special_label_study, expect_close, get_example_path, load_example_dataset

import wekabridge as wb
from wekabridge.errors import InputError
from wekabridge.splits.base import Fold, Target
from wekabridge.splits.subsampling import Subsample

DATASET_NAMES = ["iris", "vote", "glass", "labor"]
LEARNERS = ["J48", "NaiveBayes", "OneR", "ZeroR"]


@cache
def run_study():
    return wb.experiment(LEARNERS, {name: load_example_dataset(name) for name in DATASET_NAMES}, 5)


def test_summary_has_each_results_means_and_intervals():
    table = run_study().summary(metrics=["accuracy", "roc_auc"], confidence_level=0.95)
    expected = wb.evaluate("OneR", load_example_dataset("vote"), 5).summary(metrics="roc_auc", confidence_level=0.95)
    assert len(table) == 16
    actual = table.loc[("vote", "OneR"), ["roc_auc", "roc_auc_ci_lower", "roc_auc_ci_upper"]]
    assert actual.tolist() == expect_close(expected.loc[["mean", "ci_lower", "ci_upper"], "roc_auc"].tolist())


def test_cell_is_a_result():
    expected = wb.evaluate("J48", load_example_dataset("iris"), 5)
    pd.testing.assert_frame_equal(run_study()["iris", "J48"].predictions(), expected.predictions())
    with pytest.raises(KeyError, match="The datasets are"):
        run_study()["J48", "iris"]


@pytest.mark.parametrize(
    ("suffix", "read_table"), [(".csv", pd.read_csv), (".xlsx", partial(pd.read_excel, engine="openpyxl"))]
)
def test_spreadsheets_have_full_precision(suffix, read_table, tmp_path):
    run_study().save_summary(tmp_path / f"table{suffix}", ["kappa"])
    expected = run_study().summary(["kappa"])["kappa"].tolist()
    assert read_table(tmp_path / f"table{suffix}")["kappa"].tolist() == expect_close(expected)


def test_exports_keep_text_as_text(tmp_path):
    for suffix in (".xlsx", ".tex", ".md", ".csv"):
        create_special_label_study().save_summary(tmp_path / f"table{suffix}", "accuracy")
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "table.xlsx")["summary"] for cell in row]
    assert {cell.data_type for cell in cells if cell.value == SPECIAL_LABELS[1]} == {"s"}
    assert "\\bad{" not in (tmp_path / "table.tex").read_text("utf-8")
    assert "<script>" not in (tmp_path / "table.md").read_text("utf-8")
    assert "\n=1+1" not in (tmp_path / "table.csv").read_text("utf-8")


@pytest.mark.parametrize(("metric", "sign"), [("accuracy", -1), ("rmse", 1)])
def test_ranks_and_friedman_test_equal_scipys(metric, sign):
    means = run_study().summary(metric)[metric].unstack()
    ranking = run_study().rank_learners(metric)
    expected = stats.friedmanchisquare(*means.to_numpy().T)
    assert [ranking.statistic, ranking.p_value] == expect_close([expected.statistic, expected.pvalue])
    assert ranking.mean_ranks.to_dict() == (sign * means).rank(axis=1).mean().to_dict()
    # Demsar (2006), table 5a: q is 2.569 for four classifiers.
    assert ranking.critical_difference == pytest.approx(2.569 * (4 * 5 / (6 * 4)) ** 0.5, abs=1e-3)


def test_ranking_requires_two_datasets():
    with pytest.raises(InputError, match="two or more datasets"):
        wb.experiment(["J48", "OneR"], load_example_dataset("iris"), 2).rank_learners()


def test_experiment_command(run_cli, tmp_path):
    arguments = ["experiment", *map(get_example_path, DATASET_NAMES), "--folds", "5", "--repeats", "1"]
    arguments += [f"--classifier={learner}" for learner in LEARNERS]
    _, output, _ = run_cli(*arguments, "--metrics", "kappa,mcc", "--format", "csv", "--table", tmp_path / "table.tex")
    expected = run_study().summary("kappa")["kappa"].tolist()
    assert pd.read_csv(io.StringIO(output))["kappa"].tolist() == expect_close(expected)
    assert f"{expected[0]:.3f}" in (tmp_path / "table.tex").read_text()
    _, output, _ = run_cli(*arguments, "--rank", "--format", "json", "--plot", tmp_path / "ranks.png")
    assert json.loads(output)["p_value"] == run_study().rank_learners().p_value
    assert (tmp_path / "ranks.png").exists()


@given(st.lists(st.integers(0, 2), min_size=3, max_size=60), st.floats(0.01, 1), st.floats(0, 1), st.integers(0, 9))
def test_subsamples_are_nested_and_stratified(classes, fraction, ratio, seed):
    target = Target(np.array(classes, dtype=float), 3)
    fold = Fold(1, 1, np.arange(len(classes), dtype=np.int32), np.array([], dtype=np.int32))
    [large_fold] = Subsample(fraction, seed).reduce_folds([fold], target)
    [small_fold] = Subsample(fraction * ratio, seed).reduce_folds([fold], target)
    assert set(small_fold.train_indices) <= set(large_fold.train_indices)
    counts = np.bincount(np.array(classes)[large_fold.train_indices], minlength=3)
    assert np.abs(counts - fraction * np.bincount(classes, minlength=3)).max() <= 2.5


def test_learning_curve_ends_at_the_evaluation(run_cli, tmp_path):
    data = load_example_dataset("vote")
    frame = wb.compute_learning_curve("J48", data, train_fractions=(1.0, 0.1), split=5).to_frame()
    assert frame["train_rows"].tolist() == [35, 348]
    assert frame["accuracy"].iloc[1] == wb.evaluate("J48", data, 5).summary().loc["mean", "accuracy"]
    arguments = ["-c", "J48", "--folds", "5", "--train-fractions", "0.1,1", "--plot", tmp_path / "curve.png"]
    _, output, _ = run_cli("learning-curve", get_example_path("vote"), *arguments, "--format", "csv")
    assert pd.read_csv(io.StringIO(output))["accuracy"].tolist() == expect_close(frame["accuracy"].tolist())
    assert (tmp_path / "curve.png").exists()


@pytest.mark.parametrize("fractions", [(), (0, 1), (10, 50), 0.5])
def test_invalid_fractions_raise(fractions):
    with pytest.raises(InputError, match="train_fractions"):
        wb.compute_learning_curve("J48", load_example_dataset("iris"), fractions)
