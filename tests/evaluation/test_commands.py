import numpy as np
from support import get_example_path

import wekabridge as wb
from wekabridge.evaluation import commands
from wekabridge.evaluation.result import get_scores


def format_command(result):
    scores = get_scores(result)
    return commands.format_command("evaluate", [scores.task], [scores.learner], {})


def test_script_repeats_filters_and_target_changes_in_order():
    data = wb.load(get_example_path("iris.arff")).apply_filter("unsupervised.attribute.Discretize -R 1")
    data = data.with_target(0).apply_filter("supervised.attribute.Discretize")
    expected = wb.evaluate("NaiveBayes", data, allow_leakage=True)
    scores = get_scores(expected)
    namespace = {}
    exec(commands.format_script(scores.task, scores.learner), namespace)
    assert namespace["data"].digest == data.digest
    assert format_command(expected) is None


def test_data_with_an_array_of_weights_has_no_command():
    path = get_example_path("iris.arff")
    assert format_command(wb.evaluate("ZeroR", path)).startswith("wekabridge evaluate")
    assert format_command(wb.evaluate("ZeroR", wb.load(path, weights=np.arange(150)))) is None
