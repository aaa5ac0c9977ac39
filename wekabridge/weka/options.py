"""Weka's command-line syntax."""

import os
from collections.abc import Mapping, Sequence

import jpype

from wekabridge.errors import LearnerError
from wekabridge.java.classes import get_class
from wekabridge.java.exceptions import translate_exceptions
from wekabridge.messages import quote_value


def split_options(command: str) -> list[str]:
    """Split a command line into tokens, and remove one level of quoting."""
    with translate_exceptions(LearnerError, f"Cannot parse the options in {quote_value(command)}: "):
        return [str(token) for token in get_class("weka.core.Utils").splitOptions(command)]


def join_options(tokens: Sequence[str]) -> str:
    """Join tokens into a command line, with quotes where they are needed."""
    return str(get_class("weka.core.Utils").joinOptions(jpype.JString[:](list(tokens))))


def split_base_options(tokens: list[str]) -> tuple[list[str], list[str]]:
    """Separate a scheme's options from those of its base scheme, which follow "--"."""
    separator_index = tokens.index("--") if "--" in tokens else len(tokens)
    return tokens[:separator_index], tokens[separator_index + 1 :]


def _set_option(tokens: list[str], name: str, value: object) -> list[str]:
    options, base_options = split_base_options(tokens)
    flag = "-" + name.replace("_", "-")
    is_boolean = str(value) in ("True", "False")  # also true for numpy.bool_
    if flag in options:
        flag_index = options.index(flag)
        token_count = 1 if is_boolean else 2
        del options[flag_index : flag_index + token_count]
    if not is_boolean:
        options += [flag, str(value)]
    elif value:
        options.append(flag)
    return [*options, "--", *base_options] if "--" in tokens else options


def override_options(command: str, options: Mapping[str, object]) -> str:
    """Set flags in `command`: ``{"C": 0.1}`` sets ``-C 0.1``, and True and False add and remove a flag."""
    tokens = split_options(command)
    for name, value in options.items():
        tokens = _set_option(tokens, name, value)
    return join_options(tokens)


def list_option_files(command: str) -> list[str]:
    """Return the files that the options in `command` name at any depth, such as a list of stop words."""
    paths = []
    for token in split_options(command):
        if os.path.isfile(token):
            paths.append(os.path.abspath(token))
        elif token.startswith("weka.") and " -" in token:
            paths += list_option_files(token)
    return paths
