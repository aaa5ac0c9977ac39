"""Conversion of the `learner` and `filters` arguments."""

from typing import TYPE_CHECKING, TypeAlias

from wekabridge.data.filtering import FilterChain, convert_filter_chain
from wekabridge.errors import LearnerError
from wekabridge.java import threads
from wekabridge.learners.base import Learner
from wekabridge.learners.filtered import add_filter
from wekabridge.learners.weka_learner import WekaLearner
from wekabridge.messages import quote_value
from wekabridge.weka.class_lookup import CLASSIFIERS
from wekabridge.weka.schemes import convert_to_scheme

if TYPE_CHECKING:
    from sklearn.base import BaseEstimator
    from weka.classifiers import Classifier

LearnerLike: TypeAlias = "str | Learner | Classifier | BaseEstimator"

_PLAIN_ESTIMATOR_MODULES = ("wekabridge.estimators.classifier", "wekabridge.estimators.regressor")


def _convert_unfiltered(source: LearnerLike) -> Learner:
    if isinstance(source, str):
        return WekaLearner.from_command(source)
    if hasattr(source, "predictions") and hasattr(source, "evaluate"):  # a Model, whose class is in a higher layer
        raise LearnerError(
            "The model is already trained. To score it on test data, use model.evaluate(test_data). To train its "
            "classifier again, pass model.command."
        )
    if hasattr(source, "fit") and hasattr(source, "get_params") and not isinstance(source, type):
        from wekabridge.learners.sklearn_learner import SklearnLearner  # imports scikit-learn

        learner = SklearnLearner(source)
        # A WekaClassifier or WekaRegressor runs directly, so that it gets the data's declarations and weights.
        is_plain_weka_estimator = type(source).__module__ in _PLAIN_ESTIMATOR_MODULES
        has_estimator_settings = any(getattr(source, name, None) is not None for name in ("labels", "id_column"))
        if is_plain_weka_estimator and not has_estimator_settings:
            return WekaLearner(learner.list_schemes()[0], learner.name)
        return learner
    if isinstance(source, Learner) and not isinstance(source, type):
        return source
    # A trained classifier can be deeply nested, so it is serialized on a worker's stack.
    if scheme := threads.run_in_worker(lambda: convert_to_scheme(source, CLASSIFIERS)):
        return WekaLearner(scheme, f"{scheme.short_name} {scheme.options}".strip())
    raise LearnerError(
        "learner must be a Weka command line such as 'J48 -C 0.25', a python-weka-wrapper3 Classifier, or a "
        f"scikit-learn estimator such as GaussianNB(); got {quote_value(source)}."
    )


def convert_to_learner(source: LearnerLike, filters: FilterChain = None) -> Learner:
    """Return the Learner for `source`, behind `filters` that are fitted to its training rows."""
    learner = _convert_unfiltered(source)
    filter_scheme = convert_filter_chain(filters)
    return add_filter(learner, filter_scheme) if filter_scheme else learner
