"""Studies against the Experimenter's results and its Analyse tables."""

import json
import math
from functools import cache

import numpy as np
import pandas as pd
import pytest
from support import FIXTURE_DIRECTORY, create_weka_classifier, expect_close, load_example_dataset

import wekabridge as wb
from wekabridge.java.classes import get_class
from wekabridge.metrics.registry import EXPERIMENTER_COLUMNS

RESULT_DIRECTORY = FIXTURE_DIRECTORY / "experimenter"
ANALYSE_TABLES = json.loads((RESULT_DIRECTORY / "tables.json").read_text())
SPLITTERS = {"cv10x10": None, "split70x10": wb.Holdout(70, repeats=10, stratify=True)}


@cache
def run_experiment(run_name):
    datasets = [load_example_dataset(name) for name in ("iris", "diabetes", "glass")]
    return wb.experiment(["J48", "NaiveBayes", "ZeroR"], datasets, SPLITTERS[run_name])


def load_experiment(run_name):
    return wb.load_experiment(RESULT_DIRECTORY / f"{run_name}.csv")


@pytest.mark.parametrize(
    ("run_name", "file_name", "metric_count"),
    [("cv10x10", "cv10x10", 5), ("cv10x10", "cv10x10-run1", 31), ("split70x10", "split70x10", 31)],
)
def test_classification_columns_of_every_fold(run_name, file_name, metric_count):
    expected = pd.read_csv(RESULT_DIRECTORY / f"{file_name}.csv", na_values="?")
    metrics = [name for name in EXPERIMENTER_COLUMNS if name in expected]
    assert len(metrics) == metric_count
    expected["learner"] = expected["Key_Scheme"].str.rpartition(".")[2]
    expected["Key_Fold"] = expected.get("Key_Fold", 1)
    expected = expected.set_index(["Key_Dataset", "learner", "Key_Run", "Key_Fold"])
    results = run_experiment(run_name).results(metrics=metrics).set_index(["dataset", "learner", "repeat", "fold"])
    np.testing.assert_allclose(
        results.loc[expected.index.tolist(), ["train_rows", "test_rows", *metrics]],
        expected[["Number_of_training_instances", "Number_of_testing_instances", *metrics]],
        rtol=1e-12,
        atol=1e-15,
    )


def test_regression_columns():
    data = load_example_dataset("cpu")
    instances = data.to_weka().jobject
    evaluator = get_class("weka.experiment.RegressionSplitEvaluator")()
    evaluator.setClassifier(create_weka_classifier("weka.classifiers.trees.M5P"))
    instances_class = get_class("weka.core.Instances")
    values = evaluator.getResult(instances_class(instances, 0, 138), instances_class(instances, 138, 71))
    expected = dict(zip(map(str, evaluator.getResultNames()), values, strict=True))
    metrics = [name for name in EXPERIMENTER_COLUMNS if name.endswith(("_error", "_coefficient"))]
    study = wb.experiment("M5P", data, wb.Holdout(66, preserve_order=True))
    actual = study.results(metrics=metrics).loc[0, metrics].tolist()
    assert len(metrics) == 5
    assert actual == expect_close([float(expected[name]) for name in metrics])


@pytest.mark.parametrize("get_study", [run_experiment, load_experiment])
@pytest.mark.parametrize("expected", ANALYSE_TABLES, ids=lambda table: table["metric"])
def test_analyse_tables(get_study, expected):
    study = get_study(expected["run"])
    table = study.table(expected["metric"]).set_index(["dataset", "learner"])
    rows = (table.loc[dataset, learner] for dataset in study.datasets for learner in study.learners)
    for row, expected_cell in zip(rows, expected["cells"], strict=True):
        mean, deviation, mark = expected_cell or (math.nan, math.nan, "")
        assert [row["mean"], row["std"]] == pytest.approx([mean, deviation], abs=0.005001, nan_ok=True)
        assert row["mark"] == mark
    assert study.tally(expected["metric"]).to_numpy().tolist() == expected["tallies"]


def test_saved_study_opens_in_wekas_tester_and_in_load_experiment(tmp_path):
    study = run_experiment("cv10x10")
    study.save(tmp_path / "results.arff")
    data = wb.load(tmp_path / "results.arff")
    tester = get_class("weka.experiment.PairedCorrectedTTester")()
    tester.setOptions(["-G", "4,5,6", "-D", "1", "-R", "2", "-F", "3"])
    tester.setInstances(data.to_weka().jobject)
    assert "67.58 |   49.45 *   35.51 *" in tester.multiResultsetFull(0, data.names.index("Percent_correct"))
    columns = ["mean", "std", "p_value", "mark"]
    pd.testing.assert_frame_equal(
        wb.load_experiment(tmp_path / "results.arff").table()[columns], study.table()[columns]
    )


@pytest.mark.parametrize(
    ("error_metric", "complementary_metric"),
    [
        ("error", "accuracy"),
        ("False_negative_rate", "True_positive_rate"),
        ("False_positive_rate", "True_negative_rate"),
    ],
)
def test_lower_error_is_a_win(error_metric, complementary_metric):
    study = load_experiment("split70x10")
    tally = study.tally(error_metric, alpha=0.5)
    assert tally["wins"].tolist() != tally["losses"].tolist()
    pd.testing.assert_frame_equal(tally, study.tally(complementary_metric, alpha=0.5))
