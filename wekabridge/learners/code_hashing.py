"""The hash of an estimator, including the user's own code that it can run, and the versions of its libraries."""

import dis
import importlib
import importlib.util
import inspect
import sys
import sysconfig
import types
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property, partialmethod
from importlib import metadata
from pathlib import Path

from joblib.hashing import NumpyHasher

_CORE_LIBRARIES = ("numpy", "pandas", "scipy", "sklearn")
_INSTALLATION_DIRECTORY_NAMES = {"site-packages", "dist-packages"}
# Class attributes that Python or scikit-learn generates, and that do not define behavior.
_GENERATED_NAMES = frozenset(
    {"__dict__", "__doc__", "__firstlineno__", "__module__", "__slotnames__", "__weakref__", "_abc_impl"}
)


def _is_user_file(path: str | None) -> bool:
    if path is None or not Path(path).is_absolute():
        return False  # built in or frozen
    is_standard_library = Path(path).is_relative_to(sysconfig.get_path("stdlib"))
    return not is_standard_library and not _INSTALLATION_DIRECTORY_NAMES.intersection(Path(path).parts)


def _is_user_module(name: str | None) -> bool:
    top_level_name = (name or "__main__").partition(".")[0]
    if top_level_name == "wekabridge" or top_level_name in sys.builtin_module_names:
        return False
    module = sys.modules.get(name or "__main__")
    # A namespace package has directories only.
    path = getattr(module, "__file__", None) or next(iter(getattr(module, "__path__", ())), None)
    # A notebook, a script and code that was run with exec have no module file.
    return (
        module is None
        or top_level_name == "__main__"
        or (path is not None and _is_user_file(str(Path(path).absolute())))
    )


@cache
def _find_version(top_level_name: str) -> str:
    if top_level_name in sys.stdlib_module_names:
        return ""
    version = getattr(sys.modules.get(top_level_name), "__version__", None)
    if isinstance(version, str):
        return version
    return " ".join(map(metadata.version, metadata.packages_distributions().get(top_level_name, [])))


def _iter_code_objects(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _iter_code_objects(constant)


def _iter_imported_names(code: types.CodeType) -> Iterator[str]:
    """Yield the name of each module, and of each possible submodule, that `code` imports. It may be relative."""
    instructions = [item for item in dis.get_instructions(code) if item.opname != "EXTENDED_ARG"]
    for index, instruction in enumerate(instructions):
        if instruction.opname == "IMPORT_NAME":
            level, member_names = instructions[index - 2].argval, instructions[index - 1].argval
            module_name = "." * level + instruction.argval
            yield module_name
            yield from (f"{module_name}{'.' * bool(instruction.argval)}{name}" for name in member_names or ())


def _import_user_modules(code: types.CodeType, package: str | None) -> list[types.ModuleType]:
    """Return the user's modules that a function imports in its body."""
    modules = []
    for name in _iter_imported_names(code):
        with suppress(AttributeError, ImportError, ValueError):
            spec = importlib.util.find_spec(name, package)
            if spec and _is_user_file(spec.origin):
                modules.append(importlib.import_module(name, package))
    return modules


def _describe_function(function: types.FunctionType) -> dict[str, object]:
    members: dict[str, object] = {"defaults": (function.__defaults__, function.__kwdefaults__)}
    members |= {f"attribute {name}": value for name, value in vars(function).items()}
    for index, code in enumerate(_iter_code_objects(function.__code__)):
        constants = [constant for constant in code.co_consts if not isinstance(constant, types.CodeType)]
        members[f"code {index}"] = (code.co_code, constants, code.co_names, code.co_varnames)
        members[f"imports {index}"] = _import_user_modules(code, function.__globals__.get("__package__"))
        members |= {
            f"global {name}": function.__globals__[name] for name in code.co_names if name in function.__globals__
        }
    for index, cell in enumerate(function.__closure__ or ()):
        with suppress(ValueError):  # the cell is empty
            members[f"closure {index}"] = cell.cell_contents
    return members


def _describe_class(user_class: type) -> dict[str, object]:
    members = {name: value for name, value in vars(user_class).items() if name not in _GENERATED_NAMES}
    return {"bases": user_class.__bases__, **members}


def _describe_module(module: types.ModuleType) -> dict[str, object]:
    return {name: value for name, value in vars(module).items() if not name.startswith("__")}


def _unwrap_callable(value: object) -> object:
    """Return the functions inside a descriptor or a decorator, which pickle rejects or stores by name only."""
    if isinstance(value, staticmethod | classmethod):
        return value.__func__
    if isinstance(value, property):
        return value.fget, value.fset
    if isinstance(value, cached_property):
        return value.func
    if isinstance(value, partialmethod):
        return value.func, value.args, value.keywords
    if isinstance(value, types.MethodType):
        return value.__func__, value.__self__
    is_decorated = callable(value) and not inspect.isclass(value) and "__wrapped__" in getattr(value, "__dict__", {})
    if is_decorated and not (inspect.isfunction(value) and _is_user_module(value.__globals__.get("__name__"))):
        return vars(value)["__wrapped__"], list(vars(value).get("registry", {}).items())  # singledispatch's overloads
    return value


def _list_contents(value: object) -> list[object]:
    """Return the items of a container, or the attributes of an instance of the user's class or of a namespace."""
    if isinstance(value, dict):
        return [*value.keys(), *value.values()]
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, types.SimpleNamespace) or _is_user_module(type(value).__module__):
        return [type(value), *getattr(value, "__dict__", {}).values()]
    return []


class _CodeHasher(NumpyHasher):  # type: ignore[misc]
    """Hashes the user's functions, classes and modules by their content. Pickle would store only their names."""

    def __init__(self, visited_ids: set[int], library_names: set[str]) -> None:
        super().__init__(hash_name="sha1")
        self._visited_ids = visited_ids
        self._library_names = library_names

    def _hash_member(self, value: object) -> str:
        visited_ids = self._visited_ids.copy()  # a failed attempt must not mark a definition as hashed
        try:
            digest = str(_CodeHasher(visited_ids, self._library_names).hash(value))
        except Exception:  # an open file, a lock or a connection cannot be pickled, nor can its container
            if id(value) in self._visited_ids:
                return type(value).__qualname__
            self._visited_ids.add(id(value))
            return repr([type(value).__qualname__, *map(self._hash_member, _list_contents(value))])
        self._visited_ids |= visited_ids
        return digest

    def _describe_definition(self, definition: types.FunctionType | type | types.ModuleType) -> object:
        is_module = isinstance(definition, types.ModuleType)
        module_name = definition.__name__ if is_module else definition.__module__
        name = getattr(definition, "__qualname__", definition.__name__)
        if not _is_user_module(module_name):
            self._library_names.add(module_name.partition(".")[0])
            return module_name, name
        if id(definition) in self._visited_ids:
            return name
        self._visited_ids.add(id(definition))
        if isinstance(definition, types.FunctionType):
            members = _describe_function(definition)
        else:
            members = _describe_class(definition) if isinstance(definition, type) else _describe_module(definition)
        return name, [(member_name, self._hash_member(members[member_name])) for member_name in sorted(members)]

    def save(self, value: object, save_persistent_id: bool = True) -> None:
        unwrapped_value = _unwrap_callable(value)
        if unwrapped_value is not value:
            self.save(unwrapped_value)
        elif isinstance(value, types.FunctionType | type | types.ModuleType):
            super().save(repr(self._describe_definition(value)))
        elif isinstance(value, frozenset):
            super().save(set(value))  # joblib sorts a set, but not a frozenset
        else:
            super().save(value)


def hash_estimator(estimator: object) -> str:
    """Return a text that changes with the parameters of `estimator`, the code that it runs, or a library's version."""
    library_names = set(_CORE_LIBRARIES)
    digest = _CodeHasher(set(), library_names).hash(estimator)
    versions = {name: _find_version(name) for name in sorted(library_names)}
    return f"{digest} with " + ", ".join(f"{name} {version}" for name, version in versions.items() if version)
