"""Paths, example data, subprocesses, and Weka itself as the test oracle."""

import json
import os
import re
import subprocess
import sys
import textwrap
import time
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import wekabridge as wb
from wekabridge.java import discovery
from wekabridge.java.classes import get_class

ROOT_DIRECTORY = Path(__file__).parent.parent
FIXTURE_DIRECTORY = ROOT_DIRECTORY / "tests" / "fixtures"
WEKA_FILE_DIRECTORY = FIXTURE_DIRECTORY / "saved-by-weka"

# In the Explorer's cross-validation, J48 classifies 144 of the 150 rows of iris correctly.
PRINT_IRIS_ACCURACY = "print(repr(wb.evaluate('J48', 'arff_data/iris.arff')).split()[-1].rstrip(')'))"
IRIS_ACCURACY = "0.9600"

EXPLORER_CASES = json.loads((FIXTURE_DIRECTORY / "explorer" / "cases.json").read_text())
TAB_CASES = [
    case | {"tab": path.parent.name, "text": path.with_name(f"{case['name']}.txt").read_text()}
    for path in sorted((FIXTURE_DIRECTORY / "tabs").glob("*/cases.json"))
    for case in json.loads(path.read_text())
]

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses signals or fork")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses a Linux interface")
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="uses a Windows interface")


def get_example_path(name):
    file_name = name if name.endswith((".arff", ".csv", ".txt")) else f"{name}.arff"
    return ROOT_DIRECTORY / "arff_data" / file_name


@cache
def load_example_dataset(name):
    return wb.load(get_example_path(name))


@cache
def create_weighted_dataset():
    """Return data with fractional weights, missing targets, missing features, and a label that never occurs."""
    row_count = 45
    generator = np.random.default_rng(5)
    class_indices = generator.integers(0, 3, row_count)
    is_number_missing = generator.random(row_count) < 0.1
    numbers = (class_indices + generator.normal(size=row_count)).round(2)
    color_indices = (class_indices + generator.integers(0, 2, row_count)) % 3
    is_target_missing = generator.random(row_count) < 0.1
    columns = {
        "x": np.where(is_number_missing, np.nan, numbers),
        "color": pd.Categorical.from_codes(color_indices, ["red", "green", "blue"]),
        "class": pd.Categorical.from_codes(np.where(is_target_missing, -1, class_indices), list("abcd")),
    }
    return wb.load(pd.DataFrame(columns), weights=generator.choice([0.5, 1, 1.25, 3.3], row_count))


def expect_close(expected, tolerance=1e-12):
    return pytest.approx(expected, rel=tolerance, abs=tolerance, nan_ok=True)


def create_weka_classifier(command):
    class_name, *options = get_class("weka.core.Utils").splitOptions(command)
    return get_class("weka.classifiers.AbstractClassifier").forName(class_name, options)


def run_weka_cross_validation(command, data, folds=10, seed=1):
    """Return the Evaluation of Weka's own cross-validation."""
    instances = data.to_weka().jobject
    evaluation = get_class("weka.classifiers.Evaluation")(instances)
    random = get_class("java.util.Random")(seed)
    evaluation.crossValidateModel(create_weka_classifier(command), instances, folds, random)
    return evaluation


def run_weka_command_line(weka_home, *arguments):
    """Return the standard output of Weka's command line."""
    options = [f"-DWEKA_HOME={weka_home}", "-Dweka.packageManager.offline=true", "-Xlog:disable"]
    options += ["-XX:ActiveProcessorCount=1", "-cp", os.pathsep.join(discovery.find_jars())]
    command = [discovery.find_java().home / "bin" / "java", *options, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def build_python_command(code):
    return [sys.executable, "-c", "import wekabridge as wb\n" + textwrap.dedent(code)]


def run_process(command, *, timeout=90, directory=ROOT_DIRECTORY, stdin=b"", shell=False, **variables):
    """Run `command` with a limited Java heap and additional environment `variables`. Its output is bytes."""
    environment = os.environ | {"WEKABRIDGE_HEAP": "1g"} | {name: str(value) for name, value in variables.items()}
    return subprocess.run(
        command, input=stdin, capture_output=True, cwd=directory, env=environment, timeout=timeout, shell=shell
    )


def run_python(code, **options):
    """Return the standard output and standard error of `code`, which must succeed in a new process."""
    process = run_process(build_python_command(code), **options)
    output = (process.stdout + process.stderr).decode(errors="replace").replace("\r\n", "\n")
    assert process.returncode == 0, output
    return output


def run_command(*arguments, **options):
    """Run a wekabridge command in a new process."""
    return run_process([sys.executable, "-m", "wekabridge", *map(str, arguments)], **options)


def wait_until(predicate, timeout=120):
    deadline = time.monotonic() + timeout
    while not predicate():
        assert time.monotonic() < deadline, f"timeout after {timeout} seconds"
        time.sleep(0.05)


def convert_to_rows(data):
    """Return the cells of a Dataset as lists, with None for a missing value."""
    frame = data.to_frame().astype(object)
    return frame.where(frame.notna(), None).to_numpy().tolist()


def read_explorer_output(name):
    return (FIXTURE_DIRECTORY / "explorer" / f"{name}.txt").read_text()


def split_lines_without_timings(text):
    return re.sub(r"(Time taken.*:).*", r"\1", text).split("\n")


def split_features_and_target(name):
    frame = load_example_dataset(name).to_frame()
    return frame.iloc[:, :-1], frame.iloc[:, -1]


# Labels that HTML, spreadsheets, LaTeX, matplotlib or a terminal would interpret.
SPECIAL_LABELS = ["<script>alert(1)</script>", "=1+1 $\\bad{$ [bold]", "_\x1b[2J 語" + "long " * 40]


@cache
def create_special_label_dataset():
    frame = load_example_dataset("iris").to_frame().rename(columns={"petalwidth": SPECIAL_LABELS[1]})
    frame["class"] = frame["class"].cat.rename_categories(SPECIAL_LABELS)
    return wb.load(frame)


@cache
def create_special_label_study():
    """M5P fails on the nominal target."""
    learners = dict(zip(SPECIAL_LABELS, ["J48", "OneR", "M5P"], strict=True))
    return wb.experiment(learners, dict.fromkeys(SPECIAL_LABELS, create_special_label_dataset()), wb.Stratified(3))
