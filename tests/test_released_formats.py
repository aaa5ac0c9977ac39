"""Files that release 0.1.0 wrote open completely."""

import shutil

import numpy as np
import pandas as pd
import pytest
from support import FIXTURE_DIRECTORY, get_example_path

import wekabridge as wb

pytestmark = pytest.mark.platform

RELEASED_DIRECTORY = FIXTURE_DIRECTORY / "released" / "0.1.0"
STUDY_LEARNERS = ["J48", "NaiveBayes"]
STUDY_DATASETS = [get_example_path("weather.numeric"), get_example_path("contact-lenses")]


def run_stored_experiments(store):
    """Run the experiments that wrote the released store, and return their per-fold results."""
    weather = get_example_path("weather.numeric")
    reviews = wb.load(get_example_path("reviews_heldout.csv"), header=False, target=0)
    experiments = [
        (STUDY_LEARNERS, STUDY_DATASETS, None),
        (["ZeroR"], [RELEASED_DIRECTORY / "mixed.arff", RELEASED_DIRECTORY / "sparse.arff"], None),
        (["IBk"], [weather], ["Normalize", "Center"]),
        (["LinearRegression"], [wb.load(weather, target="humidity")], None),
        ([wb.text.Lexicon(get_example_path("lexicon.txt"))], [reviews], None),
    ]
    return [
        wb.experiment(learners, datasets, wb.Stratified(2), store, filters=filters).results()
        for learners, datasets, filters in experiments
    ]


def get_file_states(directory):
    return {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in directory.rglob("*") if path.is_file()}


def test_store_is_reused_without_recomputing_a_fold(tmp_path):
    store = shutil.copytree(RELEASED_DIRECTORY / "store", tmp_path / "store")
    file_states = get_file_states(store)
    stored_results = run_stored_experiments(store)
    # A recomputed fold would be written to a new file, or would replace its old one.
    assert get_file_states(store) == file_states
    assert sum(map(len, stored_results)) == len(list(store.rglob("*.npy"))) == 18
    for actual, expected in zip(stored_results, run_stored_experiments(None), strict=True):
        pd.testing.assert_frame_equal(actual, expected, check_exact=True)


def test_dataset_digest_is_pinned():
    digest = wb.load(RELEASED_DIRECTORY / "mixed.arff").digest
    assert digest == "5d2c82db900e4492e009b173f29d5039a5faf21ee7214d61498b05be2db22079"


@pytest.mark.parametrize(
    ("file_name", "learner", "dataset_name", "filters"),
    [
        ("j48.model", "J48", "labor", None),
        ("filtered.model", "NaiveBayes", "iris", ["Normalize", "supervised.attribute.Discretize"]),
    ],
)
def test_model_equals_a_retrained_model(file_name, learner, dataset_name, filters):
    data = wb.load(get_example_path(dataset_name))
    actual = wb.load_model(RELEASED_DIRECTORY / file_name)
    expected = wb.train(learner, data, filters=filters)
    assert str(actual) == str(expected)
    assert actual.labels == data.labels
    pd.testing.assert_frame_equal(actual.predictions(data), expected.predictions(data), check_exact=True)


def test_study_has_every_fold():
    metrics = ["Percent_correct", "kappa", "F_measure", "rmse", "Area_under_ROC"]
    actual = wb.load_experiment(RELEASED_DIRECTORY / "study.arff").results(metrics=metrics)
    expected = wb.experiment(STUDY_LEARNERS, STUDY_DATASETS, wb.Stratified(2)).results(metrics=metrics)
    assert actual["learner"].unique().tolist() == ["J48 -C 0.25 -M 2", "NaiveBayes"]
    pd.testing.assert_frame_equal(actual.drop(columns="learner"), expected.drop(columns="learner"), check_dtype=False)


def test_arff_has_every_cell_label_and_weight():
    data = wb.load(RELEASED_DIRECTORY / "mixed.arff")
    frame = data.to_frame()
    np.testing.assert_array_equal(frame["dose"], [0.1, 1e-300, np.nan, 1 / 3, 2.5, -7])
    assert frame["city"].cat.categories.tolist() == ["a b", "Łódź", "it's", "unused"]
    assert frame["city"].cat.codes.tolist() == [1, 2, -1, 1, 0, 0]
    assert frame["visit"][0] == pd.Timestamp("2021-03-28 02:30:00.123")
    assert frame["comment"].dropna().tolist() == ["two\nlines", "?", "50%", "{x}", "plain"]
    assert frame["outcome"].cat.codes.tolist() == [0, 1, 1, 0, -1, 0]
    assert data.weights.tolist() == [1, 2.5, 1, 0.1, 1, 1]


def test_sparse_arff_has_every_cell():
    frame = wb.load(RELEASED_DIRECTORY / "sparse.arff").to_frame()
    expected_features = [[0, 1.5, 0], [2, 0, 0], [0, 0, 3], [0, 4, 0], [5, 0, 0], [0, 0, 6]]
    assert frame.iloc[:, :3].to_numpy().tolist() == expected_features
    assert frame["class"].tolist() == list("ababab")
