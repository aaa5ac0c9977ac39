"""Hyperparameters, nested cross-validation and incremental training."""

import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from support import create_weka_classifier, get_example_path, load_example_dataset, split_features_and_target

import wekabridge as wb
from wekabridge.errors import InputError, LearnerError

RBF_KERNEL = "weka.classifiers.functions.supportVector.RBFKernel"
DISCRETIZE = "weka.filters.unsupervised.attribute.Discretize"


@pytest.mark.parametrize(
    ("command", "parameters", "expected_command"),
    [
        ("J48", {"minNumObj": 7, "confidenceFactor": 0.1}, "J48 -C 0.1 -M 7"),
        ("J48", {"unpruned": True}, "J48 -U"),
        ("J48 -U", {"unpruned": False, "M": np.int64(3)}, "J48 -M 3"),
        ("IBk", {"KNN": 5}, "IBk -K 5"),
        (f"SMO -K {RBF_KERNEL}", {"kernel__gamma": 0.5, "c": 2}, f'SMO -C 2 -K "{RBF_KERNEL} -G 0.5"'),
        ("SMO", {"kernel": "RBFKernel", "kernel__gamma": 0.5}, f'SMO -K "{RBF_KERNEL} -G 0.5"'),
        (f"SMO -K {RBF_KERNEL}", {"K__G": 0.5}, f'SMO -K "{RBF_KERNEL} -G 0.5"'),
        ("SMO", {"K__E": 2}, 'SMO -K "weka.classifiers.functions.supportVector.PolyKernel -E 2"'),
        (f"FilteredClassifier -F {DISCRETIZE}", {"F__B": 3}, f'FilteredClassifier -F "{DISCRETIZE} -B 3"'),
        ("Bagging -W J48", {"classifier__minNumObj": 4, "I": 3}, "Bagging -I 3 -W J48 -- -M 4"),
        ("Bagging -W J48 -- -C 0.1", {"W__minNumObj": 4}, "Bagging -W J48 -- -C 0.1 -M 4"),
        (
            "Bagging -W SMO",
            {"W__K__E": 2},
            'Bagging -W SMO -- -K "weka.classifiers.functions.supportVector.PolyKernel -E 2"',
        ),
        ("RandomForest -I 3", {"random_state": 7}, "RandomForest -I 3 -S 7"),
        ("NaiveBayes", {"random_state": 7}, "NaiveBayes"),
    ],
)
def test_parameters_give_wekas_command(command, parameters, expected_command):
    X, y = split_features_and_target("iris")
    expected = wb.train(expected_command, load_example_dataset("iris")).command
    assert wb.WekaClassifier(command, **parameters).fit(X, y).model_.command == expected
    assert clone(wb.WekaClassifier(command).set_params(**parameters)).fit(X, y).model_.command == expected


@pytest.mark.parametrize(
    ("parameters", "expected_message"),
    [({"minNumObjs": 3}, "minNumObj"), ({"minNumObj": 2.5}, "minNumObj"), ({"M__X": 1}, "not a scheme")],
)
def test_invalid_parameter_raises(parameters, expected_message):
    with pytest.raises(LearnerError, match=expected_message):
        wb.WekaClassifier("J48", **parameters).fit(*split_features_and_target("iris"))


def test_filters_are_fitted_in_each_fold():
    X, y = split_features_and_target("diabetes")
    scores = cross_val_score(wb.WekaClassifier("J48", filters="SpreadSubsample -M 1"), X, y, cv=wb.Stratified(3))
    expected = wb.evaluate("J48", load_example_dataset("diabetes"), 3, filters="SpreadSubsample -M 1").folds()
    assert scores.tolist() == pytest.approx(expected["accuracy"].tolist())


def test_nested_cross_validation_keeps_each_search(run_cli):
    X, y = split_features_and_target("glass")
    search = GridSearchCV(wb.WekaClassifier("J48"), {"minNumObj": [2, 8, 20]}, cv=wb.Stratified(5))
    result = wb.evaluate(search, load_example_dataset("glass"), 3, return_models=True)
    searches = [clone(search).fit(X.iloc[train], y.iloc[train]) for train, _ in wb.Stratified(3).split(X, y)]
    assert [model.best_params_ for model in result.models] == [model.best_params_ for model in searches]
    arguments = ["-c", "J48", "--folds", "3", "--tune", "minNumObj=2,8,20"]
    _, output, notes = run_cli("evaluate", get_example_path("glass"), *arguments)
    assert f"{result.summary().loc['mean', 'accuracy']:.4f}" in output
    assert f"minNumObj {searches[0].best_params_['minNumObj']} in" in notes


def test_fold_models_make_the_folds_predictions():
    data = load_example_dataset("vote")
    result = pickle.loads(pickle.dumps(wb.evaluate("J48", data, 3, return_models=True)))
    for model, (_, rows) in zip(result.models, result.predictions().groupby("fold"), strict=True):
        assert model.predict(data.to_frame().loc[rows.index]).tolist() == rows["predicted"].tolist()
    with pytest.raises(InputError, match="return_models=True"):
        _ = wb.evaluate("ZeroR", data).models


@pytest.mark.parametrize("command", ["bayes.NaiveBayesUpdateable", "trees.HoeffdingTree", "lazy.IBk"])
def test_partial_fit_equals_wekas_updates(command):
    X, y = split_features_and_target("iris")
    instances = load_example_dataset("iris").to_weka().jobject
    classifier = create_weka_classifier(f"weka.classifiers.{command}")
    classifier.buildClassifier(instances.stringFreeStructure())
    for row in instances:
        classifier.updateClassifier(row)
    estimator = wb.WekaClassifier(f"weka.classifiers.{command}")
    for start in range(0, 150, 40):
        estimator.partial_fit(X[start : start + 40], y[start : start + 40], classes=y.unique())
    expected = [list(classifier.distributionForInstance(row)) for row in instances]
    np.testing.assert_array_equal(estimator.predict_proba(X), expected)


def test_only_updateable_learners_have_partial_fit():
    assert not hasattr(wb.WekaClassifier("J48"), "partial_fit")
    assert hasattr(wb.WekaRegressor("IBk"), "partial_fit")
