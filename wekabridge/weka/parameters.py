"""Hyperparameters as changes to a command line: flags, the GUI's property names, and either of them nested."""

from collections.abc import Mapping
from functools import lru_cache

from wekabridge.errors import LearnerError
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.java.exceptions import translate_exceptions
from wekabridge.messages import format_suggestion, quote_value
from wekabridge.weka import class_lookup, introspection, properties
from wekabridge.weka.class_lookup import SchemeFamily
from wekabridge.weka.options import join_options, override_options, split_base_options, split_options
from wekabridge.weka.schemes import create_object, parse_scheme, read_command, resolve_base_schemes

_SEPARATOR = "__"
_BASE_FLAG = "-W"


def _configure(command: str) -> JavaObject:
    class_name, *options = split_options(command)
    return create_object(class_name, options or None)


@lru_cache(maxsize=256)
def _list_names(class_name: str) -> tuple[set[str], set[str]]:
    """Return a class's properties and its flags."""
    java_object = create_object(class_name, None)
    return set(properties.list_properties(java_object)), introspection.list_object_flags(java_object)


def _set_property(command: str, name: str, nested_name: str, value: object) -> str:
    java_object = _configure(command)
    descriptor = properties.list_properties(java_object)[name]
    if nested_name:
        nested_object = properties.get_property(java_object, descriptor)
        if not isinstance(nested_object, get_class("weka.core.OptionHandler")):
            raise LearnerError(f"{name} is not a scheme, so it has no parameter {nested_name!r}.")
        value = _set_parameters(read_command(nested_object), {nested_name: value})
    properties.set_property(java_object, descriptor, value)
    return read_command(java_object)


def _set_nested_options(command: str, name: str, parameters: Mapping[str, object]) -> str:
    """Set parameters of the scheme that is the value of the flag `name`."""
    flag = "-" + name.replace("_", "-")
    class_name, *tokens = split_options(command)
    options, base_options = split_base_options(tokens)
    # Weka's own command line has the nested scheme's full name, even if `command` leaves it at its default.
    full_options, full_base_options = split_base_options(split_options(read_command(_configure(command))))
    nested_tokens = split_options(full_options[full_options.index(flag) + 1]) if flag in full_options[:-1] else []
    if not nested_tokens or not class_lookup.QUALIFIED_NAME.fullmatch(nested_tokens[0]):
        raise LearnerError(f"The option {flag} of {class_lookup.get_short_name(class_name)} is not a scheme.")
    has_base_options = (
        len(nested_tokens) == 1 and flag in (_BASE_FLAG, "-B", "-Q") and (flag == _BASE_FLAG or full_base_options)
    )
    if not has_base_options:
        return override_options(command, {name: _set_parameters(join_options(nested_tokens), parameters)})
    base_options = base_options if flag in options or base_options else full_base_options
    _, *base_options = split_options(_set_parameters(join_options([*nested_tokens, *base_options]), parameters))
    outer_command = override_options(join_options([class_name, *options]), {name: nested_tokens[0]})
    return f"{outer_command} -- {join_options(base_options)}"


def _set_parameters(command: str, parameters: Mapping[str, object]) -> str:
    """Flags are set first, because setting a property writes out every default, which can conflict with a flag."""
    class_name = split_options(command)[0]
    property_names, flags = _list_names(class_name)
    flag_values: dict[str, object] = {}
    nested_values: dict[str, dict[str, object]] = {}
    property_values = []
    for full_name, value in sorted(parameters.items(), key=lambda item: _SEPARATOR in item[0]):
        name, _, nested_name = full_name.partition(_SEPARATOR)
        flag = "-" + name.replace("_", "-")
        if name in property_names and flag not in flags:
            property_values.append((name, nested_name, value))
        elif flag not in flags and (len(name) > 2 or str(value) == "False"):
            suggestion = format_suggestion(name, [*property_names, *(item[1:] for item in flags)])
            raise LearnerError(f"{class_lookup.get_short_name(class_name)} has no parameter {name!r}.{suggestion}")
        elif nested_name:
            nested_values.setdefault(name, {})[nested_name] = value
        else:
            flag_values[name] = value
    command = override_options(command, flag_values)
    for name, nested_parameters in nested_values.items():
        command = _set_nested_options(command, name, nested_parameters)
    for name, nested_name, value in property_values:
        command = _set_property(command, name, nested_name, value)
    return command


def _find_seed_name(java_object: JavaObject) -> str | None:
    """Return the parameter for the seed of a scheme, or else of its base scheme."""
    descriptors = properties.list_properties(java_object)
    for name in ("seed", "randomSeed"):
        if name in descriptors:
            return name
    for name in {"classifier", "clusterer"} & descriptors.keys():
        if nested_name := _find_seed_name(properties.get_property(java_object, descriptors[name])):
            return f"{name}{_SEPARATOR}{nested_name}"
    return None


def configure_command(
    command: str, parameters: Mapping[str, object] | None, seed: int | None, family: SchemeFamily
) -> str:
    """Return `command` with these parameters, of which None changes nothing. A scheme without a seed ignores `seed`."""
    if not isinstance(command, str) or not isinstance(parameters, dict | None):
        raise LearnerError(
            "Expected a Weka command line and a dict of options; got "
            f"{quote_value(command)} and {quote_value(parameters)}."
        )
    specified_parameters = {name: value for name, value in (parameters or {}).items() if value is not None}
    if not specified_parameters and seed is None:
        return command
    name, *options = split_options(command) or [""]
    full_command = join_options([parse_scheme(name, family).class_name, *resolve_base_schemes(options, family)])
    with translate_exceptions(LearnerError, f"Weka cannot configure {quote_value(command)}: "):
        full_command = _set_parameters(full_command, specified_parameters)
        seed_name = None if seed is None else _find_seed_name(_configure(full_command))
        return _set_parameters(full_command, {seed_name: seed}) if seed_name else full_command
