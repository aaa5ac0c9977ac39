"""The metrics that papers report, their intervals and the decision thresholds."""

import io
import math
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sklearn_metrics
from support import (
    create_weighted_dataset,
    expect_close,
    get_example_path,
    load_example_dataset,
    run_weka_cross_validation,
)

import wekabridge as wb
from wekabridge.errors import InputError
from wekabridge.java.classes import get_class

POSITIVE = "tested_positive"


@cache
def evaluate_diabetes(split=None):
    return wb.evaluate("NaiveBayes", load_example_dataset("diabetes"), split)


def get_outcomes(result):
    rows = result.predictions()
    return rows["actual"] == POSITIVE, rows["predicted"] == POSITIVE, rows[f"p({POSITIVE})"]


def test_binary_metrics_equal_scikit_learns():
    actual, predicted, probabilities = get_outcomes(evaluate_diabetes())
    expected = {
        "sensitivity": sklearn_metrics.recall_score(actual, predicted),
        "specificity": sklearn_metrics.recall_score(~actual, ~predicted),
        "npv": sklearn_metrics.precision_score(~actual, ~predicted),
        "fn_rate": 1 - sklearn_metrics.recall_score(actual, predicted),
        "balanced_accuracy": sklearn_metrics.balanced_accuracy_score(actual, predicted),
        "brier_score": sklearn_metrics.brier_score_loss(actual, probabilities),
        "f1": sklearn_metrics.f1_score(actual, predicted),
        "roc_auc": sklearn_metrics.roc_auc_score(actual, probabilities),
        "average_precision": sklearn_metrics.average_precision_score(actual, probabilities),
    }
    summary = evaluate_diabetes().summary(metrics=list(expected), positive=POSITIVE)
    assert summary.loc["pooled"].to_dict() == expect_close(expected)


def test_r2_equals_scikit_learns():
    result = wb.evaluate("M5P", load_example_dataset("cpu"))
    rows = result.predictions()
    expected = sklearn_metrics.r2_score(rows["actual"], rows["predicted"])
    assert result.summary(metrics="r2").loc["pooled", "r2"] == expect_close(expected)


def test_rates_equal_wekas_methods_with_weights_and_an_absent_class():
    evaluation = run_weka_cross_validation("weka.classifiers.bayes.NaiveBayes", create_weighted_dataset())
    result = wb.evaluate("NaiveBayes", create_weighted_dataset())
    table = result.per_class(metrics=["specificity", "fn_rate"])
    assert table["specificity"].tolist() == expect_close([evaluation.trueNegativeRate(index) for index in range(4)])
    assert table["fn_rate"].tolist() == expect_close([evaluation.falseNegativeRate(index) for index in range(4)])
    expected = [evaluation.weightedTrueNegativeRate(), evaluation.weightedFalseNegativeRate()]
    assert result.summary(metrics=["specificity", "fn_rate"]).loc["pooled"].tolist() == expect_close(expected)


def test_averaged_sensitivity_warns():
    with pytest.warns(wb.WekaBridgeWarning, match="select a class with positive="):
        evaluate_diabetes().summary(metrics="sensitivity")


@pytest.mark.parametrize("split", [wb.Stratified(5), wb.Stratified(4, repeats=3)])
def test_fold_interval_has_the_correction(split):
    folds = evaluate_diabetes(split).folds()
    ratio = folds["test_rows"].sum() / folds["train_rows"].sum()
    standard_error = math.sqrt((1 / len(folds) + ratio) * folds["accuracy"].var())
    expected = stats.t.interval(0.9, len(folds) - 1, folds["accuracy"].mean(), standard_error)
    summary = evaluate_diabetes(split).summary(confidence_level=0.9)
    assert summary.loc[["ci_lower", "ci_upper"], "accuracy"].tolist() == expect_close(list(expected), 1e-9)


def test_proportions_on_one_test_set_have_wilsons_interval():
    result = evaluate_diabetes(wb.Holdout())
    actual, predicted, _ = get_outcomes(result)
    summary = result.summary(metrics=["accuracy", "sensitivity", "npv"], positive=POSITIVE, confidence_level=0.95)
    trials = {"accuracy": actual == predicted, "sensitivity": predicted[actual], "npv": ~actual[~predicted]}
    for name, successes in trials.items():
        expected = stats.binomtest(int(successes.sum()), len(successes)).proportion_ci(method="wilson")
        assert summary.loc[["ci_lower", "ci_upper"], name].tolist() == expect_close(list(expected))


def test_bootstrap_is_seeded_and_agrees_with_a_bootstrap_of_the_rows():
    result = evaluate_diabetes(wb.Holdout())
    actual, _, probabilities = get_outcomes(result)
    options = {"metrics": "roc_auc", "positive": POSITIVE, "confidence_level": 0.9}
    bounds = result.summary(**options).loc[["ci_lower", "ci_upper"], "roc_auc"].tolist()
    samples = (actual.to_numpy(), probabilities.to_numpy())
    bootstrap_options = {"paired": True, "n_resamples": 400, "method": "percentile", "random_state": 1}
    expected = stats.bootstrap(samples, sklearn_metrics.roc_auc_score, confidence_level=0.9, **bootstrap_options)
    assert bounds == pytest.approx(list(expected.confidence_interval), abs=0.01)
    assert result.summary(**options).loc[["ci_lower", "ci_upper"], "roc_auc"].tolist() == bounds


@pytest.mark.parametrize("level", [95, 0, 1, "0.95"])
def test_invalid_confidence_level_raises(level):
    with pytest.raises(InputError, match="between 0 and 1"):
        evaluate_diabetes().summary(confidence_level=level)


@pytest.mark.parametrize(("command", "name"), [("bayes.NaiveBayes", "diabetes"), ("trees.J48", "glass")])
def test_threshold_curve_equals_wekas(command, name):
    data = load_example_dataset(name)
    evaluation = run_weka_cross_validation(f"weka.classifiers.{command}", data)
    expected = get_class("weka.classifiers.evaluation.ThresholdCurve")().getCurve(evaluation.predictions(), 1)
    curve = wb.evaluate(f"weka.classifiers.{command}", data).compute_threshold_curve(data.labels[1])
    assert list(curve) == ["threshold", "tp", "fp", "tn", "fn", "precision", "recall", "fp_rate"]
    weka_names = ["Threshold", "True Positives", "False Positives", "True Negatives", "False Negatives"]
    for column, weka_name in zip(curve, [*weka_names, "Precision", "Recall", "False Positive Rate"], strict=True):
        expected_values = expected.attributeToDoubleArray(expected.attribute(weka_name).index())
        np.testing.assert_array_equal(curve[column], np.array(expected_values))


def test_threshold_gives_a_full_result():
    actual, _, probabilities = get_outcomes(evaluate_diabetes())
    threshold = float(probabilities.sort_values().iloc[300])
    result = evaluate_diabetes().with_threshold(threshold, POSITIVE)
    expected = sklearn_metrics.confusion_matrix(actual, probabilities >= threshold)
    np.testing.assert_array_equal(result.confusion(), expected)
    summary = result.summary(metrics=["accuracy", "roc_auc", "mae", "mcc"], positive=POSITIVE).loc["pooled"]
    assert summary["accuracy"] == expect_close(np.trace(expected) / 768)
    assert summary["roc_auc"] == expect_close(sklearn_metrics.roc_auc_score(actual, probabilities))
    assert summary["mae"] == expect_close((actual - probabilities).abs().mean())
    assert f"{expected[1, 0]:3} {expected[1, 1]:3} |   b" in result.weka_report()
    assert "unexplained" not in result.compare()["cause"].tolist()
    assert "--threshold" in result.to_html()


def test_threshold_requires_two_classes_and_a_probability():
    with pytest.raises(InputError, match="requires two classes"):
        wb.evaluate("ZeroR", load_example_dataset("iris")).with_threshold(0.5, "Iris-setosa")
    with pytest.raises(InputError, match="from 0 to 1"):
        evaluate_diabetes().with_threshold(20, POSITIVE)


def test_command_line(run_cli, tmp_path):
    arguments = ["evaluate", get_example_path("diabetes"), "-c", "NaiveBayes", "--positive", POSITIVE]
    arguments += ["--metrics", "sensitivity,npv", "--metrics", "roc_auc", "--threshold", "0.2"]
    status, output, _ = run_cli(*arguments, "--format", "csv", "--threshold-curve", tmp_path / "curve.csv")
    expected = evaluate_diabetes().with_threshold(0.2, POSITIVE).folds(positive=POSITIVE, metrics=["npv", "roc_auc"])
    assert status == 0
    assert pd.read_csv(io.StringIO(output))["npv"].tolist() == expect_close(expected["npv"].tolist())
    assert pd.read_csv(tmp_path / "curve.csv")["tp"].iloc[0] == 268
    plot_arguments = ["--plot", tmp_path / "cost.png", "--plot-kind", "cost"]
    assert "CI lower" in run_cli(*arguments, "--confidence-level", "0.95", *plot_arguments)[1]
    assert (tmp_path / "cost.png").exists()


@pytest.mark.parametrize(
    ("split", "expected"), [(4, wb.Stratified(4)), ("loo", wb.LeaveOneOut()), ("holdout", wb.Holdout())]
)
def test_split_is_a_number_or_a_name(split, expected):
    data = load_example_dataset("weather.nominal")
    pd.testing.assert_frame_equal(*(wb.evaluate("J48", data, item).predictions() for item in (split, expected)))


@pytest.mark.parametrize(("name", "expected"), [("LogisticRegression", "Logistic"), ("MLP", "MultilayerPerceptron")])
def test_common_name_suggests_wekas(name, expected):
    with pytest.raises(InputError, match=f"Did you mean '?{expected}\\b"):
        wb.evaluate(name, load_example_dataset("iris"))
