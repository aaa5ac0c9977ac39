"""An argument that would have no effect raises an error."""

from functools import cache

import pytest
from support import FIXTURE_DIRECTORY, get_example_path, load_example_dataset, read_explorer_output

import wekabridge as wb
from wekabridge.errors import InputError

IRIS_PATH = get_example_path("iris")
EXPERIMENT_PATH = FIXTURE_DIRECTORY / "experimenter" / "split70x10.csv"


@cache
def evaluate_diabetes():
    return wb.evaluate("J48", load_example_dataset("diabetes"))


@cache
def run_study():
    return wb.experiment(["J48"], [load_example_dataset("diabetes")], wb.Stratified(5))


CALLS = {
    "sep": lambda: wb.load(IRIS_PATH, sep=";"),
    "header": lambda: wb.load(load_example_dataset("iris"), header=False),
    "encoding": lambda: wb.load(load_example_dataset("iris").to_frame(), encoding="cp1252"),
    "decimal": lambda: wb.train("ZeroR", IRIS_PATH).predict([[1, 2, 3, 4]], decimal=","),
    "average with positive": lambda: evaluate_diabetes().folds("macro", "tested_positive"),
    "positive with accuracy": lambda: evaluate_diabetes().summary(positive="tested_positive", metrics="accuracy"),
    "average with the default metric": lambda: wb.significance(
        evaluate_diabetes(), evaluate_diabetes(), average="macro"
    ),
    "ties": lambda: wb.significance(evaluate_diabetes(), evaluate_diabetes(), ties="split"),
    "positive with a weighted column": lambda: run_study().table("Weighted_avg_F_measure", positive="tested_positive"),
    "positive with a result file": lambda: wb.load_experiment(EXPERIMENT_PATH).table("F_measure", positive="x"),
    "seed": lambda: wb.Holdout(preserve_order=True, seed=2),
    "groups": lambda: list(wb.Contiguous(2).split(range(4), groups=[1, 1, 2, 2])),
    "test": lambda: wb.reproduce(read_explorer_output("j48-iris-cv10"), IRIS_PATH, test=IRIS_PATH),
    "folds": lambda: wb.reproduce(read_explorer_output("j48-iris-cv10"), IRIS_PATH, folds=5),
    "average in scores": lambda: wb.metrics.score([1, 2], [1, 1]).recall(average="macro", positive=1),
}


@pytest.mark.parametrize("name", CALLS)
def test_call_raises(name):
    with pytest.raises(InputError, match=name.split()[0]):
        CALLS[name]()


@pytest.mark.parametrize(
    "arguments",
    [
        ["evaluate", IRIS_PATH, "-c", "J48", "--format", "weka", "--positive", "Iris-setosa"],
        ["evaluate", IRIS_PATH, "-c", "J48", "--format", "csv", "--ddof", "1"],
        ["experiment", "--load", EXPERIMENT_PATH, "--filter", "Normalize"],
        ["predict", FIXTURE_DIRECTORY / "released" / "0.1.0" / "filtered.model", IRIS_PATH, "--target", "0"],
        ["predict", FIXTURE_DIRECTORY / "released" / "0.1.0" / "filtered.model", IRIS_PATH, "--weights", "w"],
    ],
)
def test_command_exits_with_2(run_cli, arguments):
    assert run_cli(*arguments)[:2] == (2, "")


@pytest.mark.parametrize(("column", "metric"), [("F_measure", "f_measure"), ("Area_under_PRC", "prc_area")])
def test_positive_selects_the_class_of_an_experimenter_column(column, metric):
    results = run_study().results(positive="tested_positive", metrics=[column, metric])
    assert results[column].tolist() == results[metric].tolist() != run_study().results(metrics=column)[column].tolist()
