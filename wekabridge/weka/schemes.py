"""Configured classifiers, filters and other schemes, built from Weka command lines."""

import re
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import jpype

from wekabridge.errors import LearnerError, UnknownSchemeError
from wekabridge.java import serialization
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.java.exceptions import translate_exceptions
from wekabridge.messages import quote_value
from wekabridge.weka import allow_list, class_lookup, external_classes, model_files, wrapper
from wekabridge.weka.class_lookup import CLASSIFIERS, EVALUATORS, FILTERS, SchemeFamily
from wekabridge.weka.options import join_options, list_option_files, split_options
from wekabridge.weka.suggestions import format_package_hint

_SLOT_COUNT = re.compile(r"(?<=-num-slots )\d+")
_MISSING_CLASS = re.compile(
    r"(?:Can't find (?:a permissible )?class called:|Unable to find class|ClassNotFoundException) '?([\w.$]*\w)"
)
# The schemes that deserialize a file that their options name.
_MODEL_READER = re.compile(r"SerializedClassifier|InputMappedClassifier|\bVote\b|AddCl(?:assification|uster)", re.I)
# Some packages, such as LibLINEAR and LibSVM, keep their random number generator in a static field.
_external_class_lock = threading.RLock()


@dataclass(frozen=True)
class Scheme:
    """An untrained scheme. It is stored serialized, so it pickles and each thread gets its own copy."""

    class_name: str
    options: str
    serialized_object: bytes
    quoted_options: str = ""  # with "" for an empty value, which Weka omits in `options` and then cannot parse

    @property
    def command(self) -> str:
        return f"{self.class_name} {self.options}".strip()

    @property
    def parseable_command(self) -> str:
        return f"{self.class_name} {self.quoted_options or self.options}".strip()

    @property
    def short_name(self) -> str:
        return class_lookup.get_short_name(self.class_name)

    @property
    def external_locations(self) -> tuple[Path, ...]:
        """The jars and directories, other than Weka's own, of the classes that it uses."""
        return external_classes.list_external_locations(self.command, self.serialized_object)


def guard_model_files(command: str) -> AbstractContextManager[None]:
    """Apply the allow-list in the block, if the scheme `command` can read a model file."""
    return allow_list.restrict_deserialization() if _MODEL_READER.search(command) else nullcontext()


@contextmanager
def guard_scheme(scheme: Scheme) -> Iterator[None]:
    """Guard the training of `scheme`: its model files are filtered, and external classes run on one thread."""
    with guard_model_files(scheme.command), _external_class_lock if scheme.external_locations else nullcontext():
        yield


def instantiate_scheme(scheme: Scheme) -> JavaObject:
    """Return a new Java object for `scheme`."""
    return serialization.deserialize(scheme.serialized_object)


def instantiate_copies(scheme: Scheme, count: int) -> JavaObject:
    """Return a List of new Java objects for `scheme`."""
    return serialization.deserialize_copies(scheme.serialized_object, count)


def resolve_base_schemes(options: list[str], family: SchemeFamily) -> list[str]:
    """Expand each base scheme's short name. Weka matches it as a suffix, which makes "Logistic" ambiguous."""
    if family == FILTERS:
        return options
    base_flag, base_family = ("-B", CLASSIFIERS) if family == EVALUATORS else ("-W", family)
    resolved_options = options.copy()
    for index in range(1, len(options)):
        if options[index - 1] == base_flag and options[index].isidentifier():
            class_names = class_lookup.list_installed_classes(base_family)
            names_by_short_name = {class_lookup.get_short_name(class_name): class_name for class_name in class_names}
            resolved_options[index] = names_by_short_name.get(options[index], options[index])
    return resolved_options


def create_object(class_name: str, options: list[str] | None) -> JavaObject:
    """Create a scheme. With None it keeps its constructor's settings, as in the GUI; an empty list can change them."""
    java_class = class_lookup.find_class(class_name)
    if java_class is None:
        java_class = get_class("weka.core.WekaPackageClassLoaderManager").forName(class_name)
    unconsumed_options = jpype.JString[:](options or [])
    with class_lookup.lookup_lock, guard_model_files(" ".join([class_name, *(options or [])])):
        java_object = java_class.getConstructor().newInstance()
        if options is not None and isinstance(java_object, get_class("weka.core.OptionHandler")):
            java_object.setOptions(unconsumed_options)
    get_class("weka.core.Utils").checkForRemainingOptions(unconsumed_options)
    return java_object


def _read_options(java_object: JavaObject) -> str:
    if not isinstance(java_object, get_class("weka.core.OptionHandler")):
        return ""
    return str(get_class("weka.core.Utils").joinOptions(java_object.getOptions()))


def get_class_name(java_object: JavaObject) -> str:
    """Return the qualified name of an object's class."""
    return str(java_object.getClass().getName())


def try_read_command(java_object: JavaObject) -> str | None:
    """Return None if the object is from an older Weka, and lacks the value of an option. It can still predict."""
    try:
        return read_command(java_object)
    except get_class("java.lang.NullPointerException"):
        return None


def read_command(java_object: JavaObject) -> str:
    """Return the full command line of a classifier or filter."""
    return f"{get_class_name(java_object)} {_read_options(java_object)}".strip()


def _quote_empty_values(java_object: JavaObject) -> str:
    """Return the options with quotes for each empty value, or nothing if there is none."""
    tokens = (
        list(map(str, java_object.getOptions()))
        if isinstance(java_object, get_class("weka.core.OptionHandler"))
        else []
    )
    if not any(flag.startswith("-") and not value for flag, value in pairwise(tokens)):
        return ""
    while tokens[-2:] == ["", ""]:  # some schemes pad their options
        tokens.pop()
    return " ".join(join_options([token]) or '""' for token in tokens)


def capture_scheme(java_object: JavaObject) -> Scheme:
    """Return the Scheme of a configured Java object."""
    class_name = get_class_name(java_object)
    options = _read_options(java_object)
    # Weka's own thread pools hide training errors, and hang when the heap is full.
    single_threaded_options = _SLOT_COUNT.sub("1", options)
    if single_threaded_options != options:
        java_object = create_object(class_name, split_options(single_threaded_options))
    return Scheme(class_name, options, serialization.serialize(java_object), _quote_empty_values(java_object))


@lru_cache(maxsize=256)
def parse_scheme(command: str, family: SchemeFamily) -> Scheme:
    """Build a scheme from a command line that starts with a short or full class name."""
    tokens = split_options(command)
    if not tokens:
        raise LearnerError(f"The command line is empty. It must start with the name of the {family.noun}.")
    class_name = class_lookup.resolve_class_name(tokens[0], family)
    if _MODEL_READER.search(command):
        model_files.check_model_files(list_option_files(command))
    options = resolve_base_schemes(tokens[1:], family)
    uses_gui_defaults = not options and family not in (CLASSIFIERS, FILTERS)
    try:
        with translate_exceptions(LearnerError, f"Weka cannot configure {quote_value(command)}: "):
            return capture_scheme(create_object(class_name, None if uses_gui_defaults else options))
    except LearnerError as error:
        if missing_class := _MISSING_CLASS.search(str(error)):
            hint = format_package_hint(missing_class[1])
            raise UnknownSchemeError(
                f"{quote_value(command)} uses {missing_class[1]}, which Weka does not have.{hint}"
            ) from None
        if family != FILTERS:
            short_name = class_lookup.get_short_name(class_name)
            error.args = (f"{str(error).rstrip('. ')}. For its options, run: wekabridge classifiers {short_name}",)
        raise


def _is_trained(classifier: JavaObject) -> bool:
    """Weka has no such query, but training changes a classifier's text."""
    options = (
        list(map(str, classifier.getOptions())) if isinstance(classifier, get_class("weka.core.OptionHandler")) else []
    )
    try:
        untrained_classifier = create_object(get_class_name(classifier), options)
        untrained_text = str(untrained_classifier.toString())
    except jpype.JException:
        return False
    has_default_text = untrained_text.startswith(f"{get_class_name(classifier)}@")
    return not has_default_text and str(classifier.toString()) != untrained_text


def convert_to_scheme(source: object, family: SchemeFamily) -> Scheme | None:
    """Convert a command line, a python-weka-wrapper3 object or a Java object. Return None for anything else."""
    if isinstance(source, str):
        return parse_scheme(source.strip(), family)
    java_object = wrapper.unwrap_object(source, family.base_class_name)
    if java_object is None:
        return None
    with translate_exceptions(LearnerError):
        if family == CLASSIFIERS and _is_trained(java_object):
            raise LearnerError(
                "The classifier is already trained, and would be trained again. To score it as it is, serialize it, "
                "and use wb.load_model and Model.evaluate. To train it again, pass its to_commandline()."
            )
        return capture_scheme(java_object)


def require_scheme(parameter_name: str, source: object, family: SchemeFamily) -> Scheme:
    """Like `convert_to_scheme`, but raise LearnerError for any other type."""
    scheme = convert_to_scheme(source, family)
    if scheme is None:
        raise LearnerError(
            f"{parameter_name} must be the {family.noun}'s Weka command line; got {quote_value(source)}."
        )
    return scheme
