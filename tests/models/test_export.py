"""Exported modules against Weka."""

import ast
import datetime
import runpy
import sys
from functools import cache

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import (
    ROOT_DIRECTORY,
    create_special_label_dataset,
    get_example_path,
    load_example_dataset,
    run_process,
    run_weka_command_line,
)

import wekabridge as wb
from wekabridge.errors import CrossCheckError, DataError, LearnerError
from wekabridge.models.export import probes
from wekabridge.weka.structure import trees

SHARED_SCHEMES = {
    "ZeroR": [],
    "DecisionStump": [],
    "REPTree": ["-P", "-M 1", "-I 2", "-R", "-L 2"],
    "RandomTree": ["-U", "-B", "-M 3", "-depth 3"],
    "RandomForest -I 3": ["-U", "-P 50"],
    "MultilayerPerceptron -N 3": ["-H 3,2", "-I", "-C", "-B"],
    "Bagging -I 2": ["-W DecisionStump"],
}
CLASSIFIERS = SHARED_SCHEMES | {
    "J48": ["-A", "-B", "-U", "-M 1", "-O"],
    "PART": ["-B", "-R", "-M 1"],
    "JRip": ["-P", "-E", "-N 1"],
    "OneR": ["-B 1"],
    "NaiveBayes": ["-K"],
    "NaiveBayes -D": [],
    "Logistic -M 5": ["-S"],
    "SimpleLogistic -I 4": [],
    "LMT -I 2 -M 4": ["-B", "-R"],
    "SMO": ["-M", "-N 1"],
    "AdaBoostM1 -I 3": ["-Q", "-W PART"],
    "AdaBoostM1 -I 3 -W J48 --": ["-A", "-M 5"],
    'CostSensitiveClassifier -cost-matrix "[0 1 2; 3 0 1; 1 5 0]"': ["-M", "-W NaiveBayes"],
}
REGRESSORS = SHARED_SCHEMES | {"M5P": ["-R", "-N", "-U"], "LinearRegression": ["-S 1", "-C"]}
FILTERS = [
    "Remove -R 2",
    "ReplaceMissingValues",
    "Normalize -S 2 -T -1",
    "Standardize",
    "Center",
    "AttributeSelection",
    "unsupervised.attribute.Discretize -B 3",
    "unsupervised.attribute.Discretize -D -B 3",
    "unsupervised.attribute.NominalToBinary -A",
    "supervised.attribute.NominalToBinary",
]


@pytest.fixture(scope="module")
def module_path(tmp_path_factory):
    return tmp_path_factory.mktemp("export") / "scorer.py"


@pytest.fixture(autouse=True)
def _limit_probes(monkeypatch):
    monkeypatch.setattr(probes, "_MAX_ROW_COUNT", 100)


def export_model(model, path, **options):
    model.export_python(path, **options)
    return runpy.run_path(str(path))


def generate_frame(seed, is_nominal):
    """Return rows with missing values, ties, an unused label, and the target in the middle."""
    generator = np.random.default_rng(seed)
    classes = generator.integers(0, 3, 80)
    columns = {
        "x": (classes + generator.normal(size=80)).round(1),
        "color": pd.Categorical.from_codes((classes + generator.integers(0, 2, 80)) % 3, list("rgbw")),
        "target": pd.Categorical.from_codes(classes, list("abc")) if is_nominal else classes + generator.random(80),
        "flag": pd.Categorical.from_codes(generator.integers(0, 2, 80), ["no", "yes"]),
        "income": 1e4 * generator.lognormal(classes / 2),
    }
    frame = pd.DataFrame(columns)
    return frame.mask((generator.random(frame.shape) < 0.1) & (frame.columns != "target"))


def check_predictions(module, model, frame):
    records = frame.astype(object).where(frame.notna(), None).to_dict("records")
    predicted = [module["predict"](record) for record in records]
    assert module["LABELS"] == model.labels
    if not model.labels:
        np.testing.assert_allclose(predicted, model.predict(frame), rtol=0, atol=1e-12)
        return
    probabilities = [module["predict_proba"](record) for record in records]
    np.testing.assert_allclose(probabilities, model.predict_proba(frame), rtol=0, atol=1e-12)
    assert predicted == model.predict(frame).tolist()


@pytest.mark.parametrize(
    ("scheme", "is_nominal"), [*((name, True) for name in CLASSIFIERS), *((name, False) for name in REGRESSORS)]
)
@settings(max_examples=5)
@given(st.data(), st.integers(0, 1000))
def test_module_equals_weka_on_new_rows(module_path, scheme, is_nominal, draws, seed):
    options = [option for option in (CLASSIFIERS | REGRESSORS)[scheme] if draws.draw(st.booleans())]
    model = wb.train(" ".join([scheme, *options]), wb.load(generate_frame(seed, is_nominal), target="target"))
    check_predictions(export_model(model, module_path), model, generate_frame(seed + 1, is_nominal))


@settings(max_examples=30)
@given(st.lists(st.sampled_from(FILTERS), min_size=1, max_size=3, unique=True), st.integers(0, 3), st.booleans())
def test_filters_are_exported(module_path, filters, preprocess_count, is_nominal):
    data = wb.load(generate_frame(0, is_nominal).reset_index(names="patient_id"), target="target")
    for command in filters[:preprocess_count]:
        data = data.apply_filter(command)
    model = wb.train("NaiveBayes" if is_nominal else "M5P", data, filters=filters[preprocess_count:])
    check_predictions(export_model(model, module_path), model, generate_frame(1, is_nominal))


@cache
def train_weather_model():
    frame = load_example_dataset("weather.numeric").to_frame()
    return wb.train("NaiveBayes", frame.assign(windy=frame["windy"] == "TRUE", play=(frame["play"] == "yes") + 1))


@pytest.mark.parametrize(
    "changes",
    [
        {"outlook": "foggy"},
        {"outlook": " SUNNY"},
        {"outlook": "?"},
        {"outlook": float("nan"), "humidity": pd.NA},
        {"windy": "TRUE", "humidity": "80.5", "temperature": np.float32(70)},
        {"windy": np.False_, "humidity": "NA", "extra": 1, "play": "unknown"},
    ],
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_records_are_read_as_model_predict_reads_them(changes, module_path):
    model, module = train_weather_model(), export_model(train_weather_model(), module_path)
    record = {"outlook": "rainy", "temperature": 70, "humidity": 80.0, "windy": True} | changes
    for keys in (record, map(str.upper, record)):
        renamed_record = dict(zip(keys, record.values(), strict=True))
        assert module["predict_proba"](renamed_record) == pytest.approx(model.predict_proba(record)[0].tolist())
        assert module["predict"](renamed_record) == model.predict(record)[0]


@pytest.mark.parametrize("changes", [{}, {"humidity": "high"}, {"humidity": 1, "outlook": 3}])
def test_invalid_record_raises_as_in_model_predict(changes, module_path):
    module = export_model(train_weather_model(), module_path)
    for predict in (module["predict"], train_weather_model().predict):
        with pytest.raises(ValueError, match=r"humidity|outlook"):
            predict({"outlook": "rainy", "temperature": 70, "windy": True} | changes)


def test_dates(module_path):
    frame = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=20, freq="13h"), "y": ["a"] * 9 + ["b"] * 11})
    model = wb.train("REPTree -P", frame)
    module = export_model(model, module_path)
    check_predictions(module, model, frame)
    assert [module["predict"]({"day": day}) for day in ("2024-01-02", datetime.date(2024, 2, 1))] == ["a", "b"]


@pytest.mark.platform
def test_script_needs_only_the_standard_library_and_equals_the_predict_command(tmp_path, run_cli):
    run_weka_command_line(
        tmp_path, "weka.classifiers.rules.PART", "-t", get_example_path("labor"), "-no-cv", "-d", tmp_path / "m.model"
    )
    assert run_cli("export", tmp_path / "m.model", tmp_path / "scorer.py", "--data", get_example_path("labor"))[0] == 0
    load_example_dataset("labor").to_frame().to_csv(tmp_path / "rows.csv", sep=";", decimal=",", index=False)
    process = run_process([sys.executable, "-I", "-S", tmp_path / "scorer.py", tmp_path / "rows.csv"])
    assert process.stdout.decode() == run_cli("predict", tmp_path / "m.model", tmp_path / "rows.csv")[1]


def test_names_and_labels_remain_literals(module_path):
    frame = create_special_label_dataset().to_frame().rename(columns={"sepallength": "'''\"\"\"\n);exit(1)#\\"})
    model = wb.train("J48", frame, filters="Normalize")
    check_predictions(export_model(model, module_path), model, frame)
    process = run_process([sys.executable, module_path, "-"], stdin=b"x\n1\n")
    assert (process.returncode, b"\x1b" in process.stderr) == (2, False)


def test_tree_with_2000_levels(module_path):
    frame = pd.DataFrame({"x": np.arange(2_100.0), "y": ["a", "b"] * 1_050})
    model = wb.train("RandomTree", frame)
    assert model.get_rules()["conditions"].map(len).max() >= 2_000
    check_predictions(export_model(model, module_path), model, frame.mask(frame == 7)[::7])


@pytest.mark.parametrize(
    ("command", "filters", "expected_name"),
    [
        ("Bagging -I 2 -W IBk", None, "IBk"),
        ("SMO -K weka.classifiers.functions.supportVector.RBFKernel", None, "RBFKernel"),
        ("J48", "PrincipalComponents", "PrincipalComponents"),
        ("HoeffdingTree", None, "HoeffdingTree"),
    ],
)
def test_uncovered_scheme_is_named_and_nothing_is_written(command, filters, expected_name, tmp_path):
    with pytest.raises(LearnerError, match=expected_name):
        wb.train(command, load_example_dataset("iris"), filters=filters).export_python(tmp_path / "scorer.py")
    assert not list(tmp_path.iterdir())


def test_misread_threshold_is_detected(tmp_path, monkeypatch):
    create_split = trees.create_split
    monkeypatch.setattr(trees, "create_split", lambda attribute, _, *rest: create_split(attribute, "<=", *rest))
    with pytest.raises(CrossCheckError, match="no file is written"):
        wb.train("REPTree", load_example_dataset("diabetes"), filters="Standardize").export_python(tmp_path / "s.py")
    assert not list(tmp_path.iterdir())


def test_filter_that_the_model_lacks_is_not_ignored(tmp_path):
    load_example_dataset("iris").apply_filter("Normalize").save(tmp_path / "normalized.arff")
    model = wb.train("J48", tmp_path / "normalized.arff")
    with pytest.raises(DataError, match="Normalize"):
        model.export_python(tmp_path / "scorer.py")
    module = export_model(model, tmp_path / "scorer.py", prefiltered=True)
    assert module["predict"](dict.fromkeys(load_example_dataset("iris").names, 0.0)) == "Iris-setosa"


def test_predictor_files_have_distinct_names():
    paths = [
        *(ROOT_DIRECTORY / "wekabridge" / "predictors").glob("*.py"),
        ROOT_DIRECTORY / "wekabridge/name_matching.py",
    ]
    statements = [statement for path in paths for statement in ast.parse(path.read_text("utf-8")).body]
    names = [item.name for item in statements if isinstance(item, ast.FunctionDef | ast.ClassDef)]
    names += [item.targets[0].id for item in statements if isinstance(item, ast.Assign)]
    assert len(names) == len(set(names))
