import numpy as np
import pandas as pd
import pytest
from support import expect_close, load_example_dataset

import wekabridge as wb
from wekabridge.errors import InputError, LeakageError, LearnerError, SplitError
from wekabridge.java.classes import get_class
from wekabridge.weka import class_lookup

EVALUATOR_NAMES = [
    "CfsSubsetEval",
    "ClassifierAttributeEval",
    "ClassifierSubsetEval",
    "CorrelationAttributeEval",
    "GainRatioAttributeEval",
    "InfoGainAttributeEval",
    "OneRAttributeEval",
    "PrincipalComponents",
    "ReliefFAttributeEval",
    "SymmetricalUncertAttributeEval",
    "WrapperSubsetEval -B NaiveBayes -F 2",
]


def create_weka_object(command):
    class_name, *options = get_class("weka.core.Utils").splitOptions(command)
    java_object = get_class(str(class_name))()
    java_object.setOptions(options)
    return java_object


def select_with_weka(evaluator, search, data, splitter=None):
    selector = get_class("weka.attributeSelection.AttributeSelection")()
    selector.setEvaluator(create_weka_object(evaluator))
    selector.setSearch(create_weka_object(f"weka.attributeSelection.{search}"))
    if splitter:
        selector.setXval(True)
        selector.setFolds(splitter.n_splits)
        selector.setSeed(splitter.seed)
    selector.SelectAttributes(data.to_weka().jobject)
    return selector


def test_every_built_in_evaluator_is_tested():
    class_names = class_lookup.list_installed_classes(class_lookup.EVALUATORS)
    assert list(map(class_lookup.get_short_name, class_names)) == [name.split()[0] for name in EVALUATOR_NAMES]


@pytest.mark.parametrize("name", [name for name in EVALUATOR_NAMES if name != "PrincipalComponents"])
def test_parallel_folds_give_wekas_table(name):
    data, splitter = load_example_dataset("labor"), wb.Stratified(3, seed=5)
    search = "BestFirst" if "Subset" in name else "Ranker"
    selection = wb.select_attributes(name, data, split=splitter)
    expected = str(select_with_weka(selection.command, search, data, splitter).toResultsString())
    assert (
        selection.weka_report().partition("=== Attribute selection")[2]
        == expected.partition("=== Attribute selection")[2] + "\n"
    )


def test_ranking_search_over_folds_gives_wekas_table():
    data, splitter = load_example_dataset("glass"), wb.Stratified(4)
    selection = wb.select_attributes("CfsSubsetEval", data, "GreedyStepwise -R", splitter)
    selector = select_with_weka(selection.command, "GreedyStepwise -R", data)
    for fold_indices, _ in splitter.split(data.to_frame(), data.to_frame()["Type"]):
        selector.setSearch(create_weka_object("weka.attributeSelection.GreedyStepwise -R"))
        selector.selectAttributesCVSplit(wb.load(data.to_frame().iloc[fold_indices]).to_weka().jobject)
    selector.setFolds(4)
    assert selection.weka_report().endswith(f"{selector.CVResultsString()}\n")


def test_frame_and_selection_have_wekas_values():
    data = load_example_dataset("credit-g").with_target("housing")
    selection = wb.select_attributes("InfoGainAttributeEval", data, "Ranker -N 3")
    ranking = select_with_weka(selection.command, "Ranker -N 3", data).rankedAttributes()
    frame = selection.to_frame()
    assert frame["merit"].to_dict() == {data.names[int(index)]: merit for index, merit in ranking}
    assert frame["rank"].tolist() == list(range(1, 21))
    assert selection.selected == frame.index[frame["selected"]].tolist() == frame.index[:3].tolist()


def test_frames_over_folds_have_the_explorers_values():
    ranking = wb.select_attributes("CorrelationAttributeEval", load_example_dataset("cpu"), split=wb.Stratified(5, 2))
    assert ranking.to_frame().loc["MMAX"].tolist() == expect_close([0.863, 0.012, 1.2, 0.4], 5e-4)
    subsets = wb.select_attributes("CfsSubsetEval", load_example_dataset("vote"), "GreedyStepwise", split=10)
    assert subsets.to_frame().loc["physician-fee-freeze"].tolist() == [10, 1]
    assert (
        subsets.selected
        == wb.select_attributes("CfsSubsetEval", load_example_dataset("vote"), "GreedyStepwise").selected
    )


@pytest.mark.parametrize("name", ["InfoGainAttributeEval", "PrincipalComponents"])
def test_new_rows_are_transformed_with_the_fitted_selection(name):
    frame = load_example_dataset("diabetes").to_frame()
    train_data, test_data = wb.load(frame[:500]), wb.load(frame[500:])
    selection = wb.select_attributes(name, train_data, "Ranker -N 3")
    selector = select_with_weka(selection.command, "Ranker -N 3", train_data)
    expected = wb.load(selector.reduceDimensionality(test_data.to_weka().jobject)).to_frame()
    reduced_train_data, reduced_test_data = selection.transform(train_data), selection.transform(test_data)
    pd.testing.assert_frame_equal(reduced_test_data.to_frame().reset_index(drop=True), expected)
    assert (
        selection.transform(frame[500:].iloc[:, :-1])
        .to_frame()
        .iloc[:, :3]
        .equals(reduced_test_data.to_frame().iloc[:, :3])
    )
    actual, expected = (wb.evaluate("J48", reduced_train_data, test=rows) for rows in (reduced_test_data, test_data))
    assert actual.predictions().equals(expected.predictions())
    assert len(wb.evaluate("J48", reduced_test_data).folds()) == 10


def test_splitting_after_a_supervised_selection_raises():
    generator = np.random.default_rng(0)
    frame = pd.DataFrame(generator.normal(size=(60, 300))).assign(y=generator.choice(["a", "b"], 60))
    selection = wb.select_attributes("CorrelationAttributeEval", frame, "Ranker -N 10")
    with pytest.raises(LeakageError):
        wb.evaluate("NaiveBayes", selection.transform(frame))
    with pytest.raises(LeakageError):
        wb.evaluate("NaiveBayes", selection.transform(frame[:40]), test=selection.transform(frame[40:]))
    leaked_result = wb.evaluate("NaiveBayes", selection.transform(frame), allow_leakage=True)
    result = wb.evaluate("NaiveBayes", frame, filters=selection.filter)
    assert result.summary().loc["pooled", "accuracy"] < 0.7 < leaked_result.summary().loc["pooled", "accuracy"]
    assert (
        len(wb.evaluate("NaiveBayes", wb.select_attributes("PrincipalComponents", frame).transform(frame)).folds())
        == 10
    )


def test_principal_components_include_every_column_of_unlabelled_data():
    data = load_example_dataset("iris")
    selection = wb.select_attributes("PrincipalComponents", data.with_target(False))
    assert len(selection.selected) == len(selection.transform(data.with_target(False)).names) == 3


@pytest.mark.parametrize(
    ("name", "options", "error_type", "expected_message"),
    [
        ("CfsSubsetEval", {"search": "Ranker"}, LearnerError, "search='BestFirst'"),
        ("InfoGainAttributeEval", {"search": "BestFirst"}, LearnerError, "search='Ranker'"),
        ("Ranker", {}, LearnerError, "Ranker is a search method"),
        ("PrincipalComponents", {"split": 5}, SplitError, "does not apply"),
        ("CfsSubsetEval", {"split": wb.Holdout()}, SplitError, "wb.Stratified"),
        ("CfsSubsetEval", {"n_jobs": 2}, InputError, "only to cross-validation"),
        ("InfoGainAttributeEval", {"split": 3}, LearnerError, "fold 1.*numeric class"),
    ],
)
def test_invalid_argument_raises(name, options, error_type, expected_message):
    with pytest.raises(error_type, match=expected_message):
        wb.select_attributes(name, load_example_dataset("cpu"), **options)


def test_selection_that_has_seen_some_test_rows_is_a_leak():
    generator = np.random.default_rng(0)
    frame = pd.DataFrame(generator.normal(size=(100, 30))).add_prefix("x").assign(y=generator.choice(["a", "b"], 100))
    partial_selection = wb.select_attributes("CorrelationAttributeEval", frame[:80], "Ranker -N 5")
    with pytest.raises(LeakageError):
        wb.evaluate("NaiveBayes", partial_selection.transform(frame))
    assert wb.evaluate("NaiveBayes", partial_selection.transform(frame[:80]), test=frame[80:]).check.ok
    selection = wb.select_attributes("CorrelationAttributeEval", frame, "Ranker -N 5")
    with pytest.raises(LeakageError):
        wb.evaluate("NaiveBayes", selection.transform(frame[:70]), test=frame[70:])


def test_rows_that_are_equal_by_chance_are_not_a_leak():
    frame = load_example_dataset("vote").to_frame()
    selection = wb.select_attributes("CfsSubsetEval", frame[:300])
    assert wb.evaluate("J48", selection.transform(frame[:300]), test=selection.transform(frame[300:])).check.ok


def test_column_indices_after_an_id_column_are_ambiguous():
    frame = load_example_dataset("iris").to_frame().reset_index(names="patient_id")
    with pytest.raises(LearnerError, match="id_column=False"):
        wb.select_attributes("InfoGainAttributeEval", frame, "Ranker -P 2")
    with pytest.raises(LearnerError, match="id_column=False"):
        wb.find_clusters('SimpleKMeans -A "weka.core.EuclideanDistance -R 2"', frame)
