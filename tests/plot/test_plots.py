"""The plotted values, against the Explorer's output and scikit-learn."""

import io
from functools import cache

import numpy as np
import pytest
from matplotlib import pyplot
from sklearn import metrics as sklearn_metrics
from support import (
    SPECIAL_LABELS,
    create_special_label_dataset,
    create_special_label_study,
    expect_close,
    load_example_dataset,
)

import wekabridge as wb

pytestmark = pytest.mark.filterwarnings("ignore:Glyph")


@pytest.fixture(autouse=True)
def close_plots():
    yield
    pyplot.close("all")


@cache
def evaluate_example(learner, dataset_name):
    return wb.evaluate(learner, load_example_dataset(dataset_name))


def get_texts(container):
    return [text.get_text() for text in container.texts]


def compute_fold_accuracies(result):
    predictions = result.predictions()
    return (predictions["actual"] == predictions["predicted"]).groupby(predictions["fold"].to_numpy()).mean().to_numpy()


@pytest.mark.parametrize(
    "draw",
    [
        wb.plot.precision_recall,
        wb.plot.confusion,
        wb.plot.roc,
        wb.plot.precision_recall_curve,
        wb.plot.fold_rows,
        lambda result, ax: wb.plot.per_fold(result, "precision", positive=SPECIAL_LABELS[1], ax=ax),
        lambda result, ax: wb.plot.side_by_side(dict.fromkeys(SPECIAL_LABELS, result), ax=ax),
        lambda result, ax: wb.plot.tree(wb.train("J48", create_special_label_dataset()), ax=ax),
        lambda result, ax: wb.plot.experiment(create_special_label_study(), ax=ax),
    ],
)
def test_special_characters_render_on_the_users_axes(draw):
    figure, ax = pyplot.subplots(figsize=(5, 4))
    assert draw(wb.evaluate("J48", create_special_label_dataset(), wb.Tutorial(5)), ax=ax) is ax
    figure.savefig(io.BytesIO())
    assert ax.has_data()
    assert figure.get_size_inches().tolist() == [5, 4]


def test_bars_have_the_explorers_precision_and_recall():
    precision_bars, recall_bars = wb.plot.precision_recall(evaluate_example("J48", "iris")).containers
    assert [round(bar.get_height(), 3) for bar in precision_bars] == [1, 0.94, 0.941]
    assert [round(bar.get_height(), 3) for bar in recall_bars] == [0.98, 0.94, 0.96]


def test_confusion_matrix_has_the_explorers_counts():
    expected_matrix = np.array([[49, 1, 0], [0, 47, 3], [0, 2, 48]])
    ax = wb.plot.confusion(evaluate_example("J48", "iris"))
    assert get_texts(ax) == [str(count) for count in expected_matrix.ravel()]
    np.testing.assert_allclose(ax.images[0].get_array(), expected_matrix / 50)


def test_curves_have_scikit_learns_points():
    result, label = evaluate_example("NaiveBayes", "diabetes"), "tested_positive"
    predictions = result.predictions()
    is_positive, scores = predictions["actual"] == label, predictions[f"p({label})"]
    false_positive_rates, true_positive_rates, _ = sklearn_metrics.roc_curve(
        is_positive, scores, drop_intermediate=False
    )
    roc_ax = wb.plot.roc(result, label)
    np.testing.assert_allclose(roc_ax.lines[0].get_data(), [false_positive_rates, true_positive_rates])
    assert get_texts(roc_ax.get_legend()) == [f"{label} (0.819)"]
    precisions, recalls, _ = sklearn_metrics.precision_recall_curve(is_positive, scores)
    x, y = wb.plot.precision_recall_curve(result, label).lines[0].get_data()
    np.testing.assert_allclose([x[1:], y[1:]], [recalls[-2::-1], precisions[-2::-1]])


def test_fold_charts_have_each_folds_accuracy():
    results = [evaluate_example(learner, "diabetes") for learner in ("NaiveBayes", "J48")]
    accuracies = [compute_fold_accuracies(result) for result in results]
    points, mean_line = wb.plot.per_fold(results[0]).lines
    np.testing.assert_allclose(points.get_data(), [range(1, 11), accuracies[0]])
    assert mean_line.get_ydata()[0] == expect_close(accuracies[0].mean())
    ax = wb.plot.side_by_side(results)
    np.testing.assert_allclose([line.get_xdata() for line in ax.lines if line.get_marker() == "o"], accuracies)
    assert [label.get_text() for label in ax.get_yticklabels()] == ["NaiveBayes", "J48"]


def test_experiment_chart_has_the_experimenters_means():
    study = wb.experiment(["J48", "NaiveBayes"], [load_example_dataset("iris"), load_example_dataset("glass")])
    error_bars = wb.plot.experiment(study, metric="Percent_correct").containers
    means = [np.round(np.array(bar.lines[0].get_xdata(), float), 2).tolist() for bar in error_bars]
    assert means == [[94.73, 67.58], [95.53, 49.45]]


def test_fold_rows_marks_tested_and_skipped_rows():
    ax = wb.plot.fold_rows(wb.evaluate("ZeroR", load_example_dataset("toy40"), wb.Tutorial(4)))
    tested_rows = [np.flatnonzero(row).tolist() for row in ax.images[0].get_array()]
    assert tested_rows == [list(range(start, end)) for start, end in [(0, 9), (10, 19), (20, 29), (30, 40)]]
    assert list(ax.lines[0].get_xdata()) == [9, 19, 29]


def test_undefined_values_are_marked():
    result = evaluate_example("ZeroR", "diabetes")
    assert get_texts(wb.plot.precision_recall(result)) == ["0.65", "n/a", "1.00", "0.00"]
    assert "undefined, so no mean" in get_texts(wb.plot.per_fold(result, "precision").get_legend())


def test_tree_has_wekas_nodes():
    texts = get_texts(wb.plot.tree(wb.train("J48", load_example_dataset("weather.nominal"))))
    leaf_labels = sorted(text for text in texts if "(" in text)
    assert leaf_labels == ["no (2.0)", "no (3.0)", "yes (2.0)", "yes (3.0)", "yes (4.0)"]
    assert {"outlook", "= sunny", "= TRUE"} <= set(texts)


@pytest.mark.parametrize("plot_curves", [wb.plot.roc, wb.plot.precision_recall_curve])
def test_several_results_have_their_own_colors_and_legend_entries(plot_curves):
    names = ["J48", "NaiveBayes", "Logistic"]
    results = [wb.evaluate(name, load_example_dataset("diabetes")) for name in names]
    shared_ax = None
    for result in results:
        shared_ax = plot_curves(result, "tested_positive", ax=shared_ax)
    metric = "roc_area" if plot_curves is wb.plot.roc else "prc_area"
    expected = [f"{result.name}: tested_positive ({result.per_class()[metric].iloc[1]:.3f})" for result in results]
    for ax in (shared_ax, plot_curves(results, "tested_positive")):
        assert [text.get_text() for text in ax.get_legend().get_texts()] == expected
        assert len({line.get_color() for line in ax.get_legend().get_lines()}) == 3
