import re
import shlex

import pytest
from support import (
    EXPLORER_CASES,
    FIXTURE_DIRECTORY,
    create_weighted_dataset,
    get_example_path,
    load_example_dataset,
    read_explorer_output,
    run_weka_command_line,
    run_weka_cross_validation,
    split_lines_without_timings,
)

import wekabridge as wb
from wekabridge.errors import InputError
from wekabridge.java.classes import get_class
from wekabridge.weka.options import split_options

IRIS_OUTPUT = read_explorer_output("j48-iris-cv10")


def read_old_output(name):
    return (FIXTURE_DIRECTORY / "weka-3.6.14" / f"{name}.txt").read_text()


def reproduce_iris(text, **options):
    return wb.reproduce(text, load_example_dataset("iris"), **options)


@pytest.mark.parametrize("case", EXPLORER_CASES, ids=lambda case: case["name"])
def test_explorer_output_matches_and_the_generated_code_prints_it(case, run_cli, capsys, monkeypatch):
    monkeypatch.setattr("wekabridge.java.operating_system.join_command", shlex.join)
    text = read_explorer_output(case["name"])
    outcome = wb.reproduce(text, get_example_path(case["data"]))
    assert (outcome.matches, outcome.differences, outcome.seed) == (True, [], case.get("seed"))
    exec(outcome.script)
    assert split_lines_without_timings(capsys.readouterr().out) == split_lines_without_timings(text + "\n")
    status, output, _ = run_cli(*shlex.split(outcome.command)[1:])
    assert (status, split_lines_without_timings(output)) == (0, split_lines_without_timings(text))


@pytest.mark.parametrize(
    "modify_text",
    [
        lambda text: re.sub(r"\b0\.(\d{3}) ", r"0,\1 ", text),
        lambda text: re.sub(" +", " ", text).replace("\n ", "\n").replace("\n\n", "\n"),
        lambda text: re.sub("(Scheme:|Test mode:) +", r"\1", text),
        lambda text: text.replace("===", "==").replace("Classified Instances", "Classified Instance"),
        lambda text: "\ufeffMy results:\r\n" + text.replace("\n", "\r\n> ").replace("  ", "\u00a0 "),
        lambda text: text[text.index("=== Summary") : text.index("=== Detailed")],
        lambda text: text[text.index("TP Rate") :],
        lambda text: text[text.index("Confusion Matrix") :],
    ],
)
def test_reformatted_or_partial_output_matches(modify_text):
    text = modify_text(read_explorer_output("j48-glass-cv10"))
    outcome = wb.reproduce(text, load_example_dataset("glass"), classifier="J48")
    assert outcome.matches
    assert outcome.compared >= 10


def test_output_of_weka_3_6_matches():
    outcome = wb.reproduce(read_old_output("j48-glass"), load_example_dataset("glass"), classifier="J48")
    assert (outcome.differences, outcome.seed) == ([], 1)
    assert outcome.compared > 200


def test_zero_for_an_undefined_value_in_weka_3_6_is_accepted_with_a_note():
    outcome = reproduce_iris(read_old_output("zeror-iris"), classifier="ZeroR")
    assert outcome.matches
    assert any("undefined (0/0)" in note for note in outcome.notes)


def test_learner_that_has_changed_since_weka_3_6_is_named():
    outcome = reproduce_iris(read_old_output("randomforest-iris"), classifier="RandomForest", max_seed=2)
    assert not outcome.matches
    assert "RandomForest has changed" in str(outcome.causes)


@pytest.mark.parametrize("original_text", ["96      %", "0.1586", "0.952 ", " 47 ", "0.924", "7.8705"])
def test_changed_last_digit_is_a_difference(original_text):
    changed_text = re.sub(r"\d(?=\D*$)", lambda digit: str(int(digit[0]) + 1), original_text)
    outcome = reproduce_iris(IRIS_OUTPUT.replace(original_text, changed_text), max_seed=3)
    assert not outcome.matches
    assert [difference.reported for difference in outcome.differences] == [changed_text.strip(" %")]


@pytest.mark.parametrize("options", [["-s", "4"], ["-split-percentage", "80", "-s", "2"]])
def test_command_line_output_matches(tmp_path, options):
    path = tmp_path / "data.arff"
    create_weighted_dataset().save(path)
    text = run_weka_command_line(tmp_path, "weka.classifiers.trees.J48", "-t", path, "-M", "3", *options)
    percent = 80 if "-split-percentage" in options else None
    assert wb.reproduce(text, path, classifier="J48", percent=percent).matches


def test_out_of_bag_estimates_are_not_compared(tmp_path):
    text = run_weka_command_line(tmp_path, "weka.classifiers.meta.Bagging", "-O", "-t", get_example_path("iris"))
    assert "Out-of-bag estimates" in text
    assert reproduce_iris(text, classifier="Bagging").matches


def test_filters_in_the_relation_name_are_applied():
    instances = load_example_dataset("diabetes").to_weka().jobject
    filter_class = get_class("weka.filters.Filter")
    for command in (
        "unsupervised.attribute.Remove -R 1,3-4",
        "supervised.attribute.AttributeSelection",
        "unsupervised.instance.Resample -Z 60",
        "unsupervised.attribute.Normalize -T -1",
        "unsupervised.attribute.NumericTransform -R 1",
        "MultiFilter -F weka.filters.unsupervised.attribute.Center -F weka.filters.unsupervised.instance.Randomize",
        "unsupervised.attribute.PrincipalComponents",
        "unsupervised.attribute.ClusterMembership -W weka.clusterers.EM -- -N 3",
        "supervised.attribute.PartitionMembership",
    ):
        class_name, *options = split_options(f"weka.filters.{command}")
        java_filter = get_class("weka.core.Utils").forName(filter_class, class_name, options)
        java_filter.setInputFormat(instances)
        instances = filter_class.useFilter(instances, java_filter)
    evaluation = run_weka_cross_validation("weka.classifiers.bayes.NaiveBayes", wb.load(instances))
    text = f"Scheme: NaiveBayes\nRelation: {instances.relationName()}\n{evaluation.toSummaryString()}"
    assert wb.reproduce(text, load_example_dataset("diabetes"), max_seed=1).matches


def test_percentage_is_inferred_from_the_number_of_test_rows():
    text = read_explorer_output("j48-vote-split70-seed3")
    outcome = wb.reproduce(text[text.index("=== Evaluation on") :], load_example_dataset("vote"), classifier="J48")
    assert outcome.seed == 3


def test_class_rows_are_compared_without_their_header():
    text = re.sub("TP Rate.*", "", IRIS_OUTPUT).replace("0.952 ", "0.953 ")
    assert len(reproduce_iris(text, max_seed=1).differences) == 1


def test_different_data_is_named_as_the_cause():
    frame = load_example_dataset("iris").to_frame()
    assert "150 rows, and the data 140" in str(wb.reproduce(IRIS_OUTPUT, frame[10:]).causes)
    frame.loc[0, "class"] = "Iris-virginica"
    assert "class counts differ" in str(wb.reproduce(IRIS_OUTPUT, frame).causes)


@pytest.mark.parametrize("scheme", ["trees.Id3", "meta.Bagging -W weka.classifiers.trees.Id3 --"])
def test_missing_package_is_named_as_the_cause(scheme):
    outcome = reproduce_iris(IRIS_OUTPUT.replace("trees.J48", scheme))
    assert not outcome.matches
    assert "from a package" in str(outcome)


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("Scheme: weka.classifiers.trees.J48\nNumber of Leaves : 5", "no metric"),
        ("Kappa statistic 0.94", "names no classifier"),
        ("Scheme: J48\nTest mode: user supplied test set\nKappa statistic 1", "test="),
        ("x" * 5_000_001, "limit"),
    ],
    ids=lambda value: value[:30],
)
def test_unusable_output_raises(text, expected_message):
    with pytest.raises(InputError, match=expected_message):
        reproduce_iris(text)
