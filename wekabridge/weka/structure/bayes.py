"""NaiveBayes."""

from wekabridge.java.classes import JavaObject, get_class
from wekabridge.java.reflection import convert_numbers, read_float
from wekabridge.predictors.base import Predictor
from wekabridge.predictors.bayes import BayesFeature, KernelEstimator, LabelEstimator, NaiveBayes, NormalEstimator
from wekabridge.schema import Header
from wekabridge.weka.structure import filters


def _read_probabilities(estimator: JavaObject) -> list[float]:
    return [float(estimator.getProbability(float(index))) for index in range(estimator.getNumSymbols())]


def _read_estimator(estimator: JavaObject) -> LabelEstimator | NormalEstimator | KernelEstimator:
    if isinstance(estimator, get_class("weka.estimators.DiscreteEstimator")):
        return LabelEstimator(_read_probabilities(estimator))
    deviation, precision = float(estimator.getStdDev()), float(estimator.getPrecision())
    if isinstance(estimator, get_class("weka.estimators.NormalEstimator")):
        return NormalEstimator(float(estimator.getMean()), deviation, precision)
    count = int(estimator.getNumKernels())
    values, weights = convert_numbers(estimator.getMeans())[:count], convert_numbers(estimator.getWeights())[:count]
    return KernelEstimator(values, weights, read_float(estimator, "m_SumOfWeights"), deviation, precision)


def read_naive_bayes(classifier: JavaObject, header: Header) -> Predictor:
    """Return the estimators, behind any discretization."""
    stages = filters.read_filter_fields(classifier, "m_Disc") if classifier.getUseSupervisedDiscretization() else []
    header = filters.get_output_header(stages, header)
    attributes = [index for index in range(len(header.attributes)) if index != header.target_index]
    # Weka looks up a feature's weight by its position among the features, even if the class precedes it.
    features = [
        BayesFeature(attributes[position], header.attributes[position].weight, list(map(_read_estimator, estimators)))
        for position, estimators in enumerate(classifier.getConditionalEstimators())
    ]
    return filters.prepend_stages(stages, NaiveBayes(_read_probabilities(classifier.getClassEstimator()), features))
