"""Resolution of the names of Weka's classes."""

import re
import threading
from dataclasses import dataclass
from functools import cache

from wekabridge.errors import LearnerError, UnknownSchemeError
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.java.exceptions import translate_exceptions
from wekabridge.messages import format_suggestion, quote_value
from wekabridge.weka.suggestions import format_package_hint, suggest_weka_names

# Weka's class lookup, which setOptions also uses, modifies shared caches without synchronization.
lookup_lock = threading.RLock()

QUALIFIED_NAME = re.compile(r"(?<![\w.$])[A-Za-z_][\w$]*+(?:\.[A-Za-z_][\w$]*+)++")


@dataclass(frozen=True)
class SchemeFamily:
    """A kind of scheme. `subpackages` are searched first, because that needs no scan of the class path."""

    noun: str
    base_class_name: str
    package: str
    subpackages: tuple[str, ...]
    usage: str  # completes the sentence "J48 is a classifier; ..."


CLASSIFIERS = SchemeFamily(
    "classifier",
    "weka.classifiers.Classifier",
    "weka.classifiers",
    ("trees", "bayes", "functions", "lazy", "meta", "rules", "misc"),
    "use wb.evaluate or wb.train",
)
FILTERS = SchemeFamily(
    "filter",
    "weka.filters.Filter",
    "weka.filters",
    ("unsupervised.attribute", "unsupervised.instance", "supervised.attribute", "supervised.instance"),
    "use filters= or Dataset.apply_filter",
)
CLUSTERERS = SchemeFamily("clusterer", "weka.clusterers.Clusterer", "weka.clusterers", (), "use wb.find_clusters")
ASSOCIATORS = SchemeFamily("associator", "weka.associations.Associator", "weka.associations", (), "use wb.mine_rules")
EVALUATORS = SchemeFamily(
    "attribute evaluator",
    "weka.attributeSelection.ASEvaluation",
    "weka.attributeSelection",
    (),
    "use wb.select_attributes",
)
SEARCHES = SchemeFamily(
    "search method",
    "weka.attributeSelection.ASSearch",
    "weka.attributeSelection",
    (),
    "use wb.select_attributes with search=",
)
FAMILIES = (CLASSIFIERS, CLUSTERERS, ASSOCIATORS, EVALUATORS, SEARCHES, FILTERS)


def get_short_name(class_name: str) -> str:
    """Return `class_name` without its package."""
    return class_name.rpartition(".")[2]


def find_class(class_name: str) -> JavaObject | None:
    """Return the java.lang.Class on Weka's class path, without initializing it. Packages are not searched."""
    class_loader = get_class(CLASSIFIERS.base_class_name).class_.getClassLoader()
    try:
        return get_class("java.lang.Class").forName(class_name, False, class_loader)
    except (get_class("java.lang.ClassNotFoundException"), get_class("java.lang.LinkageError")):
        return None


def is_concrete_subclass(class_name: str, base_class_name: str) -> bool:
    """Return whether `class_name` is on Weka's class path, is not abstract, and inherits from `base_class_name`."""
    java_class = find_class(class_name)
    if java_class is None or not get_class(base_class_name).class_.isAssignableFrom(java_class):
        return False
    return not get_class("java.lang.reflect.Modifier").isAbstract(java_class.getModifiers())


def _find_classes_containing(text: str) -> list[str]:
    class_discovery = get_class("weka.core.ClassDiscovery")
    with lookup_lock:
        class_discovery.clearCache()  # also initializes the index of class names
        return [str(class_name) for class_name in class_discovery.find(text)]


def find_classes_by_suffix(suffix: str) -> list[str]:
    """Return the classes that Weka would try to instantiate for `suffix` as the name of a nested scheme."""
    return [class_name for class_name in _find_classes_containing(suffix) if class_name.endswith(suffix)]


def _is_instantiable_scheme(class_name: str, family: SchemeFamily) -> bool:
    modifier = get_class("java.lang.reflect.Modifier")
    try:
        java_class = get_class("weka.core.WekaPackageClassLoaderManager").forName(class_name, False)
        if not get_class(family.base_class_name).class_.isAssignableFrom(java_class):
            return False
        java_class.getConstructor()
    except (get_class("java.lang.ReflectiveOperationException"), get_class("java.lang.LinkageError")):
        return False
    return bool(modifier.isPublic(java_class.getModifiers()) and not modifier.isAbstract(java_class.getModifiers()))


@cache
def list_installed_classes(family: SchemeFamily) -> list[str]:
    """Return the full names of a family's classes, including those of loaded packages."""
    # Weka's Run.findSchemeMatch would instantiate every candidate, including GUI panels, which starts AWT.
    with translate_exceptions(LearnerError):
        class_names = set(_find_classes_containing(family.package))
        return sorted(class_name for class_name in class_names if _is_instantiable_scheme(class_name, family))


def _list_standard_names(name: str, family: SchemeFamily) -> list[str]:
    if "." in name:
        return [name]
    packages = [family.package, *(f"{family.package}.{subpackage}" for subpackage in family.subpackages)]
    return [f"{package}.{name}" for package in packages]


def _list_matching_classes(name: str, family: SchemeFamily) -> list[str]:
    candidates = _list_standard_names(name, family)
    if matches := [candidate for candidate in candidates if is_concrete_subclass(candidate, family.base_class_name)]:
        return matches
    suffix = f".{name.lower()}"
    return [candidate for candidate in list_installed_classes(family) if f".{candidate.lower()}".endswith(suffix)]


def find_family(name: str) -> SchemeFamily | None:
    """Return the first family that has a class with this short, partial or full name."""
    return next((family for family in FAMILIES if _list_matching_classes(name, family)), None)


def resolve_class_name(name: str, family: SchemeFamily) -> str:
    """Return the full name for a short, partial or full `name`, ignoring letter case."""
    matches = _list_matching_classes(name, family)
    if not matches and (other_family := find_family(name)):
        article = "an" if other_family.noun.startswith("a") else "a"
        raise LearnerError(f"{get_short_name(name)} is {article} {other_family.noun}; {other_family.usage}.")
    if len(matches) > 1:
        raise LearnerError(f"{name!r} is ambiguous: it matches {' and '.join(matches)}. Use the full name.")
    if not matches:
        short_name = get_short_name(name)
        installed_names = list(map(get_short_name, list_installed_classes(family)))
        weka_names = [item for item in suggest_weka_names(short_name) if item in installed_names]
        suggestion = (
            f" Did you mean {' or '.join(weka_names)}?"
            if weka_names
            else format_suggestion(short_name, installed_names)
        )
        hint = format_package_hint(name, family.package)
        raise UnknownSchemeError(
            f"Weka has no {family.noun} {quote_value(name)}.{'' if hint and not weka_names else suggestion}{hint}"
        )
    return matches[0]
