"""Round trips between DataFrames, Weka and files."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from support import load_example_dataset, run_weka_cross_validation

import wekabridge as wb
from wekabridge.errors import DataError

SPECIAL_TEXTS = st.sampled_from(["?", "'", "a b", "{", "%", "\\n"])
TEXTS = st.text(st.characters(exclude_categories=["Cs"]), max_size=6) | SPECIAL_TEXTS
TIMESTAMPS = st.integers(-(2**40), 2**42).map(lambda milliseconds: pd.Timestamp(milliseconds, unit="ms"))


@st.composite
def generate_frames(draw):
    row_count = draw(st.integers(1, 6))

    def draw_cells(strategy):
        return draw(st.lists(st.none() | strategy, min_size=row_count, max_size=row_count))

    labels = draw(st.lists(TEXTS, min_size=1, max_size=4, unique=True))
    columns = {
        "float": pd.array(draw_cells(st.floats(allow_nan=False)), dtype=float),
        "it's {integer}": pd.array(draw_cells(st.integers(-(2**53), 2**53)), dtype="Int64"),
        "boolean": pd.array(draw_cells(st.booleans()), dtype="boolean"),
        "text": pd.array(draw_cells(TEXTS), dtype="string"),
        "time": pd.array(draw_cells(TIMESTAMPS), dtype="datetime64[ms]"),
        "class": pd.Categorical(draw_cells(st.sampled_from(labels)), categories=labels),
    }
    return pd.DataFrame(columns)


@given(generate_frames())
def test_frame_round_trip_is_exact(frame):
    pd.testing.assert_frame_equal(wb.load(frame, text="text").to_frame(), frame, check_exact=True)


@given(generate_frames(), st.floats(0, 1e6))
def test_weka_arff_and_pickle_round_trips_are_exact(tmp_path, frame, weight):
    data = wb.load(frame, text="text", weights=[weight] * len(frame))
    data.save(tmp_path / "data.arff")
    for restored in (wb.load(data.to_weka()), wb.load(tmp_path / "data.arff"), pickle.loads(pickle.dumps(data))):
        assert restored.digest == data.digest
        assert restored.to_frame()["float"].to_numpy().tobytes() == frame["float"].to_numpy().tobytes()


@given(generate_frames())
def test_csv_round_trip_preserves_every_cell_or_raises(tmp_path, frame):
    data = wb.load(frame, text="text")
    try:
        data.save(tmp_path / "data.csv")
    except DataError as error:
        assert "CSV cannot store" in str(error)
        return
    actual = wb.load(tmp_path / "data.csv", text="text", nominal=["boolean", "class"], na_values="?").to_frame()
    expected = wb.load(data.to_weka()).to_frame()
    for name in frame:
        assert actual[name].isna().tolist() == expected[name].isna().tolist()
        assert actual[name].dropna().tolist() == expected[name].dropna().tolist()


def test_csv_rejects_row_weights(tmp_path):
    with pytest.raises(DataError, match="weights"):
        wb.load(load_example_dataset("iris"), weights=[2] * 150).save(tmp_path / "data.csv")


def test_dtypes_and_labels_are_restored():
    columns = {
        0: np.array([0.1, 2], "float32"),
        "zoned": pd.to_datetime(["2021-03-28 03:30:00.000001", None]).tz_localize("Europe/Berlin"),
        "ordered": pd.Categorical([3, 1], categories=[3, 2, 1], ordered=True),
        "objects": pd.Series(["a", None], dtype=object),
        "boolean": [True, True],
        "class": np.array([1, 0], "int8"),
    }
    frame = pd.DataFrame(columns).set_axis(["x", "y"])
    data = wb.load(frame)
    pd.testing.assert_frame_equal(data.to_frame(), frame, check_exact=True)
    assert data.labels == ["0", "1"]


def test_sparse_data_remains_sparse(tmp_path):
    generator = np.random.default_rng(1)
    X = sparse.csr_array(generator.random((60, 2_000)) * (generator.random((60, 2_000)) < 0.005))
    data = wb.load((X, ["a", "b"] * 30))
    data.save(tmp_path / "sparse.arff")
    for restored in (wb.load(tmp_path / "sparse.arff"), wb.load(data.to_weka()), wb.load(data.to_frame())):
        assert (restored.to_frame().iloc[:, :-1].sparse.to_coo() != X).nnz == 0
        assert restored.to_weka().jobject.get(0).getClass().getSimpleName() == "SparseInstance"
    command = "weka.classifiers.bayes.NaiveBayesMultinomial"
    expected_error = run_weka_cross_validation(command, data).errorRate()
    assert wb.evaluate(command, data).summary().loc["pooled", "error"] == expected_error
    reversed_result = wb.evaluate(command, data, test=(X[::-1], ["b", "a"] * 30))
    assert reversed_result.confusion().equals(wb.evaluate(command, data, wb.TrainingSet()).confusion())


@pytest.mark.parametrize(
    ("source", "expected_message"),
    [
        (pd.DataFrame({"x": [2**53 + 1], "y": "a"}), "more digits"),
        (pd.DataFrame({"x": [1.5, 2, "three"], "y": "a"}), "'three', among numbers"),
        (pd.DataFrame({"x": [[1], [2]], "y": "a"}), "not numbers, text or dates"),
        (pd.DataFrame(), "no columns"),
        ((np.zeros((3, 1)), [1, 2]), "3 rows, and y has 2"),
        ((pd.DataFrame({"x": [1, 2]}), pd.Series(["a", "b"], [1, 0])), "different orders"),
        ({"attributes": [("y", ["a"])], "data": [["b"]]}, "does not declare"),
        (42, "Cannot load"),
    ],
)
def test_unsupported_source_raises(source, expected_message):
    with pytest.raises(DataError, match=expected_message):
        wb.load(source)
