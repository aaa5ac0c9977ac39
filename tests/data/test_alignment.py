import numpy as np
import pytest
from support import FIXTURE_DIRECTORY, load_example_dataset

import wekabridge as wb
from wekabridge.errors import DataError

INPUT_DIRECTORY = FIXTURE_DIRECTORY / "inputs"


@pytest.mark.parametrize(
    ("train_name", "test_name"),
    [
        ("label-order/train.arff", "label-order/test.arff"),
        ("label-order/train.csv", "label-order/test.csv"),
        ("label-order/train.arff", "label-order/test.csv"),
        ("column-order/train.arff", "column-order/test.arff"),
    ],
)
def test_columns_and_labels_are_matched_by_name(train_name, test_name):
    result = wb.evaluate("J48", INPUT_DIRECTORY / train_name, test=INPUT_DIRECTORY / test_name)
    assert result.folds()["accuracy"].tolist() == [1]


def test_labels_match_across_number_and_boolean_formats(write_file):
    training_path = write_file("flag,y\nTRUE,1\nFALSE,2\n", "train.csv")
    result = wb.evaluate("IBk", training_path, test=write_file("flag,y\nTrue,1.0\nfalse,2.0\n", "test.csv"))
    assert (result.labels, result.folds()["accuracy"].tolist()) == (["1", "2"], [1])


def test_unknown_labels_emit_warnings_and_count_as_errors():
    data = load_example_dataset("weather.nominal")
    test_frame = data.to_frame().astype(str)[:4]
    test_frame.loc[0, "play"] = "maybe"
    test_frame.loc[2, "outlook"] = "foggy"
    with pytest.warns(wb.WekaBridgeWarning) as warnings:
        result = wb.evaluate("J48", data, test=test_frame)
    assert "'foggy'" in str(warnings[0].message)
    assert "'maybe'" in str(warnings[1].message)
    assert result.confusion().loc["maybe"].tolist() == [0, 1, 0]


@pytest.mark.parametrize(
    ("modify_frame", "expected_message"),
    [
        (lambda frame: frame.drop(columns="humidity"), "missing the column 'humidity'"),
        (lambda frame: frame.drop(columns="play"), "missing the column 'play'"),
        (lambda frame: frame.assign(humidity="high"), "'high', among numbers"),
        (lambda frame: frame.assign(outlook=1.5), "'outlook' is nominal in the training data, but numeric"),
        (lambda frame: wb.load(frame.assign(humidity="high")), "'humidity' is numeric in the training data"),
    ],
)
def test_incompatible_test_set_raises(modify_frame, expected_message):
    data = load_example_dataset("weather.numeric")
    with pytest.raises(DataError, match=expected_message):
        wb.evaluate("J48", data, test=modify_frame(data.to_frame()))


def test_empty_column_takes_the_training_type(write_file):
    model = wb.train("NaiveBayes", write_file("a,b,y\n1,p,no\n2,q,yes\n"))
    probabilities = model.predict_proba(INPUT_DIRECTORY / "csv-empty-column/a.csv")
    np.testing.assert_array_equal(probabilities, model.predict_proba([[1, None], [2, None]]))
