"""IBk widens the attribute ranges of its distance function for each query, so a prediction affects later ones."""

from collections.abc import Iterator
from contextlib import contextmanager

import jpype

from wekabridge.java import bulk, reflection
from wekabridge.java.classes import get_class
from wekabridge.weka.handles import ClassifierHandle, DistanceHandle
from wekabridge.weka.schemes import get_class_name

# These predict with their base classifier itself, and not with copies of it.
_DELEGATING_CLASSES = tuple(
    f"weka.classifiers.meta.{name}"
    for name in ("FilteredClassifier", "AttributeSelectedClassifier", "CostSensitiveClassifier")
)


def find_distance(classifier: ClassifierHandle) -> DistanceHandle | None:
    """Return the distance function of an IBk whose predictions change nothing but its ranges."""
    while get_class_name(classifier) in _DELEGATING_CLASSES:
        classifier = classifier.getClassifier()
    if get_class_name(classifier) != "weka.classifiers.lazy.IBk" or classifier.getCrossValidate():
        return None
    distance = classifier.getNearestNeighbourSearchAlgorithm().getDistanceFunction()
    has_ranges = (
        isinstance(distance, get_class("weka.core.NormalizableDistance")) and distance.getInstances() is not None
    )
    return DistanceHandle(distance) if has_ranges else None


@contextmanager
def preserve_ranges(distance: DistanceHandle) -> Iterator[None]:
    """Give the distance function a copy of its ranges for the block."""
    ranges = distance.getRanges()
    reflection.write_field(distance, "m_Ranges", jpype.JArray.of(bulk.copy_to_numpy(ranges)))
    try:
        yield
    finally:
        reflection.write_field(distance, "m_Ranges", ranges)
