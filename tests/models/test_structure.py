"""Rules, coefficients and importances against the text that Weka prints."""

import operator
import re

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.feature_selection import RFE, SelectFromModel
from sklearn.linear_model import LinearRegression
from support import create_weka_classifier, expect_close, load_example_dataset, split_features_and_target

import wekabridge as wb
from wekabridge.errors import LearnerError

OPERATORS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@pytest.mark.parametrize("name", ["credit-g", "labor", "glass"])
@pytest.mark.parametrize("command", ["J48", "J48 -B -R", "PART", "JRip", "REPTree", "RandomTree -depth 3"])
def test_rules_have_the_printed_labels_weights_and_errors(command, name):
    model = wb.train(command, load_example_dataset(name))
    printed = re.findall(r"(?:: |=> \w+=)([^:\n]+?) \(([\d.]+)(?:/([\d.]+))?\)", str(model))
    rules = model.get_rules()
    expected_numbers = [[float(weight), float(errors or 0)] for _, weight, errors in printed]
    np.testing.assert_allclose(rules[["weight", "errors"]], expected_numbers, atol=0.00501)
    has_rows = (rules["weight"] > 0).tolist()
    assert rules["prediction"][has_rows].tolist() == np.array(printed)[has_rows, 0].tolist()


@pytest.mark.parametrize("command", ["J48 -B", "PART", "JRip", "REPTree", "DecisionStump", "OneR", "ZeroR"])
@pytest.mark.parametrize("name", ["credit-g", "glass"])
def test_first_matching_rule_gives_the_models_prediction(command, name):
    frame = load_example_dataset(name).to_frame()
    model = wb.train(command, frame)
    predicted = np.full(len(frame), None)
    for rule in model.get_rules()[::-1].itertuples():
        matches = np.ones(len(frame), dtype=bool)
        for condition in rule.conditions:
            column = frame[condition.attribute]
            matches &= (
                column.isna() if condition.value is None else OPERATORS[condition.operator](column, condition.value)
            )
        predicted[matches] = rule.prediction
    assert predicted.tolist() == model.predict(frame).tolist()


def test_rules_behind_a_filter_that_cannot_be_exported():
    rules = wb.train("J48", load_example_dataset("iris"), filters="PrincipalComponents").get_rules()
    assert "petallength" in rules["conditions"][0][0].attribute


def test_hoeffding_tree_has_the_printed_leaves():
    model = wb.train("HoeffdingTree -G 20 -H 0.5", load_example_dataset("diabetes"))
    printed_weights = [float(weight) for weight in re.findall(r": \w+ \(([\d.]+)\)", str(model))]
    rules = model.get_rules()
    assert (rules["weight"] - rules["errors"]).tolist() == pytest.approx(printed_weights, abs=1e-3)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("LinearRegression", "cpu"),
        ("M5P", "cpu"),
        ("Logistic", "labor"),
        ("SMO", "iris"),
        ("SimpleLogistic", "iris"),
        ("LMT", "iris"),
    ],
)
def test_each_coefficient_is_printed(command, name):
    model = wb.train(command, load_example_dataset(name))
    printed = np.array(re.findall(r"\d+(?:\.\d+)?", str(model)), dtype=float)
    coefficients = model.get_coefficients().abs().to_numpy().ravel()
    tolerance = 0.00501 if command in ("SimpleLogistic", "LMT") else 0.0000501
    assert np.abs(coefficients[coefficients > 0, None] - printed).min(axis=1).max() <= tolerance


def test_importances_equal_wekas_without_the_option():
    data = load_example_dataset("labor")
    forest = create_weka_classifier("weka.classifiers.trees.RandomForest -I 10 -attribute-importance")
    forest.buildClassifier(data.to_weka().jobject)
    model = wb.train("RandomForest -I 10", data)
    expected = dict(zip(data.names[:-1], forest.computeAverageImpurityDecreasePerAttribute(None), strict=False))
    assert model.get_feature_importances().to_dict() == expected
    assert "importance" not in model.command + str(model)


@pytest.mark.parametrize("method", ["get_rules", "get_coefficients", "get_feature_importances"])
def test_inapplicable_method_raises(method):
    with pytest.raises(LearnerError):
        getattr(wb.train("NaiveBayes", load_example_dataset("iris")), method)()


def test_regression_coef_equals_scikit_learns():
    X, y = split_features_and_target("cpu")
    estimator = wb.WekaRegressor("LinearRegression -S 1 -C -R 0", filters="Standardize").fit(X, y)
    expected = LinearRegression().fit(X, y)
    assert [*estimator.coef_, estimator.intercept_] == expect_close([*expected.coef_, expected.intercept_], 1e-7)


@pytest.mark.parametrize("name", ["diabetes", "iris"])
@pytest.mark.parametrize("command", ["Logistic", "SimpleLogistic", "SMO"])
def test_coef_is_the_decision_function_in_the_order_of_classes(command, name):
    X, y = split_features_and_target(name)
    estimator = wb.WekaClassifier(command).fit(X, y.cat.reorder_categories(y.cat.categories[::-1]))
    scores = X.to_numpy() @ estimator.coef_.T + estimator.intercept_
    if name == "diabetes":
        assert estimator.classes_[(scores[:, 0] > 0).astype(int)].tolist() == estimator.predict(X).tolist()
    elif command == "SMO":
        first_class_votes = (scores[:, :2] > 0).sum(axis=1)
        np.testing.assert_allclose(first_class_votes / 3, estimator.predict_proba(X)[:, 0])
    else:
        np.testing.assert_allclose(softmax(scores, axis=1), estimator.predict_proba(X), atol=1e-9)


@pytest.mark.parametrize("command", ["Logistic", "SMO", "RandomForest -I 20 -depth 1 -K 2"])
def test_feature_selection(command):
    X = np.random.default_rng(0).normal(size=(200, 4))
    y = X[:, 2] > 0
    assert RFE(wb.WekaClassifier(command), n_features_to_select=1).fit(X, y).support_.tolist() == [0, 0, 1, 0]
    assert SelectFromModel(wb.WekaClassifier(command)).fit(X, y).get_support().tolist() == [0, 0, 1, 0]
    assert not hasattr(wb.WekaClassifier("J48").fit(X, y), "coef_")
