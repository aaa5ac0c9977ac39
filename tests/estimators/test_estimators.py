import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.utils.estimator_checks import check_estimator
from support import expect_close, load_example_dataset, run_python, run_weka_cross_validation, split_features_and_target

import wekabridge as wb
from wekabridge.estimators import EXPECTED_FAILURES

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize(
    ("estimator", "expected_failures"),
    [
        (wb.WekaClassifier("J48"), None),
        (wb.WekaRegressor("M5P"), None),
        (wb.WekaFilter("Normalize"), None),
        (wb.WekaClusterer(), None),
        (wb.WekaClassifier("NaiveBayes"), EXPECTED_FAILURES),
    ],
)
def test_estimator_checks(estimator, expected_failures):
    checks = check_estimator(estimator, expected_failed_checks=expected_failures)
    assert sum(check["status"] == "passed" for check in checks) > 40


def test_classifier_matches_weka_on_categoricals_and_missing_values():
    X, y = split_features_and_target("labor")
    accuracies = cross_val_score(wb.WekaClassifier("RandomForest", I=5), X, y, cv=wb.Stratified(3))
    evaluation = run_weka_cross_validation("weka.classifiers.trees.RandomForest -I 5", load_example_dataset("labor"), 3)
    assert accuracies.sum() * 19 == expect_close(evaluation.correct())


def test_probability_columns_follow_classes_for_any_declared_order():
    X, y = split_features_and_target("iris")
    estimator = wb.WekaClassifier("IBk").fit(X, y.cat.reorder_categories(y.cat.categories[[2, 0, 1]]))
    assert estimator.predict(X).tolist() == y.tolist()
    assert estimator.classes_[estimator.predict_proba(X).argmax(axis=1)].tolist() == y.tolist()


@pytest.mark.parametrize(
    ("first", "second"),
    [(b"b", b"a"), ((2, 1), (1, 2)), (pd.Interval(1, 2), pd.Interval(0, 1)), (True, False), (7, -1)],
)
def test_labels_keep_their_type(first, second):
    X, y = np.arange(20.0)[:, None], pd.Series([first] * 10 + [second] * 10, dtype=object)
    assert wb.WekaClassifier("J48").fit(X, y).predict(X).tolist() == y.tolist()


def test_options_are_tunable_in_parallel():
    grid = {"C": [0.1, 0.25], "M": [2, 5]}
    search = GridSearchCV(wb.WekaClassifier("J48 -C 0.3"), grid, cv=wb.Stratified(3), n_jobs=2)
    results = search.fit(*split_features_and_target("diabetes")).cv_results_
    for options, accuracy in zip(results["params"], results["mean_test_score"], strict=True):
        command = f"weka.classifiers.trees.J48 -C {options['C']} -M {options['M']}"
        evaluation = run_weka_cross_validation(command, load_example_dataset("diabetes"), 3)
        assert accuracy == expect_close(evaluation.pctCorrect() / 100)


def test_flags_and_base_classifier_options():
    estimator = clone(wb.WekaClassifier("Bagging -I 9 -W weka.classifiers.trees.J48 -- -B", I=2))
    estimator.set_params(W__U=True, W__B=False).fit(*split_features_and_target("iris"))
    assert estimator.model_.command.endswith("-I 2 -W weka.classifiers.trees.J48 -- -U -M 2")


def test_fitted_pipeline_unpickles_in_a_new_process(tmp_path):
    X, y = split_features_and_target("iris")
    pipeline = make_pipeline(wb.WekaFilter("supervised.attribute.Discretize"), wb.WekaClassifier("NaiveBayes"))
    path = tmp_path / "pipeline.pickle"
    path.write_bytes(pickle.dumps((pipeline.fit(X, y), X)))
    code = f"import pickle; pipeline, X = pickle.load(open({str(path)!r}, 'rb')); print(*pipeline.predict(X))"
    assert run_python(code).split() == pipeline.predict(X).tolist()


def test_filter_supports_pandas_output():
    X, _ = split_features_and_target("iris")
    actual = wb.WekaFilter("Normalize").set_output(transform="pandas").fit(X[:100]).transform(X[100:])
    expected = MinMaxScaler().set_output(transform="pandas").fit(X[:100]).transform(X[100:])
    pd.testing.assert_frame_equal(actual, expected)


def test_fractional_weights_reach_a_learner_that_does_not_support_them():
    X, y = np.zeros((40, 1)), ["a"] * 30 + ["b"] * 10
    estimator = wb.WekaClassifier("OneR").fit(X, y, sample_weight=[0.01] * 30 + [5.5] * 10)
    assert estimator.predict(X[:1]).tolist() == ["b"]
