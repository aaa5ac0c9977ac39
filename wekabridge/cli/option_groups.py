"""Groups of options that reach a command as one typed argument."""

import functools
from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeAlias

CommandFunction: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[CommandFunction], CommandFunction]


def create_option_group(parameter_name: str, group_class: type[Any], options: list[Decorator]) -> Decorator:
    """Return a decorator that adds `options`, whose names are the fields of the dataclass `group_class`."""

    def decorate_command(command: CommandFunction) -> CommandFunction:
        @functools.wraps(command)
        def call_with_group(**arguments: object) -> object:
            group = group_class(**{field.name: arguments.pop(field.name) for field in fields(group_class)})
            return command(**arguments, **{parameter_name: group})

        decorated_command: CommandFunction = call_with_group
        for option in reversed(options):
            decorated_command = option(decorated_command)
        return decorated_command

    return decorate_command
