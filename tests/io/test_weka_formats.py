"""XRFF, JSON, libsvm, C4.5 and .bsi files, checked with Weka's own file converters."""

import json

import numpy as np
import pandas as pd
import pytest
from support import WEKA_FILE_DIRECTORY, convert_to_rows, load_example_dataset

import wekabridge as wb
from wekabridge.errors import DataError
from wekabridge.java.classes import get_class

pytestmark = pytest.mark.platform

XRFF_TEXT = (WEKA_FILE_DIRECTORY / "weka-file-formats" / "data.xrff").read_text()
ARFF_HEADER = "@relation r\n@attribute a numeric\n@attribute y {x,z}\n"


def save_with_weka(data, path, saver_name):
    saver = get_class(f"weka.core.converters.{saver_name}")()
    saver.setInstances(data.to_weka().jobject)
    saver.setFile(get_class("java.io.File")(str(path)))
    saver.writeBatch()


def load_with_weka(path, loader_name):
    loader = get_class(f"weka.core.converters.{loader_name}")()
    loader.setSource(get_class("java.io.File")(str(path)))
    return wb.load(loader.getDataSet())


@pytest.mark.parametrize(("suffix", "prefix"), [(".xrff", "XRFF"), (".json", "JSON"), (".names", "C45")])
def test_files_are_exchanged_with_weka(tmp_path, suffix, prefix):
    data = load_example_dataset("labor")
    save_with_weka(data, tmp_path / f"weka{suffix}", f"{prefix}Saver")
    data.save(tmp_path / f"ours{suffix}")
    assert convert_to_rows(wb.load(tmp_path / f"weka{suffix}")) == convert_to_rows(data)
    assert convert_to_rows(load_with_weka(tmp_path / f"ours{suffix}", f"{prefix}Loader")) == convert_to_rows(data)


@pytest.mark.parametrize("suffix", [".xrff", ".json", ".xrff.gz"])
def test_round_trip_keeps_every_digit_and_the_target(tmp_path, suffix):
    frame = pd.DataFrame({"y": ["Łódź", "a<b&c", "Łódź"], "x": [1e-9, 0.1 + 0.2, np.nan]})
    data = wb.load(frame, target="y")
    data.save(tmp_path / f"data{suffix}")
    assert wb.load(tmp_path / f"data{suffix}").digest == data.digest


def test_json_escapes_are_decoded(tmp_path):
    path = tmp_path / "data.json"
    wb.load(pd.DataFrame({"x": [1, 2], "y": ["Łódź", "😀"]})).save(path)
    path.write_text(json.dumps(json.loads(path.read_text("utf-8"))))
    assert wb.load(path).labels == ["Łódź", "😀"]


def test_libsvm_label_is_a_class_and_a_test_file_may_omit_the_last_columns(write_file, tmp_path):
    data = wb.load(write_file("# comment\n+1 1:0.5 3:2\n-1 2:1\n+1 3:1\n\n", "train.libsvm"))
    assert convert_to_rows(data) == [[0.5, 0, 2, "1"], [0, 1, 0, "-1"], [0, 0, 1, "1"]]
    assert wb.train("IBk", data).predict(write_file("-1 2:1\n", "test.libsvm")).tolist() == [-1]
    load_example_dataset("iris").save(tmp_path / "iris.libsvm")
    expected = [row[:-1] for row in convert_to_rows(load_example_dataset("iris"))]
    assert [row[:-1] for row in convert_to_rows(load_with_weka(tmp_path / "iris.libsvm", "LibSVMLoader"))] == expected


@pytest.mark.parametrize(("name", "suffix"), [("labor", ".libsvm"), ("cpu", ".names")])
def test_format_that_cannot_store_the_data_raises_and_writes_nothing(tmp_path, name, suffix):
    with pytest.raises(DataError, match=r"Save as \.arff"):
        load_example_dataset(name).save(tmp_path / f"data{suffix}")
    assert not list(tmp_path.iterdir())


def test_serialized_instances_load_through_the_allow_list(tmp_path):
    data = load_example_dataset("labor")
    save_with_weka(data, tmp_path / "data.bsi", "SerializedInstancesSaver")
    assert wb.load(tmp_path / "data.bsi").digest == data.digest
    get_class("weka.core.SerializationHelper").write(str(tmp_path / "other.bsi"), get_class("java.net.URI")("a:b"))
    with pytest.raises(DataError, match=r"java\.net\.URI"):
        wb.load(tmp_path / "other.bsi")


@pytest.mark.parametrize(
    "doctype", ['<!DOCTYPE dataset [<!ENTITY name SYSTEM "{uri}">]>', '<!DOCTYPE dataset\nSYSTEM "{uri}">']
)
def test_xml_cannot_read_another_file(write_file, doctype):
    body = XRFF_TEXT[XRFF_TEXT.index("<dataset") :]
    text = doctype.format(uri=write_file("secret", "other.txt").as_uri()) + body
    with pytest.raises(DataError, match="entity or an external DTD"):
        wb.load(write_file(text, "data.xrff"))


@pytest.mark.parametrize(
    ("content", "name", "expected_message"),
    [
        ("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n", "data.arff", "git lfs pull"),
        ("1 999999999:1\n", "data.libsvm", "exceeds the limit"),
        ("1 1:2\n0 2=3\n", "data.libsvm", "line 2"),
        ('[{"a": 1}]', "data.json", "pandas.read_json"),
        (XRFF_TEXT[:-40], "data.xrff", "as XRFF data"),
    ],
    ids=["lfs", "index", "pair", "json", "truncated"],
)
def test_error_names_the_cause(write_file, content, name, expected_message):
    with pytest.raises(DataError, match=expected_message):
        wb.load(write_file(content, name))


@pytest.mark.parametrize("line", [b"% caf\xe9\n", b"\x0c", b"\x0c\n"])
def test_arff_comment_byte_or_form_feed_does_not_change_the_data(write_file, line):
    data = wb.load(write_file(ARFF_HEADER.encode() + line + b"@data\n1,x\n2,z\n", "data.arff"))
    assert convert_to_rows(data) == [[1, "x"], [2, "z"]]
