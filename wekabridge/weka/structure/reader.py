"""The choice of a reader for each classifier, and the classifiers that contain others."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from wekabridge.errors import LearnerError
from wekabridge.java import bulk, serialization
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.java.exceptions import translate_exceptions
from wekabridge.java.reflection import read_field, read_int, read_numbers
from wekabridge.predictors.base import WEKA_TOLERANCE, Predictor
from wekabridge.predictors.ensembles import BaggedModel, BoostedModel, MinimumCostModel
from wekabridge.schema import FloatArray, Header
from wekabridge.weka.class_lookup import get_short_name
from wekabridge.weka.filters import read_header
from wekabridge.weka.handles import ClassifierHandle
from wekabridge.weka.schemes import get_class_name
from wekabridge.weka.structure import bayes, c45, filters, linear, network, rules, trees

# The field of the ZeroR to which a classifier delegates if it has no usable attribute.
_FALLBACK_FIELDS = {"DecisionStump": "m_ZeroR", "OneR": "m_ZeroR", "REPTree": "m_zeroR", "RandomTree": "m_zeroR"}
_TOLERANT_NAMES = ("J48", "LMT", "PART")  # their predicted label ignores small differences between probabilities


@dataclass(frozen=True, eq=False)
class Structure:
    """A trained classifier as plain values."""

    predictor: Predictor
    uncovered_names: list[str]  # the parts that can be displayed, but that do not predict
    importances: FloatArray | None  # a forest's, for each of the columns that it receives


def _get_name(classifier: JavaObject) -> str:
    class_name = get_class_name(classifier)
    return get_short_name(class_name) if class_name.startswith("weka.classifiers.") else class_name


class _StructureReader:
    def __init__(self) -> None:
        self.uncovered_names: list[str] = []
        self.importances: FloatArray | None = None
        self._readers: dict[str, Callable[[JavaObject, Header], Predictor]] = {
            "AdaBoostM1": self._read_boosting,
            "AttributeSelectedClassifier": self._read_selected_classifier,
            "Bagging": self._read_bagging,
            "CostSensitiveClassifier": self._read_cost_sensitive_classifier,
            "CVParameterSelection": lambda classifier, header: self.read_model(classifier.getClassifier(), header),
            "DecisionStump": trees.read_decision_stump,
            "FilteredClassifier": self._read_filtered_classifier,
            "HoeffdingTree": trees.read_hoeffding_tree,
            "J48": c45.read_j48,
            "JRip": rules.read_jrip,
            "LinearRegression": linear.read_linear_regression,
            "LMT": c45.read_lmt,
            "Logistic": linear.read_logistic,
            "M5P": linear.read_m5p,
            "MultilayerPerceptron": network.read_perceptron,
            "NaiveBayes": bayes.read_naive_bayes,
            "NaiveBayesUpdateable": bayes.read_naive_bayes,
            "OneR": trees.read_one_r,
            "PART": c45.read_part,
            "RandomForest": self._read_forest,
            "RandomTree": trees.read_random_tree,
            "REPTree": trees.read_rep_tree,
            "SimpleLogistic": linear.read_simple_logistic,
            "SMO": partial(linear.read_smo, read_model=self.read_model),
            "ZeroR": trees.read_zero_r,
        }

    def read_model(self, classifier: JavaObject, header: Header) -> Predictor:
        name = _get_name(classifier)
        if name not in self._readers:
            raise LearnerError(f"{name} is not covered. The manual's page on models lists what is.")
        if name == "HoeffdingTree":
            self.uncovered_names.append(name)
        if name in _FALLBACK_FIELDS and (fallback := read_field(classifier, _FALLBACK_FIELDS[name])) is not None:
            return trees.read_zero_r(fallback, header)
        return self._readers[name](classifier, header)

    def _read_behind(self, stages: Sequence[filters.Stage], classifier: JavaObject, header: Header) -> Predictor:
        self.uncovered_names += [stage.name for stage in stages if not stage.is_covered]
        return filters.prepend_stages(stages, self.read_model(classifier, filters.get_output_header(stages, header)))

    def _read_filtered_classifier(self, classifier: JavaObject, header: Header) -> Predictor:
        stages = filters.read_filter_fields(classifier, "m_ReorderOriginal", "m_Filter", "m_ReorderFiltered")
        return self._read_behind(stages, classifier.getClassifier(), header)

    def _read_selected_classifier(self, classifier: JavaObject, header: Header) -> Predictor:
        name = f"AttributeSelectedClassifier with {get_short_name(get_class_name(classifier.getEvaluator()))}"
        stage = filters.select_by_name(name, header, read_header(read_field(classifier, "m_ReducedHeader")))
        return self._read_behind([stage], classifier.getClassifier(), header)

    def _read_bagging(self, classifier: JavaObject, header: Header) -> Predictor:
        members = [self.read_model(member, header) for member in read_field(classifier, "m_Classifiers")]
        self.importances = None  # those of a member
        return BaggedModel(not trees.is_nominal(header, header.target_index), members)

    def _read_forest(self, classifier: JavaObject, header: Header) -> Predictor:
        model = self._read_bagging(classifier, header)
        all_decreases = [tree.getImpurityDecreases() for tree in read_field(classifier, "m_Classifiers")]
        if all(decreases is not None for decreases in all_decreases):
            sums, node_counts = sum(map(bulk.copy_to_numpy, all_decreases)).T  # type: ignore[union-attr]
            self.importances = sums / node_counts.clip(1)
        return model

    def _read_boosting(self, classifier: JavaObject, header: Header) -> Predictor:
        assert header.target is not None
        count = read_int(classifier, "m_NumIterationsPerformed")
        if count == 0:
            return trees.read_zero_r(read_field(classifier, "m_ZeroR"), header)
        sources = list(read_field(classifier, "m_Classifiers"))[:count]
        if count == 1:
            return self.read_model(sources[0], header)
        name = _get_name(sources[0])
        read_member = partial(c45.read_j48, allows_laplace=False) if name == "J48" else self.read_model
        members = [read_member(source, header) for source in sources]
        self.importances = None
        tolerance = WEKA_TOLERANCE if name in _TOLERANT_NAMES else 0.0
        return BoostedModel(len(header.target.values), tolerance, read_numbers(classifier, "m_Betas")[:count], members)

    def _read_cost_sensitive_classifier(self, classifier: JavaObject, header: Header) -> Predictor:
        model = self.read_model(classifier.getClassifier(), header)
        if not classifier.getMinimizeExpectedCost():
            return model
        matrix = classifier.getCostMatrix()
        cells = [[matrix.getCell(row, column) for column in range(matrix.size())] for row in range(matrix.size())]
        if not all(isinstance(cell, get_class("java.lang.Double")) for row in cells for cell in row):
            raise LearnerError("CostSensitiveClassifier with expressions in its cost matrix is not covered.")
        return MinimumCostModel([list(map(float, row)) for row in cells], model)


def read_structure(classifier: ClassifierHandle, header: Header) -> Structure:
    """Read a classifier that was trained on data with `header`. Raise LearnerError if it is not covered."""
    reader = _StructureReader()
    with translate_exceptions(LearnerError, "The model's structure cannot be read: "):
        predictor = reader.read_model(classifier, header)
    return Structure(predictor, reader.uncovered_names, reader.importances)


def read_serialized_stages(serialized_filter: bytes) -> list[filters.Stage]:
    """Read a fitted filter."""
    with translate_exceptions(LearnerError, "The filter's structure cannot be read: "):
        return filters.read_stages(serialization.deserialize(serialized_filter))
