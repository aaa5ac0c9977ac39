import json
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment
from support import create_weighted_dataset, expect_close, get_example_path, load_example_dataset, run_weka_command_line

import wekabridge as wb
from wekabridge.errors import CrossCheckError, DataError, InputError, LearnerError, SplitError
from wekabridge.java.classes import get_class
from wekabridge.metrics import clusters as reference
from wekabridge.weka import class_lookup

CLUSTERER_NAMES = [
    "Canopy",
    "Cobweb",
    "EM -N 3",
    "FarthestFirst",
    "FilteredClusterer -W SimpleKMeans",
    "HierarchicalClusterer",
    "MakeDensityBasedClusterer",
    "SimpleKMeans",
]


def build_with_weka(command, frame):
    class_name, *options = get_class("weka.core.Utils").splitOptions(command)
    clusterer = get_class("weka.clusterers.AbstractClusterer").forName(class_name, options)
    clusterer.buildClusterer(wb.load(frame, target=False).to_weka().jobject)
    return clusterer


def evaluate_with_weka(clusterer, data):
    evaluation = get_class("weka.clusterers.ClusterEvaluation")()
    evaluation.setClusterer(clusterer)
    evaluation.evaluateClusterer(data.to_weka().jobject, "", False)
    return evaluation


@pytest.fixture
def frame():
    return load_example_dataset("iris").to_frame().set_axis([f"r{index}" for index in range(150)])


def test_every_built_in_clusterer_is_tested():
    class_names = class_lookup.list_installed_classes(class_lookup.CLUSTERERS)
    assert list(map(class_lookup.get_short_name, class_names)) == [name.split()[0] for name in CLUSTERER_NAMES]


@pytest.mark.parametrize("name", CLUSTERER_NAMES)
def test_result_equals_wekas_and_survives_saving(name, tmp_path):
    data = load_example_dataset("labor")
    clustering = wb.find_clusters(name, data, target="class")
    evaluation = evaluate_with_weka(build_with_weka(clustering.command, data.to_frame().iloc[:, :-1]), data)
    expected = list(evaluation.getClusterAssignments())
    assert clustering.assignments.tolist() == expected
    assert clustering.weka_report().endswith(f"{evaluation.clusterResultsToString()}\n")
    assert (clustering.log_likelihood or 0) == evaluation.getLogLikelihood()
    assert clustering.centroids.shape == (evaluation.getNumClusters(), 16)
    assert clustering.check.ok
    clustering.model.save(tmp_path / "clusters.model")
    for model in (wb.load_model(tmp_path / "clusters.model"), pickle.loads(pickle.dumps(clustering)).model):
        assert model.predict(data.to_frame().iloc[:, -2::-1]).tolist() == expected
        np.testing.assert_allclose(model.predict_proba(data).sum(axis=1), 1)


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(0, 14), st.sampled_from([*"abcd", None])), min_size=3, max_size=40))
def test_classes_to_clusters_text_equals_wekas(rows):
    frame = pd.DataFrame([*rows, (0, "a")], columns=["x", "y"])
    clustering = wb.find_clusters("SimpleKMeans -N 12", frame, target="y")
    evaluation = evaluate_with_weka(build_with_weka(clustering.command, frame[["x"]]), wb.load(frame))
    assert clustering.weka_report().endswith(f"{evaluation.clusterResultsToString()}\n")


def test_mapping_is_optimal_where_wekas_search_would_not_finish():
    generator = np.random.default_rng(0)
    frame = pd.DataFrame({"x": generator.random(2000), "y": generator.choice(list("abcdefghijklmnopqrst"), 2000)})
    clustering = wb.find_clusters("SimpleKMeans -N 20", frame, target="y")
    counts = pd.crosstab(frame["y"], clustering.assignments).to_numpy()
    assert clustering.error == expect_close(1 - counts[linear_sum_assignment(counts, maximize=True)].sum() / 2000)


def test_tables_have_the_explorers_values_and_the_frames_index(frame):
    clustering = wb.find_clusters("SimpleKMeans -N 3", frame, target="class")
    assert clustering.assignments.index.equals(frame.index)
    assert clustering.confusion().to_numpy().tolist() == [[0, 50, 0], [47, 0, 3], [14, 0, 36]]
    assert clustering.cluster_classes == {0: "Iris-versicolor", 1: "Iris-setosa", 2: "Iris-virginica"}
    assert clustering.centroids["sepallength"].round(4).tolist() == [5.8885, 5.006, 6.8462]
    assert (clustering.error, clustering.log_likelihood) == (17 / 150, None)


def test_centroids_default_to_the_mean_and_the_mode(frame):
    frame["count"] = np.arange(150)
    clustering = wb.find_clusters("HierarchicalClusterer -N 3", frame)
    groups = frame.groupby(clustering.assignments)
    np.testing.assert_allclose(clustering.centroids["count"], groups["count"].mean())
    assert clustering.centroids["class"].tolist() == groups["class"].agg(lambda labels: labels.mode()[0]).tolist()


def test_split_and_test_set_assign_the_evaluated_rows(frame):
    split = wb.find_clusters("SimpleKMeans -N 3", frame, ignore="class", train_percent=67)
    assert len(split.assignments) == 50
    assert split.assignments.tolist() == split.model.predict(frame.loc[split.assignments.index]).tolist()
    tested = wb.find_clusters("SimpleKMeans -N 3", frame[::2], ignore="class", test=frame[1::2].iloc[:, :4])
    clusterer = build_with_weka(tested.command, frame[::2].iloc[:, :4])
    evaluation = evaluate_with_weka(clusterer, wb.load(frame[1::2].iloc[:, :4], target=False))
    assert tested.assignments.to_dict() == dict(zip(frame.index[1::2], evaluation.getClusterAssignments(), strict=True))
    assert "user supplied test set: 75 instances\n\n\n=== Clustering" in tested.weka_report()
    assert "\n=== Evaluation on test set ===\nClustered Instances\n" in tested.weka_report()


def test_id_column_is_ignored_and_a_target_is_clustered(frame):
    expected = wb.find_clusters("SimpleKMeans -N 3", frame)
    for ignore in (None, ["id"]):
        actual = wb.find_clusters("SimpleKMeans -N 3", wb.load(frame.assign(id=range(150))), ignore=ignore)
        assert actual.assignments.equals(expected.assignments)
        assert list(actual.centroids) == list(frame)
        assert any("'class' is clustered too" in note for note in actual.notes)


@pytest.mark.parametrize("ignore", [None, "class"])
def test_model_applies_the_filters_of_its_data(frame, ignore, tmp_path):
    clustering = wb.find_clusters("EM -N 3", wb.load(frame).apply_filter("Standardize"), ignore=ignore)
    clustering.model.save(tmp_path / "em.model")
    assert wb.load_model(tmp_path / "em.model").predict(frame[::7]).tolist() == clustering.assignments[::7].tolist()


def test_model_files_are_exchanged_with_weka(frame, tmp_path, run_cli):
    path = get_example_path("iris")
    clusterer = build_with_weka("weka.clusterers.SimpleKMeans -N 3", frame.drop(columns=["sepalwidth", "class"]))
    header = get_class("weka.core.Instances")(wb.load(path, target=False).to_weka().jobject, 0)
    objects = [clusterer, header, get_class("java.util.stream.IntStream").of([1, 4]).toArray()]
    get_class("weka.core.SerializationHelper").writeAll(str(tmp_path / "explorer.model"), objects)
    expected = wb.find_clusters("SimpleKMeans -N 3", path, ignore=[1, 4]).assignments.tolist()
    assert wb.load_model(tmp_path / "explorer.model").predict(frame).tolist() == expected
    _, output, _ = run_cli("predict", tmp_path / "explorer.model", path, "--format", "json")
    assert [record["predicted"] for record in json.loads(output)] == expected
    assert "SimpleKMeans" in run_cli("info", tmp_path / "explorer.model")[1]
    assert run_cli("cluster", path, "-c", "SimpleKMeans -N 3", "-o", tmp_path / "ours.model")[0] == 0
    output = run_weka_command_line(tmp_path, "weka.clusterers.SimpleKMeans", "-l", tmp_path / "ours.model", "-T", path)
    assert output.count("50 ( 33%)") == 3


def test_weights_do_not_count_in_the_sizes():
    clustering = wb.find_clusters("SimpleKMeans", create_weighted_dataset(), target="class")
    assert clustering.confusion().to_numpy().sum() == create_weighted_dataset().to_frame()["class"].count()
    assert any("weights" in note for note in clustering.notes)


def test_disagreement_with_the_reference_raises(frame, monkeypatch):
    monkeypatch.setattr(reference, "count_clustering_errors", lambda *arguments: 18)
    with pytest.raises(CrossCheckError, match="number of errors"):
        wb.find_clusters("SimpleKMeans -N 3", frame, target="class")


@pytest.mark.parametrize(
    ("name", "options", "error_type", "expected_message"),
    [
        ("J48", {}, LearnerError, "J48 is a classifier; use wb.evaluate"),
        ("KMeans", {}, LearnerError, "Did you mean SimpleKMeans"),
        ("EM -bogus", {}, LearnerError, "wekabridge classifiers EM"),
        ("EM", {"target": "class", "train_percent": 50}, InputError, "at most one"),
        ("EM", {"target": "sepalwidth"}, DataError, "must be nominal"),
        ("EM", {"train_percent": 0.66}, SplitError, "whole number"),
        ("EM", {"ignore": "clas"}, DataError, "Did you mean class"),
        ("EM", {"ignore": range(5)}, DataError, "No column is left"),
    ],
)
def test_invalid_argument_raises(frame, name, options, error_type, expected_message):
    with pytest.raises(error_type, match=expected_message):
        wb.find_clusters(name, frame, **options)


def test_clusterer_as_a_classifier_names_the_function_or_the_command(frame, run_cli):
    with pytest.raises(LearnerError, match=r"SimpleKMeans is a clusterer; use wb\.find_clusters"):
        wb.evaluate("SimpleKMeans", frame)
    assert "use wekabridge cluster" in run_cli("evaluate", get_example_path("iris"), "-c", "SimpleKMeans")[2]
