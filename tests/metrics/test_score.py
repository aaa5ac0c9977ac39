import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as sklearn_metrics
from support import expect_close, run_python

import wekabridge as wb
from wekabridge.metrics import registry

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning", "ignore::RuntimeWarning")
WEIGHTS = st.sampled_from([1, 1, 1, 0.1, 0.7, 2.5])
CONTAINERS = [list, np.array, pd.Series, lambda labels: pd.Series(labels, dtype="category"), tuple, iter]


@settings(max_examples=200)
@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abd"), WEIGHTS), min_size=1, max_size=15))
def test_sklearn_convention_matches_scikit_learn(rows):
    actual, predicted, weights = map(list, zip(*rows, strict=True))
    scores = wb.metrics.score(actual, predicted, weights=weights, convention="sklearn")
    for average in registry.AVERAGES:
        *expected, _ = sklearn_metrics.precision_recall_fscore_support(
            actual, predicted, average=average, sample_weight=weights
        )
        assert [scores.precision(average), scores.recall(average), scores.f_measure(average)] == expect_close(expected)
    [expected_f1] = sklearn_metrics.f1_score(actual, predicted, labels=actual[:1], average=None, sample_weight=weights)
    assert scores.f_measure(positive=actual[0]) == expect_close(expected_f1)
    assert scores.accuracy == expect_close(sklearn_metrics.accuracy_score(actual, predicted, sample_weight=weights))
    assert scores.kappa == expect_close(sklearn_metrics.cohen_kappa_score(actual, predicted, sample_weight=weights))


@given(st.lists(st.tuples(st.floats(-50, 50), st.floats(-50, 50), WEIGHTS), min_size=1, max_size=10))
def test_regression_errors_match_scikit_learn(rows):
    actual, predicted, weights = map(list, zip(*rows, strict=True))
    scores = wb.metrics.score_regression(actual, predicted, weights)
    assert scores.mae == expect_close(sklearn_metrics.mean_absolute_error(actual, predicted, sample_weight=weights))
    assert scores.rmse == expect_close(
        sklearn_metrics.root_mean_squared_error(actual, predicted, sample_weight=weights)
    )


@pytest.mark.parametrize("create_container", CONTAINERS)
@pytest.mark.parametrize(("first", "second"), [("a", "b"), (7, -2), (True, False), (2**40, 3)])
def test_labels_of_any_type_and_container(create_container, first, second):
    actual = create_container([first, first, second, second] * 500)
    scores = wb.metrics.score(actual, create_container([first, second, second, second] * 500))
    assert scores.precision_by_class() == expect_close({first: 1, second: 2 / 3})
    assert scores.labels == [first, second]


@pytest.mark.parametrize("missing", [None, math.nan, pd.NA])
def test_missing_labels(missing):
    scores = wb.metrics.score(["a", "a", "b", "b", missing], ["a", missing, "b", missing, "a"])
    assert (scores.error, scores.accuracy, scores.recall()) == (0, 0.5, 1)


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ({"predicted": [1]}, "each of the 2 rows; got 1"),
        ({"predicted": ["1", "2"]}, "mix numbers and text"),
        ({"actual": pd.Series([1, 2]), "predicted": pd.Series([1, 2], [1, 0])}, "different orders"),
        ({"labels": [1]}, "missing: 2"),
        ({"weights": [1, -1]}, "0 or more"),
        ({"convention": "r"}, "'weka', 'sklearn'"),
    ],
)
def test_invalid_argument_raises(arguments, expected_message):
    with pytest.raises(ValueError, match=expected_message):
        wb.metrics.score(**{"actual": [1, 2], "predicted": [1, 2]} | arguments)


def test_only_the_standard_library_is_imported():
    code = """
        import sys
        print(wb.metrics.score(["a", "b"], ["a", "a"]).accuracy, {"numpy", "jpype"} & set(sys.modules))
    """
    assert run_python(code) == "0.5 set()\n"


def test_modifying_an_argument_does_not_change_the_scores():
    actual = ["a", "b"]
    scores = wb.metrics.score(actual, ["a", "b"], labels=["a", "b"], probabilities=[[1, 0], [0, 1]])
    actual.reverse()
    assert scores.roc_area() == 1


def test_weights_can_be_numpy_scalars():
    assert wb.metrics.score(["a", "b"], ["a", "a"], weights=[np.int64(1), np.float32(3)]).accuracy == 0.25


def test_regression_values_must_be_numbers():
    with pytest.raises(wb.errors.InputError, match="actual must contain numbers; got 'a'"):
        wb.metrics.score_regression(["a"], [1])
