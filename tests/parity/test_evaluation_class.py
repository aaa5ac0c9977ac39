"""Results against Weka's own Evaluation class, and against published values."""

import json
from functools import partial

import numpy as np
import pytest
from support import (
    FIXTURE_DIRECTORY,
    create_weighted_dataset,
    create_weka_classifier,
    expect_close,
    load_example_dataset,
    run_weka_cross_validation,
)

import wekabridge as wb
from wekabridge.errors import LearnerError
from wekabridge.evaluation.explorer_report import format_metrics_section
from wekabridge.evaluation.result import get_scores
from wekabridge.java.classes import get_class
from wekabridge.weka.class_lookup import CLASSIFIERS, list_installed_classes

TUTORIAL_CASES = json.loads((FIXTURE_DIRECTORY / "tutorial.json").read_text())
DATASET_LOADERS = {name: partial(load_example_dataset, name) for name in ("weather.nominal", "iris", "labor", "cpu")}
DATASET_LOADERS["weighted"] = create_weighted_dataset


def get_pooled_metrics(result, metrics):
    return result.summary(metrics=metrics).loc["pooled"].tolist()


@pytest.mark.parametrize("case", TUTORIAL_CASES, ids=lambda case: case["data"])
def test_tutorial_loop(case):
    result = wb.evaluate(case["classifier"], load_example_dataset(case["data"]), wb.Tutorial(10))
    first_test_rows = result.predictions().groupby("fold")["row"].first()
    assert first_test_rows.tolist() == [fold["first_test_row"] for fold in case["folds"]]
    folds = result.folds(positive=case["positive"])
    for column in ("test_rows", "precision", "recall", "f_measure", "error"):
        expected = [np.nan if fold[column] is None else fold[column] for fold in case["folds"]]
        assert folds[column].tolist() == expect_close(expected)


@pytest.mark.parametrize("dataset_name", DATASET_LOADERS)
def test_every_classifier_gives_the_same_report_or_also_fails(dataset_name):
    data = DATASET_LOADERS[dataset_name]()
    success_count = 0
    for class_name in list_installed_classes(CLASSIFIERS):
        try:
            evaluation = run_weka_cross_validation(class_name, data, folds=3)
        except get_class("java.lang.Exception"):
            with pytest.raises(LearnerError):
                wb.evaluate(class_name, data, wb.Stratified(3))
            continue
        sections = [evaluation.toSummaryString(False)]
        if data.labels:
            sections += [evaluation.toClassDetailsString(), evaluation.toMatrixString()]
        actual = format_metrics_section(get_scores(wb.evaluate(class_name, data, wb.Stratified(3))), repeat=1)
        assert actual == "\n".join(sections) + "\n", class_name
        success_count += 1
    assert success_count >= 20


@pytest.mark.parametrize("seed", [1, 42])
@pytest.mark.parametrize("load_data", [partial(load_example_dataset, "glass"), create_weighted_dataset])
def test_training_order_of_an_order_dependent_learner(load_data, seed):
    command = "weka.classifiers.trees.RandomForest -I 5"
    predictions = run_weka_cross_validation(command, load_data(), seed=seed).predictions()
    actual = wb.evaluate(command, load_data(), wb.Stratified(10, seed=seed)).predictions().filter(like="p(")
    assert actual.to_numpy().tolist() == [list(prediction.distribution()) for prediction in predictions]


def test_regression_metrics_are_bit_identical():
    data = load_example_dataset("cpu")
    evaluation = run_weka_cross_validation("weka.classifiers.trees.M5P", data)
    assert get_pooled_metrics(wb.evaluate("M5P", data), ["correlation", "rmse", "rae"]) == [
        evaluation.correlationCoefficient(),
        evaluation.rootMeanSquaredError(),
        evaluation.relativeAbsoluteError() / 100,
    ]


def test_leave_one_out():
    data = load_example_dataset("iris")
    evaluation = run_weka_cross_validation("weka.classifiers.bayes.NaiveBayes", data, folds=150)
    actual = get_pooled_metrics(wb.evaluate("NaiveBayes", data, wb.LeaveOneOut()), ["error", "rae"])
    assert actual == expect_close([evaluation.errorRate(), evaluation.relativeAbsoluteError() / 100], 1e-9)


def test_supplied_test_set():
    frame = load_example_dataset("credit-g").to_frame()
    training_instances, test_instances = (wb.load(rows).to_weka().jobject for rows in (frame[:600], frame[600:]))
    classifier = create_weka_classifier("weka.classifiers.trees.J48")
    classifier.buildClassifier(training_instances)
    evaluation = get_class("weka.classifiers.Evaluation")(training_instances)
    evaluation.evaluateModel(classifier, test_instances)
    reordered_frame = frame[600:].iloc[:, ::-1].astype({"purpose": str, "class": str})
    result = wb.evaluate("J48", frame[:600], test=reordered_frame)
    assert evaluation.toSummaryString(False) in result.weka_report()
    assert result.predictions()["row"].tolist() == list(range(400))


def test_filters_equal_filtered_classifier():
    data, filter_name = load_example_dataset("diabetes"), "weka.filters.supervised.attribute.Discretize"
    command = f"weka.classifiers.meta.FilteredClassifier -F {filter_name} -W weka.classifiers.bayes.NaiveBayes"
    result = wb.evaluate("NaiveBayes", data, filters=[filter_name])
    assert get_pooled_metrics(result, "error") == [run_weka_cross_validation(command, data).errorRate()]
    assert result.notes == []


def test_wrapper_classifier_keeps_its_options():
    from weka.classifiers import Classifier

    data = load_example_dataset("iris")
    result = wb.evaluate(Classifier("weka.classifiers.trees.J48", options=["-M", "20"]), data)
    expected_error = run_weka_cross_validation("weka.classifiers.trees.J48 -M 20", data).errorRate()
    assert get_pooled_metrics(result, "error") == [expected_error]


def test_published_accuracy_of_repeated_splits():
    data = load_example_dataset("diabetes")
    holdout_summary = 100 * wb.evaluate("J48", data, wb.Holdout(70, repeats=10)).summary()["accuracy"]
    assert holdout_summary[["mean", "std"]].round(2).tolist() == [72.52, 3.41]
    percentages = 100 * wb.evaluate("J48", data, wb.Stratified(10, repeats=10)).repeats()["accuracy"]
    assert (round(percentages.mean(), 1), round(percentages.std(), 1)) == (74.5, 0.9)
