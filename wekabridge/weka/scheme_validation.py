"""Building a scheme from an untrusted command line. Every class and option is checked before Weka receives it."""

from itertools import pairwise

from wekabridge.errors import InputError, LearnerError, UnknownSchemeError
from wekabridge.messages import quote_value
from wekabridge.weka import class_lookup
from wekabridge.weka.allowed_schemes import ALLOWED_FLAGS, ALLOWED_OPTIONS, UNRESTRICTED_CLASSES
from wekabridge.weka.class_lookup import QUALIFIED_NAME, SchemeFamily
from wekabridge.weka.introspection import OPTION_FLAG
from wekabridge.weka.options import join_options, split_base_options, split_options
from wekabridge.weka.schemes import Scheme, parse_scheme
from wekabridge.weka.suggestions import format_package_hint

_TRUST_HINT = "If you trust the output, pass the scheme yourself, with classifier= or apply_filter."
_LIBSVM = "weka.classifiers.functions.LibSVM"
_MAX_NESTING_DEPTH = 50
_TEXT_FLAGS = ("-N", "-L")  # in every allowed class, these take a number, a name or labels, and never a class
_FILTER_FLAG = "-F"  # the options after "--" never belong to its value


def _check_class_name(class_name: str) -> None:
    is_absent = class_lookup.find_class(class_name) is None and not class_lookup.find_classes_by_suffix(class_name)
    if class_name.startswith("weka.") and is_absent:
        raise UnknownSchemeError(f"Weka has no class {quote_value(class_name)}.{format_package_hint(class_name)}")
    if class_name in UNRESTRICTED_CLASSES or class_name in ALLOWED_FLAGS:
        return
    raise InputError(
        f"The output names {quote_value(class_name)}, which is not on the allow-list of Weka's "
        f"schemes, so it is not run. {_TRUST_HINT}"
    )


def _is_class_name(token: str) -> bool:
    """Distinguish a qualified class name from a value such as the regular expression "sepal.ength"."""
    if not QUALIFIED_NAME.fullmatch(token):
        return False
    is_known = class_lookup.find_class(token) is not None or bool(class_lookup.find_classes_by_suffix(token))
    return is_known or token.startswith("weka.")


def _check_partial_name(name: str) -> None:
    """Reject a name that receives options, if Weka could resolve it, as a suffix, to a restricted class."""
    class_names = set(class_lookup.find_classes_by_suffix(name)) if name.isidentifier() else set()
    # A word such as DEFAULT is also the suffix of an inner class, which Weka cannot resolve to.
    if any("$" not in class_name for class_name in class_names - UNRESTRICTED_CLASSES):
        raise LearnerError(f"a nested scheme with options must have its full class name; got {quote_value(name)}")


def _check_flags(class_name: str, options: list[str]) -> None:
    if class_name not in ALLOWED_FLAGS:
        return
    for flag, next_token in pairwise([*options, ""]):
        is_allowed = flag in ALLOWED_FLAGS[class_name] or (flag, next_token) in ALLOWED_OPTIONS
        if OPTION_FLAG.fullmatch(flag) and not is_allowed:
            raise InputError(
                f"The option {quote_value(flag)} of {class_lookup.get_short_name(class_name)} is not on the "
                f"allow-list, which excludes options that open a file or a window, so it is not run. {_TRUST_HINT}"
            )


def _split_nested_command(value: str) -> list[str]:
    try:
        return split_options(value)
    except LearnerError:
        return []  # then Weka cannot read it as a scheme either


def _check_options(class_names: list[str], tokens: list[str], depth: int) -> None:
    """Check `tokens` as the options of each of `class_names`, and the schemes that they contain."""
    if depth > _MAX_NESTING_DEPTH:
        raise InputError(f"The output's schemes are nested more than {_MAX_NESTING_DEPTH} levels deep.")
    if not any(OPTION_FLAG.fullmatch(token) for token in tokens):
        return
    options, base_options = split_base_options(tokens)
    for class_name in class_names:
        _check_partial_name(class_name)
        _check_flags(class_name, options)
    base_class_names = []
    for flag, value in pairwise(["", *options]):
        nested_tokens = [] if flag in _TEXT_FLAGS else _split_nested_command(value)
        if not nested_tokens:
            continue
        name, *nested_options = nested_tokens
        if _is_class_name(name):
            _check_class_name(name)
        if nested_options:
            _check_options([name], nested_options, depth + 1)
        if flag != _FILTER_FLAG:
            base_class_names.append(name)
    if base_options:
        _check_options(base_class_names, base_options, depth + 1)


def resolve_untrusted_name(name: str, family: SchemeFamily) -> str:
    """Return the full name of an allowed class."""
    if "." in name and not name.startswith(f"{family.package}."):
        raise InputError(f"The output names {quote_value(name)}, which is not a Weka {family.noun}. {_TRUST_HINT}")
    class_name = class_lookup.resolve_class_name(name, family)
    _check_class_name(class_name)
    return class_name


def parse_untrusted_options(class_name: str, options: list[str], family: SchemeFamily) -> Scheme:
    """Configure a trusted class with untrusted options."""
    if class_name == _LIBSVM and "-model" in options:  # LibSVM always prints this option, which writes a file
        index = options.index("-model")
        options = options[:index] + options[index + 2 :]
    _check_options([class_name], options, depth=0)
    scheme = parse_scheme(join_options([class_name, *options]), family)
    # Weka has now expanded every partial name, so the classes that it selected can be checked before they run.
    if class_name != _LIBSVM:
        _check_options([class_name], split_options(scheme.options), depth=0)
    return scheme
