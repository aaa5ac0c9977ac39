import gzip

import pytest
from support import expect_close, get_example_path, load_example_dataset, run_weka_command_line

import wekabridge as wb
from wekabridge.errors import DataError
from wekabridge.java.classes import get_class
from wekabridge.java.serialization import serialize

pytestmark = pytest.mark.platform

CSV_OUTPUT_OPTIONS = ["-classifications", "weka.classifiers.evaluation.output.prediction.CSV -decimals 14"]


def parse_weka_predictions(output):
    """Return the predicted labels and their probabilities."""
    rows = [line.split(",") for line in output.split("inst#")[-1].splitlines()[1:] if line]
    return [row[2].partition(":")[2] for row in rows], [float(row[4]) for row in rows]


def test_models_are_exchanged_with_wekas_command_line(tmp_path):
    data_path, class_name = get_example_path("vote"), "weka.classifiers.bayes.NaiveBayes"
    trained_model = wb.train("NaiveBayes", data_path)
    trained_model.save(tmp_path / "python.model")
    output = run_weka_command_line(
        tmp_path, class_name, "-l", tmp_path / "python.model", "-T", data_path, *CSV_OUTPUT_OPTIONS
    )
    expected_labels, expected_probabilities = parse_weka_predictions(output)
    run_weka_command_line(tmp_path, class_name, "-t", data_path, "-no-cv", "-d", tmp_path / "weka.model.gz")
    for model in (trained_model, wb.load_model(tmp_path / "weka.model.gz")):
        assert model.predict(data_path).tolist() == expected_labels
        assert model.predict_proba(data_path).max(axis=1).tolist() == expect_close(expected_probabilities)


def test_text_model_with_long_labels_loads(tmp_path):
    frame = wb.load(get_example_path("reviews_train.csv"), header=False, target=0).to_frame()
    frame["column1"] = frame["column1"].astype(str) * 100
    model = wb.train(wb.text.naive_bayes(), wb.load(frame, target=0))
    model.save(tmp_path / "text.model")
    assert wb.load_model(tmp_path / "text.model").predict(frame).tolist() == model.predict(frame).tolist()


@pytest.mark.parametrize("is_nested", [False, True])
def test_class_outside_the_allow_list_raises(write_file, is_nested):
    java_object = get_class("java.net.URI")("urn:x")
    if is_nested:
        java_object = get_class("weka.core.SerializedObject")(java_object, True)
    with pytest.raises(DataError, match=r"java\.net\.URI, which is not on the allow-list"):
        wb.load_model(write_file(serialize(java_object), "invalid.model"))


def test_damaged_file_raises(write_file, tmp_path):
    wb.train("J48", load_example_dataset("iris")).save(tmp_path / "valid.model.gz")
    valid_content = gzip.decompress((tmp_path / "valid.model.gz").read_bytes())
    for content in (b"", b"text", valid_content[:500], valid_content[:-50]):
        with pytest.raises(DataError, match=r"Cannot load .*invalid\.model"):
            wb.load_model(write_file(content, "invalid.model"))
