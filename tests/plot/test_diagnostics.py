"""The values in the charts of thresholds, calibration, regression errors, learning curves and ranks."""

import numpy as np
import pytest
from matplotlib import pyplot
from sklearn.calibration import calibration_curve
from support import expect_close, load_example_dataset

import wekabridge as wb


@pytest.fixture(autouse=True)
def close_plots():
    yield
    pyplot.close("all")


def has_line(ax, expected_values):
    lines = [np.asarray(line.get_ydata(), dtype=float) for line in ax.lines]
    return any(len(line) == len(expected_values) and np.allclose(line, expected_values) for line in lines)


def test_cost_curve_has_the_cost_at_each_threshold():
    result = wb.evaluate("J48", load_example_dataset("credit-g"), costs={("bad", "good"): 5})
    thresholds, costs = wb.plot.threshold_cost(result, "bad").lines[0].get_xydata()[::10].T
    rows = result.predictions()
    predicts_bad = rows["p(bad)"].to_numpy() >= thresholds[:, None]
    expected = np.where(rows["actual"] == "bad", 5 * ~predicts_bad, predicts_bad).mean(axis=1)
    assert costs.tolist() == expect_close(expected.tolist())


def test_calibration_equals_scikit_learns():
    result = wb.evaluate("NaiveBayes", load_example_dataset("credit-g"))
    rows = result.predictions()
    observed, _ = calibration_curve(rows["actual"] == "bad", rows["p(bad)"], n_bins=8)
    assert has_line(wb.plot.calibration(result, "bad", n_bins=8), observed)


def test_predicted_against_actual_has_every_row():
    result = wb.evaluate("LinearRegression", load_example_dataset("cpu"))
    points = wb.plot.predicted_vs_actual(result).collections[0].get_offsets()
    assert sorted(points.tolist()) == sorted(result.predictions()[["actual", "predicted"]].to_numpy().tolist())


def test_learning_curve_has_the_means():
    curve = wb.compute_learning_curve("J48", load_example_dataset("iris"), split=3)
    assert has_line(wb.plot.learning_curve(curve, "kappa"), curve.to_frame()["kappa"])


def test_critical_difference_diagram_names_each_learner():
    datasets = [load_example_dataset(name) for name in ("iris", "vote", "labor")]
    ranking = wb.experiment(["J48", "OneR", "ZeroR"], datasets, 3).rank_learners()
    ax = wb.plot.critical_difference(ranking)
    assert [label.get_text() for label in ax.get_yticklabels()] == ranking.mean_ranks.index.tolist()
    assert [float(text.get_text()) for text in ax.texts] == ranking.mean_ranks.round(2).tolist()
