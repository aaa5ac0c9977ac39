import numpy as np
import pytest
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import FixedThresholdClassifier, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder
from sklearn.svm import SVC
from support import create_weighted_dataset, expect_close, load_example_dataset, split_features_and_target

import wekabridge as wb
from wekabridge.errors import LearnerError

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
ENCODER = make_column_transformer(
    (OneHotEncoder(handle_unknown="ignore"), make_column_selector(dtype_include="category")), remainder=SimpleImputer()
)


@pytest.mark.parametrize(
    ("estimator", "dataset_name"),
    [
        (make_pipeline(ENCODER, LogisticRegression(max_iter=2000)), "labor"),
        (KNeighborsClassifier(2), "glass"),
        (FixedThresholdClassifier(GaussianNB(), threshold=0.1), "diabetes"),
        (DummyClassifier(strategy="uniform", random_state=1), "iris"),
    ],
)
def test_classifier_matches_cross_val_score(estimator, dataset_name):
    expected = cross_val_score(estimator, *split_features_and_target(dataset_name), cv=wb.Stratified(5))
    actual = wb.evaluate(estimator, load_example_dataset(dataset_name), wb.Stratified(5)).folds()["accuracy"]
    assert actual.tolist() == expect_close(expected.tolist())


def test_regressor_matches_cross_val_score():
    X, y = split_features_and_target("cpu")
    expected = -cross_val_score(LinearRegression(), X, y, cv=wb.Stratified(5), scoring="neg_mean_absolute_error")
    actual = wb.evaluate(LinearRegression(), load_example_dataset("cpu"), wb.Stratified(5)).folds()["mae"]
    assert actual.tolist() == expect_close(expected.tolist(), 1e-9)


def test_weka_filter_is_fitted_inside_each_fold():
    pipeline = make_pipeline(MinMaxScaler(), KNeighborsClassifier())
    expected = cross_val_score(pipeline, *split_features_and_target("diabetes"), cv=wb.Stratified())
    result = wb.evaluate(KNeighborsClassifier(), load_example_dataset("diabetes"), filters="Normalize")
    assert result.folds()["accuracy"].tolist() == expect_close(expected.tolist())


def test_unsupported_data_raises_with_a_hint():
    with pytest.raises(LearnerError, match=r"nominal.*missing values.*OneHotEncoder"):
        wb.evaluate(GaussianNB(), load_example_dataset("labor"))
    with pytest.raises(LearnerError, match="weights"):
        wb.evaluate(KNeighborsClassifier(), create_weighted_dataset())


@pytest.mark.parametrize(("name", "shape"), [("diabetes", "ovr"), ("iris", "ovr"), ("iris", "ovo")])
def test_areas_are_ranked_by_the_decision_values(name, shape, tmp_path):
    X, y = split_features_and_target(name)
    expected = []
    for train_indices, test_indices in wb.Stratified(3).split(X, y):
        estimator = SVC().fit(X.iloc[train_indices], y.iloc[train_indices].to_numpy())
        values = estimator.decision_function(X.iloc[test_indices])
        values = values if values.ndim == 1 else values[:, -1]
        expected.append(roc_auc_score(y.iloc[test_indices] == estimator.classes_[-1], values))
    learner, data, options = SVC(decision_function_shape=shape), load_example_dataset(name), {"metrics": "roc_area"}
    result = wb.evaluate(learner, data, wb.Stratified(3))
    np.testing.assert_allclose(result.folds(positive=data.labels[-1], **options)["roc_area"], expected)
    assert not result.compare().loc["roc_area", "cause"]
    for _ in range(2):  # the second run reads the store
        study = wb.experiment([learner], [data], wb.Stratified(3), tmp_path)
        np.testing.assert_allclose(study.results(positive=data.labels[-1], **options)["roc_area"], expected)
