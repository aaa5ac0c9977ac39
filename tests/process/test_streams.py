"""Standard streams, shells and locked files."""

import shutil
import sys

import pandas as pd
import pytest
from support import (
    FIXTURE_DIRECTORY,
    get_example_path,
    load_example_dataset,
    run_command,
    run_process,
    run_python,
    windows_only,
)

import wekabridge as wb
from wekabridge.errors import DataError
from wekabridge.java.operating_system import join_command

EXPLORER_REPORT = FIXTURE_DIRECTORY / "explorer" / "j48-iris-cv10.txt"


def test_progress_bar_appears_only_on_request():
    assert "Folds" in run_python("wb.evaluate('J48', 'arff_data/iris.arff', progress=True)")
    assert run_python("wb.evaluate('MultilayerPerceptron', 'arff_data/diabetes.arff')") == ""


@pytest.mark.platform
def test_redirected_output_is_utf8(tmp_path):
    wb.train("IBk", pd.DataFrame({"x": [0, 1], "city": ["Łódź", "東京"]})).save(tmp_path / "city.model")
    (tmp_path / "rows.csv").write_text("x,note\n0,a\n")
    process = run_command("predict", tmp_path / "city.model", tmp_path / "rows.csv", PYTHONIOENCODING="cp1252")
    assert process.stdout.startswith("row,predicted,p(Łódź),p(東京)\n0,Łódź,".encode())


@pytest.mark.platform
def test_reproduce_reads_utf16_from_standard_input():
    report = EXPLORER_REPORT.read_text().replace("\n", "\r\n").encode("utf-16")
    process = run_command("reproduce", "-", get_example_path("iris"), stdin=report)
    assert process.returncode == 0, process.stderr


@pytest.mark.platform
def test_generated_command_runs_in_the_shell(tmp_path):
    path = shutil.copy(get_example_path("iris"), tmp_path / "R&D %PATH% $HOME (it's) ^1!;.arff")
    data = wb.load(path, target="class")
    classifier = 'FilteredClassifier -F "weka.filters.unsupervised.attribute.Remove -R 1" -W weka.classifiers.trees.J48'
    command = wb.reproduce(EXPLORER_REPORT.read_text(), data, classifier=classifier, max_seed=1).command
    process = run_process(f'"{sys.executable}" -m {command}', shell=True)
    assert process.returncode == 0, process.stderr
    assert b'-F "weka.filters.unsupervised.attribute.Remove -R 1"' in process.stdout


@pytest.mark.platform
def test_joined_arguments_reach_the_program_unchanged():
    arguments = [
        "",
        "a b",
        'a"b&c',
        'x "y \\"z\\"" | w',
        "%PATH%",
        "100%%",
        '%"',
        "dir name\\",
        "$HOME `a` *",
        "^!<>;,'",
    ]
    program = [sys.executable, "-S", "-c", "import sys; print(sys.argv[1:])"]
    process = run_process(join_command([*program, *arguments]), shell=True)
    assert process.stdout.decode().strip() == repr(arguments)


@windows_only
@pytest.mark.platform
def test_saving_over_an_open_file_names_the_cause(tmp_path):
    path = tmp_path / "open.csv"
    path.write_text("old")
    with path.open(), pytest.raises(DataError, match="another program, such as Excel"):
        load_example_dataset("iris").save(path)
    assert [entry.read_text() for entry in tmp_path.iterdir()] == ["old"]
