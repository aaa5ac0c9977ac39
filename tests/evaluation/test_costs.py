"""Cost-sensitive evaluation and learning, against the Explorer's output."""

import json
import shlex

import numpy as np
import pandas as pd
import pytest
from support import FIXTURE_DIRECTORY, get_example_path, load_example_dataset, split_lines_without_timings

import wekabridge as wb
from wekabridge.errors import InputError

CASES = {case["name"]: case for case in json.loads((FIXTURE_DIRECTORY / "costs" / "cases.json").read_text())}
CREDIT_COSTS = {("bad", "good"): 5}


def read_capture(name):
    return (FIXTURE_DIRECTORY / "costs" / f"{name}.txt").read_text()


def evaluate_case(name, learner=None):
    case = CASES[name]
    data = load_example_dataset(case["data"])
    split = wb.Stratified(case["folds"], case["seed"]) if "folds" in case else wb.Holdout(case["percent"], case["seed"])
    reversed_costs = pd.DataFrame(case["costs"], data.labels, data.labels).iloc[::-1, ::-1]
    return wb.evaluate(learner or case["scheme"], data, split, costs=reversed_costs)


@pytest.mark.parametrize("name", CASES)
def test_report_equals_the_explorers(name):
    report = evaluate_case(name).weka_report()
    assert split_lines_without_timings(report) == split_lines_without_timings(read_capture(name))


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("reweighted-j48-diabetes-cv5-seed2", ("J48", {("tested_positive", "tested_negative"): 4})),
        ("mincost-nb-iris-split50-seed3", ("NaiveBayes", {("Iris-virginica", "Iris-versicolor"): 20}, True)),
    ],
)
def test_cost_sensitive_builds_wekas_learner(name, arguments):
    report = evaluate_case(name, wb.CostSensitive(*arguments)).weka_report()
    assert split_lines_without_timings(report) == split_lines_without_timings(read_capture(name))


@pytest.mark.parametrize("name", CASES)
def test_reproduce_compares_costs_and_generates_code(name, run_cli, capsys, monkeypatch):
    monkeypatch.setattr("wekabridge.java.operating_system.join_command", shlex.join)
    text, path = read_capture(name), get_example_path(CASES[name]["data"])
    outcome = wb.reproduce(text, path)
    assert (outcome.matches, outcome.differences) == (True, [])
    exec(outcome.script)
    assert split_lines_without_timings(capsys.readouterr().out) == split_lines_without_timings(text + "\n")
    _, output, _ = run_cli(*shlex.split(outcome.command)[1:])
    assert split_lines_without_timings(output) == split_lines_without_timings(text)
    assert not wb.reproduce(text.replace("Total Cost          ", "Total Cost         9"), path, max_seed=3).matches


def test_costs_add_two_metrics_and_leave_the_error_rate():
    result = wb.evaluate("J48", load_example_dataset("credit-g"), costs=CREDIT_COSTS)
    pooled = result.summary().loc["pooled"]
    assert pooled[["total_cost", "average_cost", "error"]].tolist() == pytest.approx([1027, 1.027, 0.295])
    assert result.folds()["total_cost"].sum() == 1027


@pytest.mark.parametrize(
    ("file_name", "content"),
    [
        ("costs.csv", ",good,bad\ngood,0,1\nbad,5,0\n"),
        ("costs.csv", "actual;BAD;Good\r\n\r\nbad;0;5,0\r\ngood;1;\r\n"),
        ("costs.cost", "% Rows\tColumns\n2\t2\n% Matrix elements\n0.0\t1.0\t\n5.0\t0.0\t\n"),
    ],
)
def test_cost_files(file_name, content, tmp_path, run_cli):
    (tmp_path / file_name).write_text(content, newline="")
    arguments = ["-c", "J48", "--costs", tmp_path / file_name, "--format", "json"]
    _, output, _ = run_cli("evaluate", get_example_path("credit-g"), *arguments)
    assert sum(fold["total_cost"] for fold in json.loads(output)["results"][0]["folds"]) == 1027


def test_saved_cost_sensitive_model_is_scored_with_costs(tmp_path, run_cli):
    path, model_path = get_example_path("credit-g"), tmp_path / "costs.model"
    cost_arguments = ["--cost", "bad", "good", "5"]
    run_cli("train", path, "-c", "NaiveBayes", *cost_arguments, "--cost-sensitive", "minimize", "-o", model_path)
    data = load_example_dataset("credit-g")
    predicts_bad = wb.train("NaiveBayes", data).predict_proba(data)[:, 1] > 1 / 6
    is_bad = data.to_frame()["class"] == "bad"
    expected = 5 * (is_bad & ~predicts_bad).sum() + (~is_bad & predicts_bad).sum()
    assert wb.load_model(model_path).evaluate(data, costs=CREDIT_COSTS).folds()["total_cost"].tolist() == [expected]
    _, output, _ = run_cli("evaluate", path, "--model", model_path, *cost_arguments, "--format", "json")
    assert json.loads(output)["results"][0]["folds"][0]["total_cost"] == expected


def test_learner_follows_each_datasets_label_order():
    frame = load_example_dataset("credit-g").to_frame()
    reordered_frame = frame.assign(**{"class": frame["class"].cat.reorder_categories(["bad", "good"])})
    learner = wb.CostSensitive("NaiveBayes", CREDIT_COSTS, minimize_expected_cost=True)
    study = wb.experiment([learner], {"a": frame, "b": reordered_frame}, wb.Contiguous(3), costs=CREDIT_COSTS)
    assert study.summary("total_cost")["total_cost"].nunique() == 1


@pytest.mark.parametrize(
    ("costs", "expected_message"),
    [
        (np.array([[0, 1], [5, 0]]), "must name the classes"),
        ([[0, 1], [5, 0]], "must name the classes"),
        (pd.DataFrame([[0, 1], [5, 0]]), "'0', which is not a class"),
        ({("bda", "good"): 5}, "not a class"),
        ({"bad": 5}, "pair of labels"),
        ({("bad", "good"): float("nan")}, "finite number"),
    ],
)
def test_invalid_costs_raise(costs, expected_message):
    with pytest.raises(InputError, match=expected_message):
        wb.evaluate("ZeroR", load_example_dataset("credit-g"), costs=costs)


def test_cost_metric_requires_costs():
    with pytest.raises(InputError, match="require costs="):
        wb.evaluate("ZeroR", load_example_dataset("iris")).summary(metrics="total_cost")
