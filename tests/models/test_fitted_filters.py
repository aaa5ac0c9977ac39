"""A model applies its training data's fitted filters to new rows, exactly once."""

import pickle
import re

import numpy as np
import pandas as pd
import pytest
from support import create_weka_classifier, get_example_path, load_example_dataset, run_weka_command_line

import wekabridge as wb
from wekabridge.errors import DataError
from wekabridge.java.classes import get_class
from wekabridge.weka.options import split_options

FILTER_CHAINS = [
    ["Normalize"],
    ["supervised.attribute.Discretize"],
    ["Standardize", "Remove -R 1,3", "unsupervised.attribute.PrincipalComponents"],
    ["unsupervised.instance.Resample -S 3", "Normalize", "RemovePercentage -P 20"],
    ["RemoveWithValues -C 2 -S 90", "Center", "ClassBalancer"],
    ["supervised.attribute.AttributeSelection", "Normalize"],
    [
        'MultiFilter -F "weka.filters.unsupervised.instance.RemoveWithValues -C 2 -S 90" '
        '-F "weka.filters.unsupervised.attribute.Normalize"'
    ],
]


def split_dataset(name, train_row_count):
    frame = load_example_dataset(name).to_frame()
    return wb.load(frame[:train_row_count]), wb.load(frame[train_row_count:])


def apply_filters(data, commands):
    for command in commands:
        data = data.apply_filter(command)
    return data


def predict_with_batch_filters(commands, train_data, test_data):
    """Weka's batch filtering: each filter is fitted to the training rows, and then applied to the test rows."""
    train_rows, test_rows = train_data.to_weka().jobject, test_data.to_weka().jobject
    filter_class = get_class("weka.filters.Filter")
    for command in commands:
        members = re.findall(r'"(.*?)"', command) if command.startswith("MultiFilter") else [command]
        for member in members:
            name, *options = split_options(member)
            java_filter = get_class("weka.core.Utils").forName(
                filter_class.class_, f".{name}".removeprefix(".weka"), options
            )
            java_filter.setInputFormat(train_rows)
            train_rows = filter_class.useFilter(train_rows, java_filter)
            if ".instance." not in str(java_filter.getClass().getName()):
                test_rows = filter_class.useFilter(test_rows, java_filter)
    classifier = create_weka_classifier("weka.classifiers.trees.J48")
    classifier.buildClassifier(train_rows)
    return np.array([list(classifier.distributionForInstance(row)) for row in test_rows])


@pytest.mark.parametrize("commands", FILTER_CHAINS, ids=lambda commands: commands[0].split()[0])
def test_raw_and_separately_filtered_rows_match_batch_filtering(commands, tmp_path):
    train_data, test_data = split_dataset("diabetes", 600)
    expected = predict_with_batch_filters(commands, train_data, test_data)
    filtered_data = apply_filters(train_data, commands)
    model = wb.train("J48", filtered_data)
    model.save(tmp_path / "filtered.model")
    test_data.save(tmp_path / "test.csv")
    features = test_data.to_frame().drop(columns="class")
    refitted_data = test_data.apply_filter("Standardize")
    for candidate in (model, wb.load_model(tmp_path / "filtered.model"), pickle.loads(pickle.dumps(model))):
        for rows in (test_data, features, features.to_numpy(), tmp_path / "test.csv", refitted_data):
            np.testing.assert_array_equal(candidate.predict_proba(rows), expected)
    for rows in (test_data, refitted_data):
        predictions = wb.evaluate("J48", filtered_data, test=rows).predictions()
        np.testing.assert_array_equal(predictions.filter(like="p("), expected)
        assert predictions["actual"].tolist() == test_data.to_frame()["class"].tolist()


def test_filtered_training_rows_are_not_filtered_again(tmp_path):
    data = load_example_dataset("diabetes").apply_filter("Normalize")
    wb.train("J48", data).save(tmp_path / "filtered.model")
    model = wb.load_model(tmp_path / "filtered.model")
    frame = data.to_frame()
    for name in ("filtered.arff", "filtered.csv"):
        data.save(tmp_path / name)
    for rows in (data, frame, frame.iloc[:, :-1].to_numpy(), tmp_path / "filtered.arff", tmp_path / "filtered.csv"):
        assert (model.predict(rows) == frame["class"]).sum() == 646  # the Explorer's 84.1146% on the training set
    expected = model.predict(data)
    np.testing.assert_array_equal(model.predict(frame[:50]), expected[:50])
    np.testing.assert_array_equal(model.predict(data.apply_filter("RemoveRange -R 51-last")), expected[:50])


def test_separately_filtered_rows_keep_their_own_row_selection():
    train_data, test_data = split_dataset("diabetes", 600)
    model = wb.train("J48", train_data.apply_filter("Normalize"))
    rows = apply_filters(test_data, ["Normalize", "RemoveRange -R 1-100"])
    np.testing.assert_array_equal(model.predict_proba(rows), model.predict_proba(test_data)[100:])


def test_separately_filtered_file_or_frame_raises_unless_it_is_declared_prefiltered(tmp_path):
    train_data, test_data = split_dataset("diabetes", 600)
    filtered_data = train_data.apply_filter("Normalize")
    model = wb.train("J48", filtered_data)
    test_data.apply_filter("Normalize").save(tmp_path / "refitted.arff")
    for rows in (tmp_path / "refitted.arff", test_data.apply_filter("Normalize").to_frame()):
        with pytest.raises(DataError, match=r"Normalize separately.*prefiltered=True"):
            model.predict(rows)
    subset = pd.DataFrame(filtered_data.to_frame()[:50].to_dict())
    np.testing.assert_array_equal(model.predict(wb.load(subset, prefiltered=True)), model.predict(filtered_data)[:50])


def test_model_without_the_fitted_filter_rejects_raw_and_refitted_rows(tmp_path):
    train_data, test_data = split_dataset("diabetes", 600)
    train_data.apply_filter("Normalize").save(tmp_path / "normalized.arff")
    model = wb.train("J48", tmp_path / "normalized.arff")
    assert len(model.predict(tmp_path / "normalized.arff")) == 600
    for rows in (test_data, test_data.to_frame(), test_data.apply_filter("Normalize")):
        with pytest.raises(DataError, match="does not have the fitted filter"):
            model.predict(rows)


def test_removed_columns_are_optional():
    data = load_example_dataset("iris")
    model = wb.train("J48", apply_filters(data, ["Normalize", "Remove -R 1-2"]))
    rows = data.to_frame()[["petallength", "petalwidth"]]
    np.testing.assert_array_equal(model.predict(rows), model.predict(data))


def test_filter_that_changes_the_target_also_changes_that_of_the_test_rows(tmp_path):
    frame = pd.DataFrame({"x": np.arange(40.0), "y": [0, 1] * 5 + [7] * 30})
    data = apply_filters(wb.load(frame, numeric="y"), ["NumericToNominal -R last", "Normalize"])
    predictions = wb.evaluate("IBk", data, test=frame[::-1]).predictions()
    assert predictions["predicted"].tolist() == predictions["actual"].tolist() == list(map(str, frame["y"][::-1]))
    wb.train("IBk", data).save(tmp_path / "target.model")
    assert wb.load_model(tmp_path / "target.model").predict([[39.0]]).tolist() == ["7"]


def test_documents_go_through_the_training_vocabulary(tmp_path):
    train_data, test_data = (
        wb.load(get_example_path(f"reviews_{name}.csv"), header=False, target=0) for name in ("train", "heldout")
    )
    wb.train("NaiveBayesMultinomial", train_data.apply_filter("StringToWordVector")).save(tmp_path / "text.model")
    expected = wb.train("NaiveBayesMultinomial", train_data, filters="StringToWordVector").predict_proba(test_data)
    for rows in (test_data, test_data.apply_filter("StringToWordVector")):
        np.testing.assert_array_equal(wb.load_model(tmp_path / "text.model").predict_proba(rows), expected)


def test_row_filter_in_filters_does_not_drop_new_rows():
    data = load_example_dataset("diabetes")
    assert None not in wb.train("J48", data, filters="RemoveWithValues -C 2 -S 90").predict(data)


def test_weka_predicts_raw_rows_with_the_saved_file(tmp_path):
    data = apply_filters(load_example_dataset("diabetes"), ["Normalize", "Remove -R 4"])
    model = wb.train("J48", data)
    model.save(tmp_path / "filtered.model")
    arguments = ["-l", tmp_path / "filtered.model", "-T", get_example_path("diabetes")]
    output = run_weka_command_line(tmp_path, "weka.classifiers.meta.FilteredClassifier", *arguments)
    correct_count = int(re.search(r"Correctly Classified Instances +(\d+)", output)[1])
    assert correct_count == (model.predict(data) == data.to_frame()["class"]).sum() > 600
    assert "J48 pruned tree" in output
    assert len(get_class("weka.core.SerializationHelper").readAll(str(tmp_path / "filtered.model"))) == 2


@pytest.mark.parametrize("labels", [(3, 10), (False, True), (0.5, 1.5), ("1", "2")])
def test_loaded_model_keeps_the_types_of_its_labels(labels, tmp_path):
    X, y = np.arange(20.0)[:, None], np.repeat(labels, 10)
    wb.train("J48", wb.load((X, y), nominal=-1)).save(tmp_path / "typed.model")
    predicted = wb.load_model(tmp_path / "typed.model").predict(X).tolist()
    assert predicted == y.tolist()
    assert type(predicted[0]) is type(labels[0])


@pytest.mark.parametrize("command", ["AddID", "AddExpression", "NumericToNominal -R 1", "MakeIndicator", "Obfuscate"])
def test_filter_that_changes_the_header_accepts_raw_and_filtered_frames(command):
    raw_data = load_example_dataset("iris")
    data = raw_data.apply_filter(command)
    model = wb.train("REPTree", data)
    np.testing.assert_array_equal(model.predict(data.to_frame()[:70]), model.predict(data)[:70])
    if command != "AddID":  # it continues its numbering
        np.testing.assert_array_equal(model.predict(raw_data.to_frame()), model.predict(data))


def test_renamed_classes_apply_to_the_raw_training_rows_as_a_test_set():
    raw_data = load_example_dataset("labor")
    data = raw_data.apply_filter("RenameNominalValues -R last -N good:accepted")
    assert wb.evaluate("J48", data, test=raw_data).predictions()["actual"].tolist() == data.to_frame()["class"].tolist()


@pytest.mark.parametrize("command", ["Normalize", "Randomize", "ClassOrder -C 1"])
@pytest.mark.parametrize("labels", [[0, 1], [False, True]])
def test_filter_keeps_the_type_of_the_labels(command, labels):
    frame = pd.DataFrame({"x": [0.0, 5.0] * 20, "y": labels * 20})
    predicted = wb.train("J48", wb.load(frame).apply_filter(command)).predict(frame)
    assert (predicted == frame["y"]).all()


def test_filter_on_one_side_only_is_undone_or_raises():
    data = load_example_dataset("diabetes")
    normalized_data = data.apply_filter("Normalize")
    model = wb.train("J48", data, filters="Normalize")
    np.testing.assert_array_equal(model.predict(normalized_data), model.predict(data))
    with pytest.raises(DataError, match="Pass the raw rows"):
        model.predict(normalized_data.to_frame())
    with pytest.raises(DataError, match="was filtered with Normalize"):
        wb.train("J48", normalized_data.to_frame()).predict(data)


def test_weka_applies_the_filters_after_a_removed_id_column(tmp_path):
    frame = load_example_dataset("diabetes").to_frame()
    frame.insert(0, "id", range(len(frame)))
    wb.train("J48", apply_filters(wb.load(frame), ["Remove -R 1", "Normalize"])).save(tmp_path / "j48.model")
    arguments = ["-l", tmp_path / "j48.model", "-T", get_example_path("diabetes")]
    assert "84.1146 %" in run_weka_command_line(tmp_path, "weka.classifiers.meta.FilteredClassifier", *arguments)
