"""Cells that are missing values, classes or totals, depending on the rest of the file."""

import numpy as np
import pandas as pd
import pytest
from support import convert_to_rows

import wekabridge as wb
from wekabridge.errors import DataError

pytestmark = pytest.mark.platform

SALES = "region,units,revenue\nsouth,24,826.5\nnorth,44,702.12\nnorth,14,496.5\nsouth,12,775.03\n"


@pytest.mark.parametrize("word", ["NA", "N/A", "NaN", "NULL"])
def test_word_among_labels_is_missing_only_if_the_file_or_the_user_says_so(write_file, word):
    assert wb.load(write_file(f"x,y\n1,a\n{word},b\n3,{word}\n")).labels == ["a", "b"]
    path = write_file(f"x,y\n1,a\n2,None\n3,{word}\n")
    with pytest.raises(DataError, match=f"line 4: column 'y' has '{word}'.*na_values="):
        wb.load(path)
    assert wb.load(path, na_values=word).labels == ["a", "None"]
    assert wb.load(path, na_values=[]).labels == wb.load(path, na_values="?").labels == ["a", "None", word]


def test_r_quoting_distinguishes_the_missing_value_from_the_label(write_file):
    data = wb.load(write_file('"x","country","y"\n1,"NA","a"\n2,NA,"b"\n3,"a,NA,b",NA\n'))
    assert convert_to_rows(data) == [[1, "NA", "a"], [2, None, "b"], [3, "a,NA,b", None]]


def test_na_values_apply_to_numbers_frames_and_new_rows(write_file, tmp_path):
    path = write_file("x,y\n1,a\n2,a\n-999.0,a\n8,b\n9,b\n7,unknown\n")
    for source in (path, pd.read_csv(path)):
        data = wb.load(source, na_values=[-999, "unknown"])
        assert convert_to_rows(data)[2::3] == [[None, "a"], [7, None]]
    wb.train("NaiveBayes", data).save(tmp_path / "na.model")
    model = wb.load_model(tmp_path / "na.model")
    np.testing.assert_array_equal(model.predict_proba([[-999]]), model.predict_proba([[None]]))


def test_word_in_a_test_file_is_missing_unless_it_is_a_training_label(write_file):
    train_path = write_file("x,y\n1,a\n2,a\n8,b\n9,b\n", "train.csv")
    result = wb.evaluate("IBk", train_path, test=write_file("x,y\n1,a\n9,NA\n"))
    assert result.summary().loc["pooled", "accuracy"] == 1


@pytest.mark.parametrize(
    "ending",
    [
        "Total,94,2800.15\n",
        "\nGrand total:,,2800.15\n",
        ",94,2800.15\n",
        "SUM,94,2800\nAverage,23.5,700.04\n",
        "All,94,2800.15\n",
        "Total,94,2800.15\nN,4,4\nSource: ONS,,\n",
    ],
)
def test_summary_rows_are_skipped(write_file, ending):
    data = wb.load(write_file(SALES + ending))
    assert data.digest == wb.load(write_file(SALES)).digest
    assert "skipped" in data.notes[0]


def test_total_that_is_not_the_sum_raises_and_an_ordinary_row_remains(write_file):
    with pytest.raises(DataError, match="line 6: the row 'Total'"):
        wb.load(write_file(SALES + "Total,90,2700\n"))
    assert (
        len(wb.load(write_file(SALES + "Total,20,500\n"))) == len(wb.load(write_file(SALES + "average,20,500\n"))) == 5
    )
    assert len(wb.load(write_file("a,b\n1,1\n1,1\n2,2\n"))) == 3


def test_subtotal_raises(write_file):
    with pytest.raises(DataError, match=r"line 6: the row 'Total'.*data rows follow"):
        wb.load(write_file(SALES + "Total,94,2800.15\n" + "west,10,100\n" * 12))


@pytest.mark.parametrize("row", ["Total waste of money,1,a", "Max,5,a", "SD,2,b", "Total Recall,2012,a", "Max,5,"])
def test_last_row_with_the_name_of_a_statistic_is_data(write_file, row):
    assert len(wb.load(write_file(f"name,stars,y\nx,1,a\ny,5,b\nz,3,a\n{row}\n"))) == 4


def test_na_value_matches_with_a_decimal_comma(write_file):
    assert convert_to_rows(wb.load(write_file("x;y\n1,5;a\n-999,00;b\n"), na_values=-999))[1] == [None, "b"]


def create_class_file(write_file, labels):
    return write_file("x,y\n" + "".join(f"{index},{label}\n" for index, label in enumerate(labels * 3)))


def test_distinct_classes_never_merge_or_become_missing(write_file):
    assert wb.load(create_class_file(write_file, ["001", "1", "2"])).labels == ["001", "1", "2"]
    for labels in (["1", "2", "None"], ["1", "2", "-"], ["1.1", "1.10", "2"], ["1", "1.0", "2"]):
        path = create_class_file(write_file, labels)
        with pytest.raises(DataError, match="nominal='y'"):
            wb.load(path)
        assert wb.load(path, nominal="y").labels == labels
    assert wb.load(create_class_file(write_file, ["1", "2", "None"]), na_values="None").labels == ["1", "2"]


@pytest.mark.parametrize("labels", [["001", "1"], ["1.1", "1.10"], ["1", "None"]])
def test_saving_labels_that_would_merge_as_csv_raises(labels, tmp_path):
    with pytest.raises(DataError, match="CSV cannot store the labels"):
        wb.load(pd.DataFrame({"x": labels, "y": ["a", "b"]})).save(tmp_path / "labels.csv")


@pytest.mark.parametrize(("values", "expected_task"), [([1, 2] * 15, "classification"), (range(30), "regression")])
def test_integer_target_has_a_note_on_the_task(values, expected_task):
    [note] = wb.load(pd.DataFrame({"x": 1.5, "y": values})).notes
    assert f"task is {expected_task}" in note


def test_padding_in_a_short_arff_file_is_skipped(write_file):
    path = write_file("@relation r\n@attribute a numeric\n@attribute y {p,q}\n@data\n1,,p\n2,q\n", "data.arff")
    assert convert_to_rows(wb.load(path)) == [[1, "p"], [2, "q"]]


def test_record_with_a_misspelled_key_raises():
    model = wb.train("IBk", pd.DataFrame({"width": [1.5, 9.5], "y": ["a", "b"]}))
    with pytest.raises(DataError, match=r"Record 1 has no key 'width'.*widht"):
        model.predict([{"width": 1}, {"widht": 9}])
    assert model.predict([{"width": 1, "y": "a", "comment": ""}, {"width": 9}]).tolist() == ["a", "b"]


def test_series_of_weights_is_aligned_by_its_index():
    frame = pd.DataFrame({"x": [1.5, 2.5, 3.5], "y": list("aba")}, index=list("pqr"))
    assert wb.load(frame, weights=pd.Series({"r": 3, "p": 1, "s": 4, "q": 2})).weights.tolist() == [1, 2, 3]
    with pytest.raises(DataError, match="index does not match"):
        wb.load(frame, weights=pd.Series([1, 2, 3]))


def test_class_with_two_spellings_raises(write_file):
    path = create_class_file(write_file, ["yes", "Yes", "no"])
    with pytest.raises(DataError, match=r"'yes' / 'Yes'.*nominal='y'"):
        wb.load(path)
    assert wb.load(path, nominal="y").labels == ["yes", "Yes", "no"]


def test_decimal_numbers_stored_as_text_raise():
    frame = pd.DataFrame({"x": [f"{value}.5" for value in range(30)], "y": "a"})
    with pytest.raises(DataError, match="numeric='x'"):
        wb.load(frame)
