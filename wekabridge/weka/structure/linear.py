"""The linear models, and M5P, whose leaves are linear."""

from collections.abc import Callable, Sequence
from itertools import combinations

from wekabridge.errors import LearnerError
from wekabridge.java import bulk
from wekabridge.java.classes import JavaObject
from wekabridge.java.reflection import call_method, convert_numbers, read_field, read_flag, read_float, read_numbers
from wekabridge.predictors.base import Predictor
from wekabridge.predictors.linear import LinearFunction, LogisticModel
from wekabridge.predictors.svm import Machine, SupportVectorModel
from wekabridge.predictors.tree import Node, Tree
from wekabridge.schema import Header
from wekabridge.weka.filters import read_header
from wekabridge.weka.schemes import read_command
from wekabridge.weka.structure import filters
from wekabridge.weka.structure.trees import create_split, flatten_tree


def _create_function(coefficients: Sequence[float], intercept: float, target_index: int | None) -> LinearFunction:
    """`coefficients` has a value for each attribute."""
    attributes = [index for index, value in enumerate(coefficients) if value and index != target_index]
    return LinearFunction(attributes, [coefficients[index] for index in attributes], intercept)


def read_linear_regression(classifier: JavaObject, header: Header) -> Predictor:
    """Return the function behind its filters."""
    has_filters = not read_flag(classifier, "m_checksTurnedOff") and not read_flag(classifier, "m_isZeroR")
    stages = filters.read_filter_fields(classifier, "m_TransformFilter", "m_MissingFilter") if has_filters else []
    *coefficients, intercept = convert_numbers(classifier.coefficients())
    return filters.prepend_stages(stages, _create_function(coefficients, intercept, None))


def read_logistic(classifier: JavaObject, header: Header) -> Predictor:
    """Return the functions behind their filters. That of the last class is 0."""
    stages = filters.read_filter_fields(classifier, "m_ReplaceMissingValues", "m_AttFilter", "m_NominalToBinary")
    target_index = filters.get_output_header(stages, header).target_index
    functions = []
    for intercept, *coefficients in bulk.copy_to_numpy(classifier.coefficients()).T.tolist():
        coefficients.insert(target_index, 0.0)
        functions.append(_create_function(coefficients, intercept, target_index))
    return filters.prepend_stages(stages, LogisticModel([*functions, LinearFunction((), (), 0.0)]))


def read_boosted_functions(logistic_base: JavaObject) -> LogisticModel:
    """Return the sums of LogitBoost's simple regressions."""
    rows = bulk.copy_to_numpy(call_method(logistic_base, "getCoefficients")).tolist()
    return LogisticModel([_create_function(coefficients, intercept, None) for intercept, *coefficients in rows])


def read_simple_logistic(classifier: JavaObject, header: Header) -> Predictor:
    """Return the functions behind their filters."""
    stages = filters.read_filter_fields(classifier, "m_ReplaceMissingValues", "m_NominalToBinary")
    return filters.prepend_stages(stages, read_boosted_functions(read_field(classifier, "m_boostedModel")))


def read_smo(
    classifier: JavaObject, header: Header, read_model: Callable[[JavaObject, Header], Predictor]
) -> Predictor:
    """Return the machines behind their filters. `read_model` reads a calibrator."""
    if not read_flag(classifier, "m_KernelIsLinear"):
        kernel = read_command(classifier.getKernel()).rpartition("supportVector.")[2]
        raise LearnerError(f"SMO with the kernel {kernel} is not covered. Use PolyKernel with -E 1 and without -L.")
    assert header.target is not None
    class_count = len(header.target.values)
    stages = filters.read_filter_fields(classifier, "m_Missing", "m_NominalToBinary", "m_Filter")
    target_index = filters.get_output_header(stages, header).target_index
    is_calibrated = bool(classifier.getBuildCalibrationModels())
    machines = []
    for first, second in combinations(range(class_count), 2):
        source = read_field(classifier, "m_classifiers")[first][second]
        if read_field(source, "m_sparseWeights") is None and read_field(source, "m_alpha") is None:
            continue  # neither class has rows
        pairs = zip(read_field(source, "m_sparseIndices"), read_numbers(source, "m_sparseWeights"), strict=True)
        weights = {int(index): weight for index, weight in pairs if index != target_index}
        function = LinearFunction(list(weights), list(weights.values()), -read_float(source, "m_b"))
        calibrator = None
        if is_calibrated:
            calibration_header = read_header(read_field(source, "m_calibrationDataHeader"))
            calibrator = read_model(read_field(source, "m_calibrator"), calibration_header)
        machines.append(Machine(first, second, function, read_float(source, "m_sumOfWeights"), calibrator))
    return filters.prepend_stages(stages, SupportVectorModel(class_count, machines, is_calibrated))


def read_m5p(classifier: JavaObject, header: Header) -> Predictor:
    """Return the tree behind its filters. The leaves' coefficients include the smoothing."""
    stages = filters.read_filter_fields(classifier, "m_replaceMissing", "m_nominalToBinary", "m_removeUseless")
    target_index = filters.get_output_header(stages, header).target_index
    leaf_models: list[Predictor] = []

    def read_node(source: JavaObject) -> tuple[Node, list[JavaObject]]:
        if not source.isLeaf():
            split = create_split(int(source.splitAtt()), "<=", [float(source.splitVal())], {})
            return split, [source.leftNode(), source.rightNode()]
        model = source.getModel()
        leaf_models.append(
            _create_function(convert_numbers(model.coefficients()), float(model.intercept()), target_index)
        )
        weight = float(read_field(source, "m_numInstances"))
        return Node((), -1, weight, read_float(source, "m_rootMeanSquaredError") ** 2, len(leaf_models) - 1), []

    nodes = flatten_tree(classifier.getM5RootNode(), read_node)
    return filters.prepend_stages(stages, Tree(nodes, leaf_models))
