"""A few rows in memory skip pandas and the worker thread, and get the predictions of the general path."""

import functools

import numpy as np
import pytest
from support import load_example_dataset

import wekabridge as wb
from wekabridge.models.state import ModelState

COMMANDS = [
    "J48",
    "Logistic",
    "RandomForest -I 3",
    "IBk -K 3 -I",
    "FilteredClassifier -W IBk",
]


def list_containers(frame):
    records = frame.to_dict("records")
    containers = [frame, frame.iloc[:, ::-1], records, frame.to_numpy(), frame.to_numpy().tolist()]
    return [*containers, records[0], frame.iloc[0]] if len(frame) == 1 else containers


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("row_count", [1, 5])
def test_every_container_gives_the_predictions_of_a_dataset(monkeypatch, command, row_count):
    frame = load_example_dataset("credit-g").to_frame().head(200)
    model = wb.train(command, frame)
    rows = frame.iloc[:row_count, :-1].astype({"age": int}).assign(duration=np.nan, credit_amount=1e6)
    expected = model.predict_proba(wb.load(rows, target=False))
    monkeypatch.setattr("wekabridge.io.frame_reader.read_frame", None)
    for container in list_containers(rows):
        np.testing.assert_array_equal(model.predict_proba(container), expected)


@pytest.mark.parametrize("filters", [["Normalize"], ["Remove -R 2", "Standardize"], ["PrincipalComponents"]])
def test_fitted_filters_apply_to_each_record(filters):
    data = load_example_dataset("diabetes")
    model = wb.train("Logistic", functools.reduce(wb.Dataset.apply_filter, filters, data))
    actual = [model.predict_proba(record)[0] for record in data.to_frame().head(3).to_dict("records")]
    np.testing.assert_array_equal(actual, model.predict_proba(data)[:3])


@pytest.mark.parametrize("search", ["LinearNNSearch", "KDTree", "BallTree", "CoverTree"])
def test_neighbor_predictions_do_not_depend_on_earlier_calls(monkeypatch, search):
    data = load_example_dataset("diabetes")
    command = f"IBk -K 5 -I -A weka.core.neighboursearch.{search}"
    rows = data.to_frame().iloc[:30, :-1]
    with monkeypatch.context() as patch:
        patch.setattr(ModelState, "_distance", None)  # so that every call predicts with a deep copy
        expected = wb.train(command, data).predict_proba(rows)
    model = wb.train(command, data)
    monkeypatch.setattr("wekabridge.weka.classifiers.clone_classifier", None)
    model.predict(rows.head(1) * 1_000)
    model.predict(rows * -1_000)
    np.testing.assert_array_equal(model.predict_proba(rows), expected)
    np.testing.assert_array_equal(model.predict_proba(rows.head(1)), expected[:1])


@pytest.mark.parametrize("command", ["IBk", "J48"])
@pytest.mark.parametrize(
    "filter_command", ["AddID", 'AddClassification -distribution -W "weka.classifiers.lazy.IBk -I"']
)
def test_filter_state_does_not_carry_over_to_later_calls(command, filter_command):
    data = load_example_dataset("iris")
    model = wb.train(command, data, filters=filter_command)
    rows = data.to_frame().iloc[:, :-1]
    expected = model.predict_proba(rows)
    model.predict(rows.head(1) * 1_000)
    np.testing.assert_array_equal(model.predict_proba(rows), expected)
