import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import minmax_scale
from support import expect_close, get_example_path, load_example_dataset

import wekabridge as wb
from wekabridge.errors import DataError, LearnerError


def test_types_and_weights_can_be_specified(write_file):
    path = write_file("a,b,c,y\n1,2,x,0\n2,3,y,1\n2,3,x,1\n")
    assert [attribute.kind for attribute in wb.load(path).attributes] == ["numeric", "numeric", "nominal", "nominal"]
    data = wb.load(path, nominal=["a"], text="c", numeric="y")
    assert [attribute.kind for attribute in data.attributes] == ["nominal", "numeric", "string", "numeric"]
    weighted_data = wb.load(path, weights="b")
    assert (weighted_data.names, weighted_data.weights.tolist()) == (["a", "c", "y"], [2, 3, 3])


def test_declared_type_changes_only_on_request():
    assert wb.load(get_example_path("cpu"), target="CHMIN").labels == []
    assert wb.load(get_example_path("cpu"), target="CHMIN", nominal="CHMIN").labels[:3] == ["0", "1", "2"]


@pytest.mark.parametrize("source", [get_example_path("iris"), pd.DataFrame({"x": [1, 2], "y": ["a", "b"]})])
def test_members_cannot_be_modified(source):
    for data in (wb.load(source), pickle.loads(pickle.dumps(wb.load(source)))):
        with pytest.raises(ValueError, match="read-only"):
            data.weights[0] = 5
        with pytest.raises(ValueError, match="WRITEABLE"):
            data.weights.flags.writeable = True
        for name in ("weights", "relation", "names", "target", "new_member"):
            with pytest.raises(AttributeError):
                setattr(data, name, None)


def test_modifying_the_source_or_an_export_does_not_change_the_data():
    weights = np.ones(2)
    frame = pd.DataFrame({"x": [1.0, 2.0], "y": ["a", "b"]}, index=pd.Index([7, 8], name="row"))
    expected = frame.assign(weight=1.0).copy()
    expected.index = expected.index.copy()
    data = wb.load(frame, weights=weights)
    for modified_frame in (frame, data.to_frame(weights="weight")):
        modified_frame.iloc[0, 0] = -1
        modified_frame.index.name = "changed"
    weights[0] = 5
    data.names.clear()
    data.to_weka().get_instance(0).set_value(0, -1)
    pd.testing.assert_frame_equal(data.to_frame(weights="weight"), expected)


def test_wrapper_instances_are_copied():
    instances = load_example_dataset("iris").to_weka()
    data = wb.load(instances)
    instances.get_instance(0).set_value(0, -1)
    instances.jobject.attribute(0).setWeight(3)
    assert data.digest == load_example_dataset("iris").digest


def test_unlabelled_data_has_no_target(write_file):
    data = wb.load(write_file("a,b\n0.5,1\n1.5,2\n2.5,1\n"), target=False)
    assert (data.target, data.labels, data.attributes[-1].kind) == (None, [], "numeric")
    assert data.to_weka().class_index == -1
    assert wb.load(data, nominal="b").target is None
    assert pickle.loads(pickle.dumps(data)).target is None
    assert data.with_target("a").target.name == "a"
    assert "no class" in repr(data)
    assert "Class: none" in data._repr_html_()


def test_filter_transforms_the_last_column_of_unlabelled_data():
    frame = load_example_dataset("cpu").to_frame()
    for data in (wb.load(frame, target=False), load_example_dataset("cpu").with_target(False)):
        normalized_data = data.apply_filter("Normalize")
        assert normalized_data.target is None
        assert normalized_data.to_frame().to_numpy() == expect_close(minmax_scale(frame))


@pytest.mark.parametrize("function", [wb.evaluate, wb.train, wb.experiment])
def test_supervised_learning_requires_a_target(function):
    with pytest.raises(DataError, match=r"no target.*target="):
        function("J48", load_example_dataset("iris").with_target(False))


def test_ambiguous_filter_name_lists_both_classes():
    with pytest.raises(LearnerError, match=r"unsupervised\.attribute\.Discretize and .*\.supervised"):
        load_example_dataset("iris").apply_filter(line="Discretize")
