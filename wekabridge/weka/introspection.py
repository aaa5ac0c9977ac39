"""Queries about a scheme: its options, its documentation and its capabilities."""

import re
from functools import lru_cache
from itertools import pairwise

from wekabridge.java.classes import JavaObject, get_class
from wekabridge.weka import class_lookup
from wekabridge.weka.class_lookup import SchemeFamily
from wekabridge.weka.handles import InstancesHandle
from wekabridge.weka.options import split_options
from wekabridge.weka.schemes import Scheme, guard_scheme, instantiate_scheme, parse_scheme, read_command

OPTION_FLAG = re.compile(r"-[A-Za-z][\w-]*")

_LABEL_POSITION_OPTION = re.compile(
    r"""
    CostSensitive | MetaCost | ThresholdSelector | OrdinalClassClassifier | -cost-matrix
    | -(?:IRclass|class-value-index)\ +(?!-1\b)[^-\s] | SMOTE\ -C\ [1-9] | Lib(?:SVM|LINEAR)\ .*-W\ \\*"?\d
    | RemoveWithValues\ .*-C\ last\b
    """,
    re.VERBOSE,
)
_COLUMN_OPTION_SYNOPSIS = re.compile(r"(-[RCAI]|-cols) .*(?:col|ind|range|att\d|1,2|first)", re.IGNORECASE)
# These count the rows, remember earlier ones, or draw random numbers.
_STATEFUL_FILTER = re.compile(r"\.(?:AddID|AddNoise|ReplaceWithMissingValue|TimeSeriesDelta|TimeSeriesTranslate)\b")
_NEIGHBOR_SEARCH = re.compile(r"weka\.core\.neighboursearch\.[A-Z]")
_COLUMN_RANGE = re.compile(r"(?:inv\()?(?:first|last|\d+)(?: ?[-,] ?(?:first|last|\d+))*\)?")
_COLUMN_REFERENCE = re.compile(r"\b(?:a|ATT)\d+\b", re.IGNORECASE)


def _list_option_descriptions(java_object: JavaObject) -> list[tuple[str, str]]:
    """Return the synopsis and the description of each option."""
    if not isinstance(java_object, get_class("weka.core.OptionHandler")):
        return []
    options = get_class("java.util.Collections").list(java_object.listOptions())
    descriptions = [(str(option.synopsis()).strip(), str(option.description())) for option in options]
    return [(synopsis, description) for synopsis, description in descriptions if synopsis]


def list_object_flags(java_object: JavaObject) -> set[str]:
    """Return the flags that a scheme documents, or that its command line contains."""
    synopses = [synopsis for synopsis, _ in _list_option_descriptions(java_object)]
    tokens = [synopsis.split()[0] for synopsis in synopses] + split_options(read_command(java_object))
    return {token for token in tokens if OPTION_FLAG.fullmatch(token)}


def list_option_flags(name: str, family: SchemeFamily) -> set[str]:
    """Return the flags of a scheme with its default options."""
    return list_object_flags(instantiate_scheme(parse_scheme(name, family)))


def format_help(name: str, family: SchemeFamily) -> str:
    """Return a scheme's default command line, and Weka's documentation of it and of its options."""
    scheme = parse_scheme(name, family)
    java_object = instantiate_scheme(scheme)
    paragraphs = [scheme.command]
    if hasattr(java_object, "globalInfo"):
        paragraphs.append(str(java_object.globalInfo()).strip())
    paragraphs.append("Options:")
    for synopsis, description in _list_option_descriptions(java_object):
        paragraphs.append(f"{synopsis}\n{description}".rstrip().expandtabs(4))
    return "\n\n".join(paragraph for paragraph in paragraphs if paragraph)


def supports_weights(scheme: Scheme) -> bool:
    """Return whether `scheme` uses row weights."""
    return isinstance(instantiate_scheme(scheme), get_class("weka.core.WeightedInstancesHandler"))


def supports_attribute(scheme: Scheme, instances: InstancesHandle, column_index: int) -> bool:
    """Return whether the Capabilities of `scheme` accept a column, as the target if it is the class attribute."""
    is_target = column_index == instances.classIndex()
    with guard_scheme(scheme):
        capabilities = instantiate_scheme(scheme).getCapabilities()
    return bool(capabilities.test(instances.attribute(column_index), is_target))


def uses_class(command: str, base_class_name: str) -> bool:
    """Return whether a full command line configures, at any depth, a subclass of `base_class_name`."""
    class_names = set(class_lookup.QUALIFIED_NAME.findall(command))
    return any(class_lookup.is_concrete_subclass(class_name, base_class_name) for class_name in class_names)


def is_stateful(command: str) -> bool:
    """Return whether predicting changes the classifier: a neighbor search widens its ranges for each query."""
    has_neighbor_search = uses_class(command, "weka.core.neighboursearch.NearestNeighbourSearch")
    return has_neighbor_search or _STATEFUL_FILTER.search(command) is not None


def has_only_range_state(command: str) -> bool:
    """Return whether the only state that predicting changes is that of one neighbor search."""
    return len(_NEIGHBOR_SEARCH.findall(command)) == 1 and not _STATEFUL_FILTER.search(command)


def is_updateable(command: str) -> bool:
    """Return whether the classifier of a full command line can be trained incrementally."""
    return class_lookup.is_concrete_subclass(command.split()[0], "weka.classifiers.UpdateableClassifier")


def _has_column_indices(class_name: str, tokens: list[str]) -> bool:
    # The same flag is a seed or a count in another class, so each option's synopsis decides.
    synopses = [synopsis for synopsis, _ in _list_option_descriptions(get_class(class_name)())]
    range_flags = {match[1] for match in map(_COLUMN_OPTION_SYNOPSIS.match, synopses) if match}
    for flag, value in pairwise(tokens):
        is_range = flag in range_flags and _COLUMN_RANGE.fullmatch(value) and value not in ("first-last", "last")
        if is_range or (flag == "-E" and _COLUMN_REFERENCE.search(value)):
            return True
    return False


@lru_cache(maxsize=256)
def uses_column_indices(command: str) -> bool:
    """Return whether a filter or a distance function in a full command line selects columns by their position."""
    if "weka.filters." not in command and "Distance" not in command:
        return False
    class_name, *tokens = split_options(command)
    may_select_columns = class_name.startswith("weka.filters.") or class_name.endswith("Distance")
    if may_select_columns and _has_column_indices(class_name, tokens):
        return True
    return any(uses_column_indices(token) for token in tokens if token.startswith("weka.") and " " in token)


def depends_on_label_order(command: str) -> bool:
    """Return whether the options in a full command line refer to classes by their position."""
    return _LABEL_POSITION_OPTION.search(command) is not None
