import io
import json
import re
import shlex
import shutil

import pandas as pd
import pytest
from support import (
    FIXTURE_DIRECTORY,
    ROOT_DIRECTORY,
    get_example_path,
    read_explorer_output,
    run_command,
    run_python,
    run_weka_command_line,
)

from wekabridge.cli.main import command_group

pytestmark = pytest.mark.platform

IRIS_PATH = get_example_path("iris")


def test_tutorial_evaluation(run_cli):
    options = ["-c", "NaiveBayes", "-c", "J48", "--split", "tutorial", "--positive", "tested_positive"]
    status, output, notes = run_cli("evaluate", get_example_path("diabetes"), *options)
    means = [line.split()[1:5] for line in output.splitlines() if line.startswith("mean")]
    assert status == 0
    assert means == [["0.6602", "0.6096", "0.6264", "0.2480"], ["0.7014", "0.5721", "0.6242", "0.2401"]]
    for expected_text in ("tested_positive", "tutorial", "Weka 3.9.6", "Cross-check passed", "t-test"):
        assert expected_text in output
    assert "9 of the 768 rows" in notes


def test_json_format(run_cli):
    status, output, _ = run_cli("evaluate", IRIS_PATH, "-c", "ZeroR", "--format", "json", "--compare")
    [result] = json.loads(output, parse_constant=pytest.fail)["results"]
    assert (status, result["folds"][0]["precision"]) == (0, None)
    assert result["compare"][0]["sklearn"] == pytest.approx(1 / 3)


def test_csv_format(run_cli):
    status, output, _ = run_cli("evaluate", IRIS_PATH, "-c", "ZeroR", "--format", "csv")
    assert status == 0
    assert pd.read_csv(io.StringIO(output))["accuracy"].tolist() == pytest.approx([1 / 3] * 10)


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ("evaluate absent.arff -c J48", "Cannot read absent.arff"),
        ("evaluate IRIS", "Specify a classifier"),
        (
            "evaluate IRIS -c J48 --positive iris-setosa",
            "--positive iris-setosa is not a class. Did you mean Iris-setosa",
        ),
        ("evaluate IRIS -c J48 --percent 70", "has no --percent"),
        ("evaluate IRIS -c J48 --split holdout --percent 0.7", "use 70"),
        ("evaluate IRIS -c J48 --folds 151", "got --folds 151"),
        ("evaluate IRIS -c J48 --target klass", "Did you mean class"),
        ("evaluate IRIS -c J48 --target 0", "with --nominal sepallength"),
        ("evaluate IRIS -c J48 --no-target", "Select it with --target"),
        ("evaluate IRIS -c J48 --plot chart.doc", ".png"),
        ("evaluate IRIS -c J48 --jobs 0", "got --jobs 0"),
        ("experiment IRIS -c J48 -c M5P --repeats 1", "M5P failed"),
        ("experiment IRIS -c J48 --repeats 1 --metric acuracy", "Did you mean accuracy"),
        ("metrics IRIS", "iris.arff"),
        ("classifiers J49", "Did you mean J48"),
    ],
)
def test_invalid_input_exits_with_2(run_cli, arguments, expected_message):
    status, _, errors = run_cli(*(IRIS_PATH if argument == "IRIS" else argument for argument in arguments.split()))
    assert status == 2
    assert expected_message in errors
    assert "\tat " not in errors


def test_debug_prints_the_java_stack_trace():
    process = run_command("evaluate", "arff_data/cpu.arff", "-c", "J48", "--debug")
    assert process.returncode == 2
    assert b"\tat weka.core.Capabilities" in process.stderr


@pytest.mark.parametrize("name", command_group.commands)
def test_examples_in_the_help_succeed(run_cli, name, tmp_path, monkeypatch):
    shutil.copytree(ROOT_DIRECTORY / "arff_data", tmp_path / "arff_data")
    monkeypatch.chdir(tmp_path)
    _, help_text, _ = run_cli(name, "--help")
    examples = re.findall(r"^ +wekabridge (.*?)(?: > (\S+))?$", help_text, re.M)
    assert examples
    for arguments, output_name in examples:
        status, output, errors = run_cli(*shlex.split(arguments))
        assert status == 0, errors
        (tmp_path / (output_name or "output")).write_text(output)


def test_reproduce_exits_with_1_on_a_mismatch(run_cli):
    path = FIXTURE_DIRECTORY / "explorer/j48-iris-cv10.txt"
    status, output, _ = run_cli("reproduce", path, IRIS_PATH, "-c", "OneR", "--max-seed", "2")
    assert status == 1
    assert re.search(r"Kappa statistic +0\.94 +0\.8800", output)
    assert "--max-seed" in output


def test_reproduce_has_separate_encodings_for_the_output_and_the_data(run_cli, write_file):
    output_path = write_file(f"Résultats\n{read_explorer_output('j48-iris-cv10')}".encode("cp1252"), "output.txt")
    data_path = write_file(f"% é\n{IRIS_PATH.read_text()}", "a.arff")
    status, _, errors = run_cli("reproduce", output_path, data_path, "--encoding", "utf-8")
    assert (status, "--output-encoding" in errors) == (2, True)
    assert run_cli("reproduce", output_path, data_path, "--output-encoding", "cp1252")[0] == 0


def test_generated_script_has_a_column_index_as_an_integer(run_cli):
    status, output, _ = run_cli(
        "reproduce", FIXTURE_DIRECTORY / "explorer/j48-iris-cv10.txt", IRIS_PATH, "--target", "4"
    )
    assert (status, "target=4)" in output) == (0, True)


@pytest.mark.parametrize(
    "options",
    [
        ["-p", "0"],
        ["-p", "1", "-distribution"],
        ["-classifications", "weka.classifiers.evaluation.output.prediction.CSV"],
    ],
)
def test_metrics_reads_wekas_predictions(run_cli, write_file, tmp_path, options):
    """Weka truncates the labels of glass, so that two of them have the same text."""
    text = run_weka_command_line(tmp_path, "weka.classifiers.trees.J48", "-t", get_example_path("glass"), *options)
    status, output, _ = run_cli("metrics", write_file(text, "predictions.txt"), "--format", "json")
    scores = json.loads(output)["weka"]
    assert status == 0
    assert (round(scores["kappa"], 4), round(scores["averages"]["weighted"]["precision"], 3)) == (0.55, 0.670)


def test_metrics_does_not_read_labels_as_a_header(run_cli, write_file):
    path = write_file("a,b\nb,b\na,a\n")
    status, _, errors = run_cli("metrics", path)
    assert (status, "--no-header or --header" in errors) == (2, True)
    status, output, _ = run_cli("metrics", path, "--no-header")
    assert (status, "accuracy 0.6667" in output) == (0, True)


def test_metrics_does_not_import_jpype():
    code = """
        import sys
        from wekabridge.cli.main import run_command
        print(run_command(["metrics", "arff_data/predictions.csv"]), "jpype" in sys.modules)
    """
    assert run_python(code).endswith("0 False\n")


def test_compare_readers_exits_with_1_on_a_difference(run_cli):
    status, output, _ = run_cli("info", FIXTURE_DIRECTORY / "inputs/integer-type/fraction.arff", "--compare-readers")
    assert status == 1
    assert "Weka reads '1.5' and liac-arff reads '1'" in " ".join(output.split())


@pytest.mark.parametrize("name", ["evaluate", "experiment"])
def test_plot_and_page_are_written(run_cli, tmp_path, name):
    plot_path, page_path = tmp_path / "chart.png", tmp_path / "page.html"
    status, _, _ = run_cli(name, IRIS_PATH, "-c", "J48", "--repeats", "2", "--plot", plot_path, "--html", page_path)
    assert status == 0
    assert plot_path.read_bytes().startswith(b"\x89PNG")
    assert re.search(f"wekabridge {name} .*--repeats 2", page_path.read_text("utf-8"))


def test_text_classifier_name(run_cli):
    options = ["--no-header", "--target", "0", "-c", "text-words"]
    status, output, _ = run_cli("evaluate", get_example_path("reviews_train.csv"), *options)
    assert (status, output.split()[0]) == (0, "text-words")


def test_error_names_the_option_instead_of_the_parameter(run_cli):
    status, _, errors = run_cli("evaluate", get_example_path("iris.arff"), "-c", "J48", "--folds", 1)
    assert status == 2
    assert "--folds must be an integer of 2 or more; got --folds 1." in errors
