import math
import pickle

import numpy as np
import pandas as pd
import pytest
from support import expect_close, load_example_dataset

import wekabridge as wb


def test_undefined_values_follow_the_requested_policy():
    result = wb.evaluate("J48", load_example_dataset("iris"), wb.Contiguous(10))
    recalls = result.folds(positive="Iris-virginica")["recall"]
    assert recalls.isna().tolist() == [True] * 6 + [False] * 4
    with pytest.warns(wb.WekaBridgeWarning, match="recall.* in folds 1, 2, 3, 4, 5, 6.*pooled"):
        assert math.isnan(result.summary(positive="Iris-virginica").loc["mean", "recall"])
    skip_summary = result.summary(positive="Iris-virginica", undefined="skip", ddof=1)["recall"]
    assert skip_summary[["mean", "variance"]].tolist() == expect_close([recalls.mean(), recalls.var()])
    zero_summary = result.summary(positive="Iris-virginica", undefined="zero")["recall"]
    assert zero_summary[["mean", "std"]].tolist() == expect_close([recalls.sum() / 10, recalls.fillna(0).std(ddof=0)])


@pytest.mark.parametrize(("name", "is_sorted"), [("iris", True), ("diabetes", False)])
def test_rows_sorted_by_class_get_a_note(name, is_sorted):
    notes = wb.evaluate("J48", load_example_dataset(name), wb.Contiguous(10)).notes
    assert any("sorted by class" in note for note in notes) == is_sorted


def test_pickled_result_joins_with_the_source_frame():
    frame = load_example_dataset("iris").to_frame().set_axis([f"plant{index}" for index in range(150)])
    result = pickle.loads(pickle.dumps(wb.evaluate("J48", frame)))
    joined_frame = frame.join(result.predictions())
    assert (joined_frame["class"] == joined_frame["actual"]).all()
    assert np.trace(result.confusion()) == 144
    assert round(result.summary(metrics="rae").loc["pooled", "rae"], 6) == 0.078705


def test_modifying_the_predictions_does_not_change_the_result():
    result = wb.evaluate("NaiveBayes", load_example_dataset("iris"), wb.Holdout())
    expected = result.predictions().copy()
    predictions = result.predictions()
    predictions.iloc[0, -1] = 7
    pd.testing.assert_frame_equal(result.predictions(), expected)


@pytest.mark.parametrize(
    ("frame", "expected_message"),
    [
        (pd.DataFrame({"x": [], "y": []}), "no rows"),
        (pd.DataFrame({"x y": ["1 a", "2 b"] * 10}), "one column"),
        (pd.DataFrame({"x": [1], "y": ["a"]}), "must not exceed the number of rows"),
        (pd.DataFrame({"x": range(20), "y": "a"}), "unary class"),
        (pd.DataFrame({"x": range(20), "y": None}), "No row has a value"),
        (pd.DataFrame({"x": range(50_000), "y": [f"id{index}" for index in range(50_000)]}), "ID column"),
    ],
)
def test_degenerate_data_raises(frame, expected_message):
    with pytest.raises(wb.WekaBridgeError, match=expected_message):
        wb.evaluate("J48", frame)
