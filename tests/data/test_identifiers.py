from uuid import UUID

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from sklearn.pipeline import make_pipeline

import wekabridge as wb
from wekabridge.errors import DataError
from wekabridge.io.column_types import is_id_name

ROW_COUNT = 120


@pytest.fixture
def frame():
    """Noise, sorted by class, so that only the ID predicts the class."""
    features = np.random.default_rng(1).normal(size=(ROW_COUNT, 3)).round(3)
    columns = {"patient_id": np.arange(ROW_COUNT) + 100, "a": features[:, 0], "b": features[:, 1], "c": features[:, 2]}
    return pd.DataFrame(columns).assign(y=np.repeat(["no", "yes"], ROW_COUNT // 2))


def get_probabilities(learner, data, **options):
    return wb.evaluate(learner, data, **options).predictions().filter(like="p(").to_numpy()


def test_id_names():
    id_names = ["ID", "id", "patient_id", "SubjectID", "subjectId", "Case ID", "row.id", "ID#", "x2id"]
    other_names = ["LIPID", "valid", "COVID", "idea", "id_type", "Madrid", "acid"]
    assert list(filter(is_id_name, id_names + other_names)) == id_names


@pytest.mark.parametrize(
    "convert_id", [int, "P{}".format, "{:05}".format, lambda number: f"{number}{'' if number % 9 else 'x'}"]
)
def test_id_column_is_not_a_feature_and_is_never_lost(frame, convert_id, tmp_path):
    frame["patient_id"] = frame["patient_id"].map(convert_id)
    frame.to_csv(tmp_path / "data.csv", index=False)
    wb.load(frame).save(tmp_path / "data.arff")
    expected = get_probabilities("RandomForest -I 5", frame.drop(columns="patient_id"))
    for source in (frame, tmp_path / "data.csv", tmp_path / "data.arff"):
        data = wb.load(source)
        predictions = wb.evaluate("RandomForest -I 5", data).predictions()
        np.testing.assert_array_equal(predictions.filter(like="p("), expected)
        assert predictions["patient_id"].tolist() == frame["patient_id"].iloc[predictions["row"]].tolist()
        assert data.to_frame()["patient_id"].tolist() == frame["patient_id"].tolist()
    pd.testing.assert_frame_equal(wb.load(frame).to_frame(), frame)
    assert "ID column" in wb.load(frame).notes[0]


def test_id_column_argument_and_drop(frame):
    assert wb.evaluate("J48", wb.load(frame, id_column=False)).summary().loc["pooled", "accuracy"] > 0.95
    renamed_frame = frame.rename(columns={"patient_id": "number"})
    assert wb.load(renamed_frame).id_columns == []
    assert wb.load(wb.load(renamed_frame), id_column="number").digest == wb.load(frame).digest
    assert wb.load(frame.assign(patient_id=frame["patient_id"] // 2)).id_columns == []
    assert wb.load(frame[["a", "y", "patient_id"]]).target.name == "y"
    assert wb.load(frame.assign(z=[{}] * ROW_COUNT), drop=["z", 1]).names == ["patient_id", "b", "c", "y"]
    with pytest.raises(DataError, match="more than one of"):
        wb.load(frame, target="y", drop="y")


def test_column_indices_of_schemes_count_the_id_column(frame, tmp_path):
    data, features = wb.load(frame), frame.drop(columns="patient_id")
    assert data.apply_filter("Remove -R 1").names == ["a", "b", "c", "y"]
    assert data.apply_filter("Remove -R 2").names == ["patient_id", "b", "c", "y"]
    for learner in ("NaiveBayes", LogisticRegression()):
        for command, expected_data in (("Remove -R 1", features), ("Remove -R 2", features.drop(columns="a"))):
            actual = get_probabilities(learner, data, filters=command)
            np.testing.assert_allclose(actual, get_probabilities(learner, expected_data))
    expected = wb.train("NaiveBayes", features.drop(columns="a")).predict_proba(features)
    for model in (
        wb.train("NaiveBayes", data, filters="Remove -R 2"),
        wb.train("NaiveBayes", data.apply_filter("Remove -R 2")),
    ):
        model.save(tmp_path / "id.model")
        for rows in (frame, features, features.iloc[:, :3].to_numpy()):
            np.testing.assert_allclose(wb.load_model(tmp_path / "id.model").predict_proba(rows), expected)


@pytest.mark.parametrize(
    "command",
    [
        "Randomize",
        "RemovePercentage -P 30",
        "unsupervised.instance.Resample",
        "SubsetByExpression -E ATT1>150",
        "SpreadSubsample -X 20",
    ],
)
def test_ids_follow_their_rows_through_a_filter(frame, command):
    output = wb.load(frame).apply_filter(command).to_frame()
    assert len(output) > 10
    assert output["a"].tolist() == frame.set_index("patient_id")["a"][output["patient_id"]].tolist()


def test_id_is_optional_in_new_rows_and_appears_in_predictions(frame, tmp_path, run_cli):
    frame.to_csv(tmp_path / "data.csv", index=False)
    model = wb.train("J48", frame)
    assert model.predictions(frame[5:6])["patient_id"].tolist() == [105]
    assert "patient_id" not in model.predictions(frame.drop(columns="patient_id"))
    model.save(tmp_path / "id.model")
    _, output, _ = run_cli("predict", tmp_path / "id.model", tmp_path / "data.csv")
    assert output.startswith("row,patient_id,predicted,p(no),p(yes)\n0,100,")


def test_groups_column_is_not_a_feature_and_stays_in_one_fold(frame, tmp_path, run_cli):
    sites = np.arange(ROW_COUNT) // 10
    grouped_frame = frame.assign(site=sites)[["site", "a", "b", "y"]]
    expected = get_probabilities("J48", grouped_frame.drop(columns="site"), split=GroupKFold(4), groups=sites)
    np.testing.assert_array_equal(get_probabilities("J48", grouped_frame, split=GroupKFold(4), groups="site"), expected)
    assert (wb.evaluate("J48", grouped_frame, groups="site").predictions().groupby("site")["fold"].nunique() == 1).all()
    grouped_frame.to_csv(tmp_path / "data.csv", index=False)
    for command in ("evaluate", "experiment"):
        status, output, _ = run_cli(command, tmp_path / "data.csv", "-c", "J48", "--groups", "site", "--folds", 3)
        assert (status, "StratifiedGroupKFold(n_splits=3" in output) == (0, True)


@pytest.mark.parametrize("id_column", [None, False])
def test_reproduce_uses_the_id_as_the_output_did(frame, id_column, tmp_path):
    frame.to_csv(tmp_path / "data.csv", index=False)
    output = wb.evaluate("J48", wb.load(frame, id_column=id_column)).weka_report()
    outcome = wb.reproduce(output, tmp_path / "data.csv", max_seed=1)
    assert outcome.matches
    assert ("id_column=False" in outcome.script) == (id_column is False)


def test_id_column_survives_each_export(frame):
    data = wb.load(frame.rename(columns={"patient_id": "number"}), id_column="number")
    for source in (data.to_frame(), data.to_weka(), data.to_liac()):
        assert wb.load(source).id_columns == ["number"]
    assert wb.load(frame.assign(patient_id=[UUID(int=index) for index in frame.index])).id_columns == ["patient_id"]


def test_estimators_detect_id_columns_unless_that_is_disabled(frame):
    X, y = frame.drop(columns="y"), frame["y"]
    assert list(wb.WekaFilter("Normalize").fit(X).get_feature_names_out()) == ["a", "b", "c"]
    assert "patient_id" not in str(wb.WekaClassifier("J48").fit(X, y).model_)
    assert "patient_id" in str(wb.WekaClassifier("J48", id_column=False).fit(X, y).model_)
    data = wb.load(frame, id_column=False)
    actual = get_probabilities(make_pipeline(wb.WekaClassifier("J48")), data)
    np.testing.assert_array_equal(actual, get_probabilities("J48", data))


@pytest.mark.parametrize(
    ("command", "command_without_id"),
    [
        ("RandomProjection -N 2", "RandomProjection -N 2"),
        ("PrincipalComponents", "PrincipalComponents"),
        ("AddCluster -I 1,2", "AddCluster -I 1"),
        ("Discretize -R 2", "Discretize -R 1"),
    ],
)
def test_only_column_options_count_the_id_column(frame, command, command_without_id):
    actual = wb.load(frame).apply_filter(f"unsupervised.attribute.{command}").to_frame()
    expected = wb.load(frame, drop="patient_id").apply_filter(f"unsupervised.attribute.{command_without_id}").to_frame()
    pd.testing.assert_frame_equal(actual.drop(columns="patient_id"), expected)


def test_series_of_weights_matches_arrays_by_position(frame):
    frame = frame.sample(frac=1, random_state=0)
    data = wb.load((frame[["a"]].to_numpy(), frame["y"].to_numpy()), weights=frame["patient_id"])
    assert data.weights.tolist() == frame["patient_id"].tolist()
