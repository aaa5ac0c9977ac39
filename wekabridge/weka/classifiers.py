"""Training of Weka classifiers, and prediction as Weka's Evaluation performs it."""

from collections.abc import Sequence

import numpy as np

from wekabridge.errors import LearnerError
from wekabridge.java import bulk, serialization
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.java.exceptions import translate_exceptions
from wekabridge.schema import FloatArray
from wekabridge.weka import instances as instances_api
from wekabridge.weka.costs import create_cost_matrix
from wekabridge.weka.handles import ClassifierHandle, ClassifierListHandle, InstancesHandle, InstancesListHandle
from wekabridge.weka.options import join_options
from wekabridge.weka.schemes import Scheme, capture_scheme, guard_scheme, instantiate_copies, instantiate_scheme


def format_filtered_command(filter_command: str, classifier: Scheme) -> str:
    """Return the command line of a FilteredClassifier, as Weka's GUI writes it."""
    options = join_options(["-F", filter_command, "-W", classifier.class_name])
    command = f"weka.classifiers.meta.FilteredClassifier {options}"
    return f"{command} -- {classifier.options}" if classifier.options else command


def add_filter(filter_scheme: Scheme, classifier: Scheme) -> Scheme:
    """Return a FilteredClassifier. It is built from objects, because some filters' options do not parse back."""
    filtered_classifier = get_class("weka.classifiers.meta.FilteredClassifier")()
    filtered_classifier.setFilter(instantiate_scheme(filter_scheme))
    filtered_classifier.setClassifier(instantiate_scheme(classifier))
    return capture_scheme(filtered_classifier)


def add_costs(classifier: Scheme, costs: FloatArray, minimizes_expected_cost: bool) -> Scheme:
    """Return a CostSensitiveClassifier."""
    wrapper = get_class("weka.classifiers.meta.CostSensitiveClassifier")()
    wrapper.setCostMatrix(create_cost_matrix(costs))
    wrapper.setMinimizeExpectedCost(minimizes_expected_cost)
    wrapper.setClassifier(instantiate_scheme(classifier))
    return capture_scheme(wrapper)


def _enable_importances(classifier: JavaObject) -> None:
    """Make a forest's trees record their impurity decreases. Its command line and its text remain the same."""
    while isinstance(classifier, get_class("weka.classifiers.SingleClassifierEnhancer")):
        if isinstance(classifier, get_class("weka.classifiers.trees.RandomForest")):
            classifier.getClassifier().setComputeImpurityDecreases(True)
        classifier = classifier.getClassifier()


def train_classifiers(scheme: Scheme, training_sets: InstancesListHandle) -> ClassifierListHandle:
    """Train a new classifier on each training set."""
    with translate_exceptions(LearnerError), guard_scheme(scheme):
        classifiers = instantiate_copies(scheme, training_sets.size())
        if "RandomForest" in scheme.command:
            for classifier in classifiers:
                _enable_importances(classifier)
        signature = "weka.classifiers.Classifier.buildClassifier(weka.core.Instances)"
        calls = bulk.map_method(signature, classifiers.size(), classifiers.iterator(), training_sets.iterator())
        bulk.collect_with_heap_reserve(calls)
    return ClassifierListHandle(classifiers)


def get_classifier(classifiers: ClassifierListHandle, index: int) -> ClassifierHandle:
    """Return one element."""
    return ClassifierHandle(classifiers.get(index))


def create_classifier_list(classifier: ClassifierHandle) -> ClassifierListHandle:
    """Return a list of one classifier."""
    return ClassifierListHandle(get_class("java.util.Collections").singletonList(classifier))


def is_missing_target_error(error: LearnerError) -> bool:
    """Return whether training failed because the classifier's data had no class attribute."""
    return error.java_class_name == "weka.core.UnassignedClassException"


def _get_distribution_stream(
    classifiers: ClassifierListHandle, instances: InstancesHandle, row_counts: Sequence[int]
) -> JavaObject:
    first_classifier = classifiers.get(0)
    is_batch_predictor = isinstance(first_classifier, get_class("weka.core.BatchPredictor"))
    if all(row_counts) and is_batch_predictor and first_classifier.implementsMoreEfficientBatchPrediction():
        signature = "weka.core.BatchPredictor.distributionsForInstances(weka.core.Instances)"
        test_sets = instances_api.split_rows(instances, row_counts)
        matrices = bulk.map_method(signature, len(row_counts), classifiers.iterator(), test_sets.iterator())
        return matrices.flatMap(bulk.get_function("java.util.Arrays.stream(java.lang.Object[])"))
    signature = "weka.classifiers.Classifier.distributionForInstance(weka.core.Instance)"
    receivers = first_classifier if len(row_counts) == 1 else bulk.repeat_elements(classifiers, row_counts)
    return bulk.map_method(signature, sum(row_counts), receivers, instances.iterator())


def predict_distributions(
    classifiers: ClassifierListHandle, instances: InstancesHandle, row_counts: Sequence[int]
) -> FloatArray:
    """Return the class probabilities of each row, or its predicted value. Clears the targets of `instances`.

    Each classifier predicts as many consecutive rows as `row_counts` specifies.
    """
    row_count = sum(row_counts)
    column_count = int(instances.numClasses())
    with translate_exceptions(LearnerError):
        instances_api.clear_targets(instances)
        values = bulk.concatenate_arrays(_get_distribution_stream(classifiers, instances, row_counts))
    if len(values) != row_count * column_count:
        raise LearnerError(
            f"the classifier returned {len(values)} values for {row_count} rows, instead of {column_count} per row, "
            "so it changes the target"
        )
    return values.reshape(row_count, column_count)


def predict_few_rows(classifier: ClassifierHandle, instances: InstancesHandle) -> FloatArray:
    """Like `predict_distributions`, for the rows of `create_few_rows`, whose targets are missing."""
    rows = map(instances.instance, range(instances.size()))
    return np.array([memoryview(classifier.distributionForInstance(row)).tolist() for row in rows], dtype=float)


def update_classifier(classifier: ClassifierHandle, instances: InstancesHandle) -> None:
    """Train an updateable classifier on further rows, in place."""
    signature = "weka.classifiers.UpdateableClassifier.updateClassifier(weka.core.Instance)"
    with translate_exceptions(LearnerError):
        bulk.repeat_method(signature, instances_api.count_rows(instances), classifier, instances.iterator())


def serialize_classifier(classifier: ClassifierHandle) -> bytes:
    """Return the serialized form of a trained classifier."""
    return serialization.serialize(classifier)


def deserialize_classifier(content: bytes) -> ClassifierHandle:
    """Invert `serialize_classifier`, for content that is trusted."""
    return ClassifierHandle(serialization.deserialize(content))


def clone_classifier(classifier: ClassifierHandle) -> ClassifierHandle:
    """Return a deep copy."""
    return ClassifierHandle(serialization.clone_object(classifier))


def format_classifier(classifier: ClassifierHandle) -> str:
    """Return Weka's text representation of a trained classifier."""
    with translate_exceptions(LearnerError):
        return str(classifier.toString())
