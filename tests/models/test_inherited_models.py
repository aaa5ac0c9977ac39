"""Models that Weka has saved. The expected predictions are Weka's."""

import csv
import io
import json
import re

import numpy as np
import pandas as pd
import pytest
from support import (
    WEKA_FILE_DIRECTORY,
    create_weka_classifier,
    expect_close,
    get_example_path,
    load_example_dataset,
    run_command,
)

import wekabridge as wb
from wekabridge.errors import DataError, LearnerError
from wekabridge.java.classes import get_class

HEADERLESS_DIRECTORY = WEKA_FILE_DIRECTORY / "model-without-header"


def read_expected_labels(path):
    return [label.strip() for label in json.loads(path.read_text("utf-8"))]


def save_as_the_explorer_does(command, data, path):
    instances = data.to_weka().jobject
    classifier = create_weka_classifier(command)
    classifier.buildClassifier(instances)
    header = get_class("weka.core.Instances")(instances, 0)
    get_class("weka.core.SerializationHelper").writeAll(str(path), [classifier, header])
    return classifier


@pytest.mark.parametrize(
    ("model_path", "data_name"),
    [
        ("model-csv-whitespace-bom/byte_order_mark.model", "byte_order_mark.csv"),
        ("model-csv-whitespace-bom/space_after_comma.model", "space_after_comma.csv"),
        ("model-value-preserving-filter/all_filter.model", "unlabelled.arff"),
    ],
)
def test_predictions_equal_wekas(model_path, data_name):
    path = WEKA_FILE_DIRECTORY / model_path
    predicted = wb.load_model(path).predict(path.with_name(data_name))
    assert [label.strip() for label in predicted] == read_expected_labels(path.with_suffix(".expected.json"))


def test_names_and_labels_match_in_another_letter_case():
    frame = load_example_dataset("weather.nominal").to_frame()
    model = wb.train("J48", frame)
    shouted_frame = frame.astype(str).apply(lambda column: column.str.upper()).rename(columns=str.upper)
    assert model.predict(shouted_frame).tolist() == frame["play"].tolist()


def test_model_without_a_header_requires_an_arff_file_or_the_training_data():
    expected = read_expected_labels(HEADERLESS_DIRECTORY / "expected.json")
    model_path, rows_path = HEADERLESS_DIRECTORY / "classifier.model", HEADERLESS_DIRECTORY / "unlabelled.arff"
    frame = wb.load(rows_path).to_frame().iloc[:, -2::-1]
    assert wb.load_model(model_path).predict(rows_path).tolist() == expected
    assert wb.load_model(model_path, HEADERLESS_DIRECTORY / "train.arff").predict(frame).tolist() == expected
    with pytest.raises(DataError, match="training_data="):
        wb.load_model(model_path).predict(frame)


@pytest.mark.parametrize("command", ["Normalize", "supervised.attribute.Discretize"])
def test_training_data_refits_the_preprocess_filters(tmp_path, command):
    raw_path, model_path = get_example_path("diabetes"), tmp_path / "j48.model"
    filtered_data = wb.load(raw_path).apply_filter(command)
    classifier = save_as_the_explorer_does("weka.classifiers.trees.J48", filtered_data, model_path)
    expected = [list(classifier.distributionForInstance(row)) for row in filtered_data.to_weka().jobject][:50]
    raw_frame = wb.load(raw_path).to_frame()[:50]
    np.testing.assert_array_equal(wb.load_model(model_path, raw_path).predict_proba(raw_frame), expected)
    with pytest.raises(DataError):
        wb.load_model(model_path).predict(raw_frame)
    with pytest.raises(DataError, match="not the data on which the model was trained"):
        wb.load_model(model_path, get_example_path("iris"))


def test_model_from_weka_3_6_names_the_version():
    with pytest.raises(DataError, match=r"J48\.model: it was saved by Weka 3\.6"):
        wb.load_model(WEKA_FILE_DIRECTORY / "model-weka-3-6" / "J48.model")


def test_model_whose_options_cannot_be_read_still_predicts(tmp_path):
    """A classifier from before Weka 3.7.13 has no batch size."""
    data = load_example_dataset("iris")
    classifier = save_as_the_explorer_does("weka.classifiers.trees.J48", data, tmp_path / "j48.model")
    classifier.setBatchSize(None)
    get_class("weka.core.SerializationHelper").write(str(tmp_path / "j48.model"), classifier)
    assert wb.load_model(tmp_path / "j48.model").evaluate(data).summary().loc["pooled", "accuracy"] == 0.98


def test_saved_model_is_scored_without_training(tmp_path, run_cli):
    frame = load_example_dataset("diabetes").to_frame()
    test_data = wb.load(frame[500:])
    test_data.save(tmp_path / "test.arff")
    classifier = save_as_the_explorer_does("weka.classifiers.trees.J48", wb.load(frame[:500]), tmp_path / "j48.model")
    evaluation = get_class("weka.classifiers.Evaluation")(test_data.to_weka().jobject)
    evaluation.evaluateModel(classifier, test_data.to_weka().jobject)
    model = wb.load_model(tmp_path / "j48.model")
    assert model.evaluate(test_data).summary().loc["pooled", "kappa"] == expect_close(evaluation.kappa())
    status, output, _ = run_cli(
        "evaluate", tmp_path / "test.arff", "--model", tmp_path / "j48.model", "--format", "weka"
    )
    assert status == 0
    assert float(re.search(r"Kappa statistic +(\S+)", output)[1]) == round(evaluation.kappa(), 4)
    for trained_learner in (model, classifier):
        with pytest.raises(LearnerError, match="already trained"):
            wb.evaluate(trained_learner, test_data)


def test_one_row_is_a_dict_or_a_series():
    frame = load_example_dataset("weather.numeric").to_frame()
    model = wb.train("J48", frame)
    assert model.predict(frame.iloc[2]).tolist() == model.predict(frame.iloc[2].to_dict()).tolist() == ["yes"]


def test_dates_have_the_order_of_the_training_file(write_file, tmp_path):
    train_path = write_file("day,y\n13/01/2021,a\n20/02/2021,a\n15/10/2021,b\n25/11/2021,b\n", "train.csv")
    wb.train("J48", train_path).save(tmp_path / "dates.model")
    rows_path = write_file("day\n01/11/2021\n11/01/2021\n")
    assert wb.load_model(tmp_path / "dates.model").predict(rows_path).tolist() == ["b", "a"]


@pytest.mark.platform
def test_predict_command_reads_standard_input_and_keeps_columns(tmp_path):
    wb.train("IBk", pd.DataFrame({"x": [1, 9], "y": ["low", "high"]})).save(tmp_path / "ibk.model")
    arguments = ["predict", tmp_path / "ibk.model", "-", "--keep-columns", "name,x"]
    process = run_command(*arguments, stdin="name,x\nŁódź,1.50\n007,8\n".encode())
    rows = list(csv.DictReader(io.StringIO(process.stdout.decode())))
    assert [(row["name"], row["x"], row["predicted"]) for row in rows] == [
        ("Łódź", "1.50", "low"),
        ("007", "8", "high"),
    ]


def test_info_command_shows_the_scheme_header_and_filters(run_cli):
    status, output, _ = run_cli("info", WEKA_FILE_DIRECTORY / "model-value-preserving-filter" / "all_filter.model")
    names = wb.load(WEKA_FILE_DIRECTORY / "model-value-preserving-filter" / "train.arff").names
    assert status == 0
    assert all(text in output for text in ["weka.classifiers.", "weka.filters.AllFilter", *names])
