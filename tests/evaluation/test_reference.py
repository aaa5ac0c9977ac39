"""The reference implementation against Weka and scikit-learn, on random predictions."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import expect_close

import wekabridge as wb
from wekabridge.evaluation import reference, sklearn_comparison
from wekabridge.metrics import registry
from wekabridge.metrics.registry import MetricGroup
from wekabridge.schema import Attribute, FoldPredictions, ModelOutput, create_row_indices, find_most_probable
from wekabridge.weka import evaluation as weka_evaluation
from wekabridge.weka import metric_reader

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning", "ignore::RuntimeWarning")
WEIGHTS = st.sampled_from([1, 1, 1, 0.1, 0.7, 2.5])
NUMBERS = st.floats(-50, 50) | st.just(math.nan)


@st.composite
def generate_class_predictions(draw):
    """Include absent classes, ties, weights, missing targets and unclassified rows."""
    class_count = draw(st.integers(2, 4))
    votes = st.lists(st.integers(0, 3), min_size=class_count, max_size=class_count)
    targets = st.sampled_from([*range(class_count), *range(class_count), math.nan])
    rows = draw(st.lists(st.tuples(targets, votes, WEIGHTS), min_size=1, max_size=12))
    actual, vote_counts, weights = (np.array(column, dtype=float) for column in zip(*rows, strict=True))
    distributions = vote_counts / np.maximum(vote_counts.sum(axis=1, keepdims=True), 1)
    predictions = FoldPredictions(actual, find_most_probable(distributions), distributions, weights)
    return Attribute("class", "nominal", tuple("abcd"[:class_count])), predictions


def create_costs(class_count):
    return np.random.default_rng(0).uniform(-1, 5, (class_count, class_count)) if class_count else None


def compute_weka_metrics(target, predictions):
    """Score `predictions`, whose rows also serve as the training rows."""
    estimator = weka_evaluation.PriorEstimator(target, predictions.actual, predictions.weights)
    priors = estimator.compute_priors([create_row_indices(len(predictions.actual))])
    values = {}
    for group in MetricGroup if target.kind == "nominal" else [MetricGroup.SQUARED_ERRORS, MetricGroup.ERRORS]:
        values |= metric_reader.compute_metrics(
            group, target, [predictions], [[0]], priors, create_costs(len(target.values))
        )
    return {key: array.item() for key, array in values.items()}


def compute_reference_metrics(scores, target_type, class_count):
    keys = [key for spec in registry.list_metrics(target_type) for key in spec.list_keys(class_count)]
    return {key: reference.get_metric_value(scores, key, create_costs(class_count)) for key in keys}


@settings(max_examples=400)
@given(generate_class_predictions())
def test_every_registered_class_metric_matches_weka(case):
    target, predictions = case
    priors = wb.metrics.compute_class_priors(predictions.actual, range(len(target.values)), predictions.weights)
    scores = reference.score_classes(target, [predictions], use_probabilities=True, fold_priors=[priors])
    actual = compute_reference_metrics(scores, "nominal", len(target.values))
    assert actual == expect_close(compute_weka_metrics(target, predictions), 1e-11)


@given(st.lists(st.tuples(NUMBERS, NUMBERS, WEIGHTS), min_size=1, max_size=10))
def test_every_registered_regression_metric_matches_weka(rows):
    actual, predicted, weights = np.array(rows, dtype=float).T
    predictions = FoldPredictions(actual, predicted, predicted[:, None], weights)
    scores = reference.score_regression_predictions([predictions], [[wb.metrics.compute_target_mean(actual, weights)]])
    expected = compute_weka_metrics(Attribute("y"), predictions)
    assert compute_reference_metrics(scores, "numeric", 0) == expect_close(expected)


@dataclass
class FixedLearner:
    """A learner that returns given predictions."""

    predictions: FoldPredictions
    name = command = "fixed"
    train_row_count = 0

    def compute_identity(self):
        return self.name

    def fit(self, data, row_indices):
        return self

    def predict(self, data, row_indices):
        return ModelOutput(self.predictions.predicted[row_indices], self.predictions.distributions[row_indices])


def compare_predictions(target, predictions):
    labels = pd.Categorical.from_codes(np.nan_to_num(predictions.actual, nan=-1).astype(int), target.values)
    data = wb.load(pd.DataFrame({"x": 0.0, "class": labels}), weights=predictions.weights)
    splitter = wb.Contiguous(2) if len(data) > 1 else wb.TrainingSet()
    return wb.evaluate(FixedLearner(predictions), data, splitter).compare()


@settings(max_examples=120)
@given(generate_class_predictions().filter(lambda case: not np.isnan(case[1].actual).all()))
def test_every_difference_from_scikit_learn_has_a_cause(case):
    table = compare_predictions(*case)
    assert "unexplained" not in table["cause"].tolist(), table.to_string()
    assert table["reference"].tolist() == expect_close(table["weka"].tolist(), 1e-9)
    is_equal = np.isclose(table["weka"], table["sklearn"], rtol=0, atol=1e-9, equal_nan=True)
    assert (table["cause"] == "").tolist() == is_equal.tolist()


def test_cause_is_reported_only_if_it_reproduces_the_value(monkeypatch):
    distributions = np.eye(3)[[0, 2, 1, 1]]
    predictions = FoldPredictions(
        np.array([0.0, 0, 1, 1]), find_most_probable(distributions), distributions, np.ones(4)
    )
    target = Attribute("class", "nominal", ("a", "b", "c"))
    assert "no actual rows ('c')" in compare_predictions(target, predictions).loc["f_measure_macro", "cause"]
    monkeypatch.setitem(sklearn_comparison._PER_CLASS_FUNCTIONS, "f_measure", lambda *_, **__: 0.123)
    assert compare_predictions(target, predictions).loc["f_measure_macro", "cause"] == "unexplained"


@given(generate_class_predictions())
def test_areas_equal_those_of_wekas_evaluation_exactly(case):
    target, predictions = case
    [evaluation] = weka_evaluation.run_evaluations(target, [predictions], [[0]], store_predictions=True)
    values = metric_reader.compute_metrics(MetricGroup.CURVES, target, [predictions], [[0]], None)
    class_indices = range(len(target.values))
    expected = [*map(evaluation.areaUnderROC, class_indices), evaluation.weightedAreaUnderROC()]
    expected += [*map(evaluation.areaUnderPRC, class_indices), evaluation.weightedAreaUnderPRC()]
    np.testing.assert_array_equal(np.concatenate(list(values.values())), expected)


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
@pytest.mark.parametrize("container", [list, np.array, np.matrix, pd.DataFrame])
def test_probabilities_may_be_in_any_container(container):
    scores = wb.metrics.score(["a", "b"], ["a", "b"], ["a", "b"], probabilities=container([[0.8, 0.2], [0.3, 0.7]]))
    assert (scores.mae, scores.roc_area()) == pytest.approx((0.25, 1))
