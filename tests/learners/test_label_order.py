"""Every entry point trains the same model if the options refer to classes by position."""

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.pipeline import make_pipeline
from support import load_example_dataset, split_features_and_target

import wekabridge as wb
from wekabridge.errors import InputError

COMMAND = 'CostSensitiveClassifier -cost-matrix "[0 1; 5 0]" -M -W NaiveBayes'


@pytest.fixture(scope="module")
def expected():
    return wb.evaluate(COMMAND, load_example_dataset("credit-g")).predictions().sort_index()["predicted"].tolist()


@pytest.mark.parametrize(
    "wrap", [lambda estimator: estimator, make_pipeline, lambda estimator: GridSearchCV(estimator, {}, cv=2)]
)
def test_evaluate_keeps_the_declared_order(wrap, expected):
    result = wb.evaluate(wrap(wb.WekaClassifier(COMMAND)), load_example_dataset("credit-g"))
    assert result.predictions().sort_index()["predicted"].tolist() == expected


def test_cross_val_predict_raises_without_labels_and_is_right_with_them(expected):
    X, y = split_features_and_target("credit-g")
    folds = list(wb.Stratified().split(X, y))
    assert cross_val_predict(wb.WekaClassifier(COMMAND), X, y, cv=folds).tolist() == expected
    for target, method in ((y, "predict_proba"), (y.to_numpy(), "predict")):
        with pytest.raises(InputError, match="labels="):
            cross_val_predict(wb.WekaClassifier(COMMAND), X, target, cv=folds, method=method)
    estimator = wb.WekaClassifier(COMMAND, labels=["good", "bad"])
    probabilities = cross_val_predict(estimator, X, y, cv=folds, method="predict_proba")
    assert np.array(["bad", "good"])[probabilities.argmax(axis=1)].tolist() == expected
    assert cross_val_predict(estimator, X, y.to_numpy(), cv=folds).tolist() == expected
