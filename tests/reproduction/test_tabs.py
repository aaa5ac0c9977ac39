"""Saved output of the Cluster, Associate and Select attributes tabs."""

import re
import shlex

import pytest
from support import (
    TAB_CASES,
    get_example_path,
    read_explorer_output,
    run_weka_command_line,
    split_lines_without_timings,
)

import wekabridge as wb
from wekabridge.errors import InputError

TEXTS = {case["name"]: case["text"] for case in TAB_CASES}


def check_generated_code(outcome, text, run_cli, capsys):
    exec(outcome.script)
    assert split_lines_without_timings(capsys.readouterr().out) == split_lines_without_timings(text + "\n")
    status, output, _ = run_cli(*shlex.split(outcome.command)[1:])
    assert (status, split_lines_without_timings(output)) == (0, split_lines_without_timings(text))


@pytest.fixture(autouse=True)
def _quote_for_sh(monkeypatch):
    monkeypatch.setattr("wekabridge.java.operating_system.join_command", shlex.join)


@pytest.mark.parametrize("case", TAB_CASES, ids=lambda case: case["name"])
def test_capture_matches_and_its_last_value_is_compared(case, run_cli, capsys):
    path = get_example_path(case["data"])
    outcome = wb.reproduce(case["text"], path)
    assert (outcome.matches, outcome.differences) == (True, [])
    check_generated_code(outcome, case["text"], run_cli, capsys)
    modified_text = re.sub(
        r"(?s)(.*\D)(\d)", lambda match: f"{match[1]}{(int(match[2]) + 1) % 10}", case["text"], count=1
    )
    assert not wb.reproduce(modified_text, path).matches


@pytest.mark.parametrize(
    "run_tab",
    [
        lambda data: wb.find_clusters("SimpleKMeans", data, ignore="class"),
        lambda data: wb.find_clusters("EM -N 2", data, target="class"),
        lambda data: wb.mine_rules("Apriori", data),
        lambda data: wb.select_attributes("ReliefFAttributeEval", data.with_target(1), split=3),
    ],
)
def test_filters_are_replayed_on_a_csv_file(run_tab, tmp_path, run_cli, capsys):
    wb.load(get_example_path("iris")).save(tmp_path / "iris.csv")
    data = (
        wb.load(tmp_path / "iris.csv")
        .apply_filter("unsupervised.attribute.Discretize -B 3")
        .apply_filter("Remove -R 1")
    )
    text = run_tab(data).weka_report()
    outcome = wb.reproduce(text, tmp_path / "iris.csv")
    assert outcome.matches
    check_generated_code(outcome, text, run_cli, capsys)


@pytest.mark.parametrize(
    ("arguments", "expected_seed"),
    [
        (["weka.clusterers.SimpleKMeans", "-N", "3", "-S", "7", "-c", "last", "-t"], 7),
        (["weka.associations.Apriori", "-N", "15", "-t"], None),
        (["weka.attributeSelection.InfoGainAttributeEval", "-x", "4", "-n", "3", "-c", "last", "-i"], 3),
    ],
)
def test_command_line_output_matches_without_its_scheme(arguments, expected_seed, tmp_path):
    path = get_example_path("vote")
    outcome = wb.reproduce(run_weka_command_line(tmp_path, *arguments, path), path)
    assert (outcome.matches, outcome.seed) == (True, expected_seed)


def test_seed_of_a_table_without_its_heading_is_searched():
    text = TEXTS["gainratio-labor-cv5-seed3"]
    table_text = text[text.index("average merit") :]
    outcome = wb.reproduce(table_text, get_example_path("labor"), classifier="GainRatioAttributeEval", folds=5)
    assert (outcome.matches, outcome.seed) == (True, 3)


def test_reformatted_output_with_comments_matches():
    text = re.sub(" +", " ", TEXTS["kmeans-iris-classes"]).replace("\n", "\r\n> ")
    outcome = wb.reproduce(f"{text}\nThese are my results for task 2", get_example_path("iris"))
    assert outcome.matches
    assert "Not compared: 1 line" in outcome.notes[0]


def test_buffer_may_mix_tabs():
    text = TEXTS["kmeans-iris-classes"] + read_explorer_output("j48-iris-cv10") + TEXTS["pca-iris-train"]
    outcome = wb.reproduce(text, get_example_path("iris"))
    assert [type(section.result) for section in outcome.sections] == [wb.Clustering, wb.Result, wb.AttributeSelection]
    assert outcome.matches


def test_other_data_and_unsafe_options_are_named():
    outcome = wb.reproduce(TEXTS["apriori-weather-confidence"], get_example_path("vote"))
    assert "the output has 14 rows, and the data 435" in str(outcome)
    text = TEXTS["wrapper-j48-iris-train"].replace("trees.J48 -F", "misc.SerializedClassifier -F")
    with pytest.raises(InputError, match="allow-list"):
        wb.reproduce(text, get_example_path("iris"))


@pytest.mark.parametrize(
    ("command", "name", "pattern", "replacement"),
    [
        ("SimpleKMeans", "weather.nominal", r"(\noutlook +sunny +sunny +)overcast", r"\1rainy"),
        ("EM -N 3", "iris", r"(?s)(  mean .*?\n)(.*?)(  mean .*?\n)", r"\3\2\1"),
        ("FarthestFirst", "iris", "Instances:    150", "Instances:    999"),
    ],
)
def test_edited_output_does_not_match(command, name, pattern, replacement):
    report = wb.find_clusters(command, get_example_path(name)).weka_report()
    assert wb.reproduce(report, get_example_path(name)).matches
    assert not wb.reproduce(re.sub(pattern, replacement, report, count=1), get_example_path(name)).matches
