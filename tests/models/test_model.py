from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import load_example_dataset

import wekabridge as wb

pytestmark = pytest.mark.platform


def test_rows_in_any_container_and_column_order():
    data = load_example_dataset("weather.numeric")
    model, frame = wb.train("J48 -U -M 1", data), data.to_frame()
    X = frame.drop(columns="play")
    for rows in (frame, X.iloc[:, ::-1], X.to_numpy(), X.to_dict("records"), X.to_numpy().tolist()):
        assert model.predict(rows).tolist() == frame["play"].tolist()
    assert model.predictions(X[5:]).index.tolist() == list(range(5, 14))
    assert model.predict(X[:0]).tolist() == []


def test_integer_labels_keep_their_type():
    model = wb.train("J48", (np.arange(20)[:, None], [5] * 10 + [9] * 10))
    assert model.predict([[0], [19]]).tolist() == [5, 9]


@pytest.mark.parametrize("method_name", ["predict", "predict_proba", "predictions"])
def test_csv_options_apply_and_unknown_keywords_raise(write_file, method_name):
    method = getattr(wb.train("IBk", write_file("x,z,y\n1,0,a\n9,0,b\n", "train.csv")), method_name)
    path = write_file("x:z\n9:0\n")
    np.testing.assert_array_equal(method(path, sep=":"), method([[9, 0]]))
    with pytest.raises(TypeError, match="seperator"):
        method(path, seperator=":")


@pytest.mark.parametrize("command", ["IBk -K 3", "LWL", "Bagging -I 2 -W IBk"])
def test_prediction_does_not_change_a_neighbor_search(command):
    data = load_example_dataset("glass")
    model, frame = wb.train(command, data), data.to_frame()[:30]
    expected = model.predict_proba(frame)
    model.predict(frame.assign(Na=1e6))
    with ThreadPoolExecutor(8) as pool:
        for actual in pool.map(model.predict_proba, [frame] * 8):
            np.testing.assert_array_equal(actual, expected)
