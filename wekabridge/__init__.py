"""Weka from Python, with per-fold metrics that are cross-checked against a pure-Python reference.

Each public name is imported on first access. lazy_loader would do that too, but it slows this import by a quarter.
"""

from wekabridge.version import __version__ as __version__

TYPE_CHECKING = False  # importing typing would double the time of `import wekabridge`
if TYPE_CHECKING:
    from wekabridge import errors as errors
    from wekabridge import metrics as metrics
    from wekabridge import plot as plot
    from wekabridge import text as text
    from wekabridge.association.api import mine_rules as mine_rules
    from wekabridge.association.result import AssociationRules as AssociationRules
    from wekabridge.attribute_selection.api import select_attributes as select_attributes
    from wekabridge.attribute_selection.result import AttributeSelection as AttributeSelection
    from wekabridge.clustering.api import find_clusters as find_clusters
    from wekabridge.clustering.model import ClusterModel as ClusterModel
    from wekabridge.clustering.result import Clustering as Clustering
    from wekabridge.data.dataset import Dataset as Dataset
    from wekabridge.data.loading import load as load
    from wekabridge.errors import WekaBridgeError as WekaBridgeError
    from wekabridge.errors import WekaBridgeWarning as WekaBridgeWarning
    from wekabridge.estimators import WekaClassifier as WekaClassifier
    from wekabridge.estimators import WekaClusterer as WekaClusterer
    from wekabridge.estimators import WekaFilter as WekaFilter
    from wekabridge.estimators import WekaRegressor as WekaRegressor
    from wekabridge.evaluation.api import significance as significance
    from wekabridge.evaluation.result import Result as Result
    from wekabridge.experiments.api import experiment as experiment
    from wekabridge.experiments.api import load_experiment as load_experiment
    from wekabridge.experiments.learning_curve import LearningCurve as LearningCurve
    from wekabridge.experiments.learning_curve import compute_learning_curve as compute_learning_curve
    from wekabridge.experiments.study import Study as Study
    from wekabridge.inference.api import load_model as load_model
    from wekabridge.inference.api import train as train
    from wekabridge.inference.evaluate import evaluate as evaluate
    from wekabridge.inference.model import Model as Model
    from wekabridge.java.runtime import start as start
    from wekabridge.learners.cost_sensitive import CostSensitive as CostSensitive
    from wekabridge.packages.api import install_package as install_package
    from wekabridge.packages.api import list_packages as list_packages
    from wekabridge.packages.api import remove_package as remove_package
    from wekabridge.reproduction.api import reproduce as reproduce
    from wekabridge.splits.ordered import Contiguous as Contiguous
    from wekabridge.splits.ordered import LeaveOneOut as LeaveOneOut
    from wekabridge.splits.ordered import TrainingSet as TrainingSet
    from wekabridge.splits.ordered import Tutorial as Tutorial
    from wekabridge.splits.seeded import Holdout as Holdout
    from wekabridge.splits.seeded import Shuffled as Shuffled
    from wekabridge.splits.seeded import Stratified as Stratified

_PUBLIC_SUBMODULES = ("errors", "metrics", "plot", "text")
_NAMES_BY_MODULE = {
    "association.api": ("mine_rules",),
    "association.result": ("AssociationRules",),
    "attribute_selection.api": ("select_attributes",),
    "attribute_selection.result": ("AttributeSelection",),
    "clustering.api": ("find_clusters",),
    "clustering.model": ("ClusterModel",),
    "clustering.result": ("Clustering",),
    "data.dataset": ("Dataset",),
    "data.loading": ("load",),
    "errors": ("WekaBridgeError", "WekaBridgeWarning"),
    "estimators": ("WekaClassifier", "WekaClusterer", "WekaFilter", "WekaRegressor"),
    "evaluation.api": ("significance",),
    "evaluation.result": ("Result",),
    "experiments.api": ("experiment", "load_experiment"),
    "experiments.study": ("Study",),
    "java.runtime": ("start",),
    "inference.api": ("load_model", "train"),
    "inference.model": ("Model",),
    "experiments.learning_curve": ("LearningCurve", "compute_learning_curve"),
    "inference.evaluate": ("evaluate",),
    "learners.cost_sensitive": ("CostSensitive",),
    "packages.api": ("install_package", "list_packages", "remove_package"),
    "reproduction.api": ("reproduce",),
    "splits.ordered": ("Contiguous", "LeaveOneOut", "TrainingSet", "Tutorial"),
    "splits.seeded": ("Holdout", "Shuffled", "Stratified"),
}
_MODULE_BY_NAME = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}


def __dir__() -> list[str]:
    return sorted([*_MODULE_BY_NAME, *_PUBLIC_SUBMODULES])


if not TYPE_CHECKING:
    __all__ = __dir__()

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name in _PUBLIC_SUBMODULES:
            return import_module(f"{__name__}.{name}")
        if name not in _MODULE_BY_NAME:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULE_BY_NAME[name]}"), name)
