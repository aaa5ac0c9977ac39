"""The allow-list applies to every stream that is read for a model, and accepts every model that can be saved."""

import pytest
from support import create_weka_classifier, get_example_path, load_example_dataset

import wekabridge as wb
from wekabridge.java.classes import get_class
from wekabridge.java.serialization import deserialize, serialize

FILTERED = "FilteredClassifier -W weka.classifiers.rules.ZeroR -F"


def write_model_file(path, is_clusterer, is_allowed):
    """Write a trained model. Its header can contain an object that is not on the allow-list."""
    rows = load_example_dataset("iris").to_weka().jobject
    if is_clusterer:
        rows.setClassIndex(-1)
        rows.deleteAttributeAt(4)
        model = get_class("weka.clusterers.SimpleKMeans")()
        model.buildClusterer(rows)
    else:
        model = create_weka_classifier("weka.classifiers.trees.J48")
        model.buildClassifier(rows)
    forbidden_object = get_class("java.net.URI")("urn:x")
    path.write_bytes(serialize(model if is_allowed else forbidden_object, rows.stringFreeStructure()))


@pytest.mark.parametrize(
    "template",
    [
        "SerializedClassifier -model {}",
        "InputMappedClassifier -L {}",
        "Vote -P {}",
        FILTERED + ' "weka.filters.supervised.attribute.AddClassification -classification -serialized {}"',
        FILTERED + ' "weka.filters.unsupervised.attribute.AddCluster -serialized {}"',
    ],
    ids=["SerializedClassifier", "InputMappedClassifier", "Vote", "AddClassification", "AddCluster"],
)
def test_file_that_a_scheme_names_is_filtered(template, tmp_path):
    data, is_clusterer = load_example_dataset("iris"), "AddCluster" in template
    write_model_file(tmp_path / "valid.model", is_clusterer, is_allowed=True)
    write_model_file(tmp_path / "invalid.model", is_clusterer, is_allowed=False)
    if not is_clusterer:
        assert len(wb.train(template.format((tmp_path / "valid.model").as_posix()), data).predict(data)) == 150
    with pytest.raises(wb.WekaBridgeError, match="allow-list"):
        wb.train(template.format((tmp_path / "invalid.model").as_posix()), data).predict(data)


def test_file_that_a_saved_model_names_is_filtered(tmp_path):
    data, inner_path = load_example_dataset("iris"), tmp_path / "inner.model"
    write_model_file(inner_path, is_clusterer=False, is_allowed=True)
    wb.train(f"SerializedClassifier -model {inner_path.as_posix()}", data).save(tmp_path / "outer.model")
    assert wb.load_model(tmp_path / "outer.model").predict(data)[0] == "Iris-setosa"
    write_model_file(inner_path, is_clusterer=False, is_allowed=False)
    with pytest.raises(wb.WekaBridgeError, match="allow-list"):
        wb.load_model(tmp_path / "outer.model").predict(data)
    # Other Java code in the process is not restricted.
    assert str(deserialize(inner_path.read_bytes())) == "urn:x"


def test_model_with_regular_expressions_loads(tmp_path):
    (tmp_path / "stop.txt").write_text("th.*\n")
    handler = f"weka.core.stopwords.RegExpFromFile -stopwords {(tmp_path / 'stop.txt').as_posix()}"
    data = wb.load(get_example_path("reviews_train.csv"), header=False, target=0)
    model = wb.train("NaiveBayesMultinomial", data, filters=f'StringToWordVector -stopwords-handler "{handler}"')
    model.save(tmp_path / "text.model")
    assert wb.load_model(tmp_path / "text.model").predict(data).tolist() == model.predict(data).tolist()
