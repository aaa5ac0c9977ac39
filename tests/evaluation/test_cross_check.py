"""The cross-check detects injected faults."""

import dataclasses

import numpy as np
import pytest
from sklearn.model_selection import ShuffleSplit
from support import load_example_dataset

import wekabridge as wb
from wekabridge.errors import CrossCheckError
from wekabridge.evaluation.cross_check import TOLERANCE
from wekabridge.learners.weka_learner import WekaLearner
from wekabridge.metrics import confusion, curves
from wekabridge.weka.evaluation import PriorEstimator


def evaluate_diabetes(split=None):
    return wb.evaluate("NaiveBayes", load_example_dataset("diabetes"), split)


def test_difference_above_the_tolerance_raises(monkeypatch):
    compute_recall = confusion.compute_recall
    monkeypatch.setattr(confusion, "compute_recall", lambda counts: compute_recall(counts) + 10 * TOLERANCE)
    with pytest.raises(CrossCheckError, match=r"fold 1: recall of 'Iris-setosa' is 1.0 in Weka, and 1.00000001"):
        wb.evaluate("NaiveBayes", load_example_dataset("iris"))


def test_expensive_metrics_are_checked_on_first_use(monkeypatch):
    monkeypatch.setattr(curves, "compute_roc_area", lambda points: 0.5)
    result = evaluate_diabetes()
    assert result.check.ok
    for method in (result.per_class, result.weka_report):
        with pytest.raises(CrossCheckError, match="pooled folds: roc_area"):
            method()


def test_test_rows_in_the_training_rows_raise(monkeypatch):
    iter_folds = wb.Stratified.iter_folds

    def iter_leaking_folds(splitter, target):
        for fold in iter_folds(splitter, target):
            yield dataclasses.replace(fold, train_indices=np.append(fold.train_indices, fold.test_indices[:1]))

    monkeypatch.setattr(wb.Stratified, "iter_folds", iter_leaking_folds)
    for function in (wb.evaluate, wb.experiment):
        with pytest.raises(CrossCheckError, match=r"fold 1 .*1 of its 77 test rows are also training rows"):
            function("IBk", load_example_dataset("diabetes"))


@pytest.mark.parametrize(("owner", "name"), [(wb.metrics, "compute_class_priors"), (PriorEstimator, "compute_priors")])
def test_reversed_priors_on_either_side_raise(monkeypatch, owner, name):
    compute_priors = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: np.flip(compute_priors(*arguments), -1))
    with pytest.raises(CrossCheckError, match="fold 1: rae"):
        evaluate_diabetes().summary(metrics="rae")


def test_wrong_value_in_the_public_scores_class_raises(monkeypatch):
    monkeypatch.setattr(wb.metrics.Scores, "mae", 99, raising=False)
    with pytest.raises(CrossCheckError, match=r"mae is 0\.\d+ in Weka, and 99"):
        evaluate_diabetes().summary(metrics="mae")


def test_unseeded_splitter_has_the_priors_of_the_folds_that_ran():
    """ZeroR predicts the priors, so its relative error is 1 only with those of its own training rows."""
    result = wb.evaluate("ZeroR", load_example_dataset("diabetes"), ShuffleSplit(5, train_size=50))
    assert result.folds(metrics="rae")["rae"].tolist() == pytest.approx([1] * 5, abs=1e-12)


def test_splitter_that_changes_after_the_evaluation_raises(monkeypatch):
    result = evaluate_diabetes(wb.Stratified(3))
    monkeypatch.setattr(wb.Stratified, "get_seed", lambda splitter, repeat: 2)
    with pytest.raises(CrossCheckError, match="other training rows"):
        result.summary(metrics="rae")


def test_learner_that_trains_on_all_rows_raises(monkeypatch):
    fit = WekaLearner.fit_batch
    monkeypatch.setattr(WekaLearner, "fit_batch", lambda learner, data, _: fit(learner, data, [np.arange(len(data))]))
    with pytest.raises(CrossCheckError, match="received 768 rows, but the fold has only 691"):
        evaluate_diabetes()
