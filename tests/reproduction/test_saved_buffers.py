"""Explorer output for CSV files, Preprocess filters, re-evaluations and several runs."""

import json
import re
import shlex

import pytest
from support import WEKA_FILE_DIRECTORY, get_example_path, read_explorer_output

import wekabridge as wb
from wekabridge.java.classes import get_class

METRIC_PATTERN = r"(?:Kappa statistic|Mean absolute error) +(\S+)"
CASES = [
    ("reproduce-csv-types/date_column.txt", "date_column.csv", None),
    ("reproduce-csv-types/row_name_column.txt", "row_name_column.csv", None),
    ("reproduce-csv-types/whole_number_target.txt", "whole_number_target.csv", None),
    ("reproduce-preprocess-class/attribute_selection.txt", "attribute_selection.arff", None),
    ("reproduce-preprocess-class/resample.txt", "resample.arff", None),
    ("reproduce-command-refused/buffer.txt", "train.arff", "test.arff"),
    ("reproduce-reevaluation/buffer.txt", "train.arff", "test.arff"),
    ("test-arff-numeric-codes/buffer.txt", "train.arff", "test.arff"),
]


def reproduce_case(output_name, data_name, test_name, modify_text=str):
    path = WEKA_FILE_DIRECTORY / output_name
    text = modify_text(path.read_text("utf-8"))
    return text, wb.reproduce(text, path.with_name(data_name), test_name and path.with_name(test_name), max_seed=2)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_output_matches_and_the_generated_code_gives_its_values(case, run_cli, capsys, monkeypatch):
    monkeypatch.setattr("wekabridge.java.operating_system.join_command", shlex.join)
    text, outcome = reproduce_case(*case)
    assert outcome.matches
    script_output = command_output = ""
    for section in outcome.sections or [outcome]:
        exec(section.script)
        script_output += capsys.readouterr().out
        command_output += run_cli(*shlex.split(section.command)[1:])[1]
    expected = re.findall(METRIC_PATTERN, text)
    assert re.findall(METRIC_PATTERN, script_output) == re.findall(METRIC_PATTERN, command_output) == expected


def test_difference_in_a_reevaluation_is_found():
    def modify_last_kappa(text):
        return re.sub(r"(?s)(.*Kappa statistic +)\S+", r"\g<1>0.0123", text)

    _, outcome = reproduce_case("reproduce-reevaluation/buffer.txt", "train.arff", "test.arff", modify_last_kappa)
    assert (outcome.matches, outcome.sections[0].matches, outcome.sections[-1].matches) == (False, True, False)


def test_each_run_is_compared():
    text = read_explorer_output("j48-iris-cv10") + read_explorer_output("nb-iris-train").replace("0.94 ", "0.91 ")
    outcome = wb.reproduce(text, get_example_path("iris"))
    assert [section.matches for section in outcome.sections] == [True, False]


def test_model_text_is_compared():
    text = read_explorer_output("j48-iris-cv10").replace("petalwidth <= 0.6", "petalwidth <= 0.8")
    [difference] = wb.reproduce(text, get_example_path("iris")).differences
    assert (difference.metric, difference.computed) == ("Model text", "petalwidth <= 0.6: Iris-setosa (50.0)")


def test_entropy_lines_are_compared():
    instances = wb.load(get_example_path("iris")).to_weka().jobject
    evaluation = get_class("weka.classifiers.Evaluation")(instances)
    classifier = get_class("weka.classifiers.bayes.NaiveBayes")()
    evaluation.crossValidateModel(classifier, instances, 10, get_class("java.util.Random")(1))
    text = str(evaluation.toSummaryString(True))
    outcome = wb.reproduce(text, get_example_path("iris"), classifier="NaiveBayes")
    assert (outcome.matches, outcome.notes) == (True, [])
    for line_name in ("K&B Information Score", r"Class complexity \| scheme", r"Complexity improvement +\(Sf\)"):
        modified_text = re.sub(f"({line_name} +)", r"\g<1>1", text)
        assert not wb.reproduce(modified_text, get_example_path("iris"), classifier="NaiveBayes", max_seed=1).matches


@pytest.mark.parametrize(
    "commands",
    [
        ["RenameRelation -modify other", "Normalize -S 2"],
        ['MultiFilter -F weka.filters.unsupervised.attribute.Center -F "weka.filters.AllFilter"', "Remove -R 3"],
    ],
)
def test_filters_after_a_renamed_relation_or_a_multifilter_are_replayed(commands):
    data = wb.load(get_example_path("iris"))
    for command in commands:
        data = data.apply_filter(command)
    assert wb.reproduce(wb.evaluate("J48", data).weka_report(), get_example_path("iris"), max_seed=1).matches


def test_integer_codes_of_a_test_file_get_the_training_types():
    directory = WEKA_FILE_DIRECTORY / "test-arff-numeric-codes"
    result = wb.evaluate("J48", wb.load(directory / "train.arff", nominal="repaid"), test=directory / "test.arff")
    assert list(map(str, result.predictions()["predicted"])) == json.loads((directory / "expected.json").read_text())
