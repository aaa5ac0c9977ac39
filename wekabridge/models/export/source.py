"""The text of an exported module: the source files that the model needs, and its data as literals."""

import ast
import importlib
import inspect
import json
import math
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from wekabridge.predictors.base import Predictor
from wekabridge.predictors.records import Field
from wekabridge.predictors.tree import Node
from wekabridge.version import __version__

_LINE_LENGTH = 120
_INDENT = "    "
_HEAD = f'''"""A Weka model, exported by wekabridge {__version__}. It needs only Python's standard library.

predict(record) returns the label or the number for a dict by attribute name, in which None is a missing value.
predict_proba(record) returns the probability of each of LABELS. As a script, this file scores a CSV file.
The model's data is at the end.
"""
'''
_TAIL = """SCORER = Scorer(RecordEncoder(FIELDS, NA_VALUES, ALLOWS_MISSING), MODEL, CLASSES, ID_NAMES)
predict = SCORER.predict
predict_proba = SCORER.predict_proba

if __name__ == "__main__":
    sys.exit(run_script(SCORER, LABELS))
"""


class ModuleData(NamedTuple):
    """Each field becomes a constant of the module."""

    weka_command: str
    labels: list[str]
    classes: Sequence[object]
    fields: Sequence[Field]
    id_names: Sequence[str]
    na_values: Sequence[str]
    allows_missing: bool
    model: Predictor


def _omit_defaults(value: NamedTuple) -> dict[str, object]:
    """Return the fields, without the last ones that have their default."""
    fields = value._asdict()
    for name in reversed(value._fields):
        if name not in value._field_defaults or fields[name] != value._field_defaults[name]:
            break
        del fields[name]
    return fields


def _enclose_items(opening: str, items: list[str], closing: str) -> str:
    line = f"{opening}{', '.join(items)}{closing}"
    if len(line) <= _LINE_LENGTH - 3 * len(_INDENT) and "\n" not in line:
        return line
    lines = [f"{item}," for item in items]
    if all(item[0] in "-0123456789" for item in items):
        lines = textwrap.wrap(" ".join(lines), _LINE_LENGTH - 5 * len(_INDENT), break_on_hyphens=False)
    body = "\n".join(lines).replace("\n", f"\n{_INDENT}")
    return f"{opening}\n{_INDENT}{body}\n{closing}"


class _LiteralFormatter:
    """Formats values as expressions, and collects the modules of their classes."""

    def __init__(self) -> None:
        self.module_names: set[str] = set()

    def format_value(self, value: object) -> str:
        if isinstance(value, float) and not math.isfinite(value):
            return str(value).replace("nan", "math.nan").replace("inf", "math.inf")
        if value is None or type(value) in (bool, int, float, str):
            return repr(value)
        if not isinstance(value, list | tuple):
            raise TypeError(f"A {type(value).__name__} has no literal.")
        if hasattr(value, "_fields"):
            self.module_names.add(type(value).__module__)
            fields = _omit_defaults(value)  # type: ignore[arg-type]
            arguments = [f"{name}={self.format_value(item)}" for name, item in fields.items()]
            return _enclose_items(f"{type(value).__name__}(", arguments, ")")
        if value and isinstance(value[0], Node):  # they have numbers and operators only
            lines = ",\n".join(json.dumps(list(_omit_defaults(node).values())) for node in value)
            return f"parse_nodes('''\n{lines}\n''')"
        return _enclose_items("[", list(map(self.format_value, value)), "]")


class _SourceJoiner:
    """Collects the bodies of source files, each after those that it imports, and their other imports."""

    def __init__(self) -> None:
        self.bodies: dict[str, str] = {}
        self._names_by_module: dict[str, set[str]] = {}
        self._module_names: set[str] = set()

    def add_module(self, module_name: str) -> None:
        if module_name in self.bodies:
            return
        source = inspect.getsource(importlib.import_module(module_name))
        syntax_tree = ast.parse(source)
        imports = [node for node in syntax_tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
        for node in imports:
            names = [alias.name for alias in node.names]
            if isinstance(node, ast.Import):
                self._module_names.update(names)
            elif str(node.module).startswith("wekabridge."):
                self.add_module(str(node.module))
            else:
                self._names_by_module.setdefault(str(node.module), set()).update(names)
        body = "\n".join(source.splitlines()[imports[-1].end_lineno :]).strip()
        self.bodies[module_name] = f"# ---- {ast.get_docstring(syntax_tree)}\n\n{body}\n"

    def format_imports(self) -> str:
        lines = [f"import {name}" for name in sorted(self._module_names)]
        for module_name, names in sorted(self._names_by_module.items()):
            lines.append(f"from {module_name} import {', '.join(sorted(names))}")
        return "\n".join(lines) + "\n"


def format_module(data: ModuleData) -> str:
    """Return the module's text. Names and labels appear only as string literals."""
    formatter = _LiteralFormatter()
    constants = [f"{name.upper()} = {formatter.format_value(value)}\n" for name, value in data._asdict().items()]
    joiner = _SourceJoiner()
    for module_name in [*sorted(formatter.module_names), "wekabridge.predictors.script"]:
        joiner.add_module(module_name)
    sections = [f"{_HEAD}\n{joiner.format_imports()}", *joiner.bodies.values()]
    return "\n\n".join([*sections, f"# ---- The model.\n\n{''.join(constants)}\n{_TAIL}"])
