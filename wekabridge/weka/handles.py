"""Static types for the Java objects that leave this package. Other packages only pass them back to an adapter."""

from typing import TYPE_CHECKING, Any, NewType


class JavaHandle:
    """The static type of a Java object. It is never instantiated."""

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


InstancesHandle = NewType("InstancesHandle", JavaHandle)  # weka.core.Instances
ClassifierHandle = NewType("ClassifierHandle", JavaHandle)  # a trained weka.classifiers.Classifier
InstancesListHandle = NewType("InstancesListHandle", JavaHandle)  # a java.util.List of Instances
ClassifierListHandle = NewType("ClassifierListHandle", JavaHandle)  # a java.util.List of trained classifiers
ClustererHandle = NewType("ClustererHandle", JavaHandle)  # a trained weka.clusterers.Clusterer
DistanceHandle = NewType("DistanceHandle", JavaHandle)  # weka.core.NormalizableDistance
FilterHandle = NewType("FilterHandle", JavaHandle)  # a fitted weka.filters.Filter
