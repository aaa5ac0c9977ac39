"""The settings with which a JVM starts, and their environment variables."""

import os
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace

from wekabridge.errors import InputError, JavaError
from wekabridge.files import PathLike

_BYTES_PER_UNIT = {"k": 1 << 10, "m": 1 << 20, "g": 1 << 30, "t": 1 << 40}
_MIN_HEAP_BYTES = 16 << 20


@dataclass(frozen=True)
class JvmSettings:
    """The arguments of `wb.start`. A false value is unspecified, so it is compatible with any running JVM."""

    heap: int | None = None  # in bytes
    weka_jar: str | None = None
    java_home: str | None = None
    classpath: tuple[str, ...] = ()
    packages: bool = False
    short_run: bool = field(default=False, compare=False)  # affects only the speed, so it never conflicts

    def merge_environment(self) -> "JvmSettings":
        """Return a copy in which the ``WEKABRIDGE_*`` variables fill the unspecified settings."""
        classpath = os.environ.get("WEKABRIDGE_CLASSPATH", "").split(os.pathsep)
        environment_settings = parse_settings(
            heap=os.environ.get("WEKABRIDGE_HEAP"),
            weka_jar=os.environ.get("WEKABRIDGE_WEKA_JAR"),
            java_home=os.environ.get("WEKABRIDGE_JAVA_HOME"),
            classpath=[entry for entry in classpath if entry],
            packages=os.environ.get("WEKABRIDGE_PACKAGES") == "1",
        )
        specified_settings = {name: value for name, value in vars(self).items() if value}
        return replace(environment_settings, **specified_settings)

    def to_environment(self) -> dict[str, str]:
        """Return the environment variables that give another process the specified settings."""
        variables = {
            "WEKABRIDGE_HEAP": format_heap_size(self.heap) if self.heap else None,
            "WEKABRIDGE_WEKA_JAR": self.weka_jar,
            "WEKABRIDGE_JAVA_HOME": self.java_home,
            "WEKABRIDGE_CLASSPATH": os.pathsep.join(self.classpath),
            "WEKABRIDGE_PACKAGES": "1" if self.packages else None,
        }
        return {name: value for name, value in variables.items() if value}

    def export_to_child_processes(self) -> None:
        """Make every child process that starts from now on use these settings."""
        variables = self.to_environment()
        if variables.items() <= os.environ.items():
            return
        os.environ.update(variables)
        # joblib reuses its idle workers, which have the old environment. It replaces an executor that was shut down.
        loky_module = sys.modules.get("joblib.externals.loky.reusable_executor")
        if executor := getattr(loky_module, "_executor", None):
            executor.shutdown(wait=False)

    def check_compatibility(self, running_settings: "JvmSettings") -> None:
        """Raise JavaError if a specified setting differs from that of the running JVM."""
        for setting in fields(self):
            requested_value = getattr(self, setting.name)
            running_value = getattr(running_settings, setting.name)
            if setting.compare and requested_value and requested_value != running_value:
                raise JavaError(
                    f"Java is already running with {running_settings._format_setting(setting.name)}, and cannot "
                    f"restart with {self._format_setting(setting.name)}. In a new process, call wb.start with that "
                    "setting before any other use of Java."
                )

    def _format_setting(self, name: str) -> str:
        value = getattr(self, name)
        if not value:
            return f"the default {name}"
        return f"{name}={format_heap_size(value) if name == 'heap' else value!r}"


def parse_heap_size(heap: str) -> int:
    """Convert a size such as "4g" to bytes, rounded down to a multiple of 1,024."""
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?([kmgt])i?b?", str(heap).strip().lower())
    heap_bytes = int(float(match[1]) * _BYTES_PER_UNIT[match[2]]) if match else 0
    if heap_bytes < _MIN_HEAP_BYTES:
        raise InputError(f"heap must be a size of '16m' or more, such as '512m' or '4g'; got {heap!r}.")
    return heap_bytes - heap_bytes % _BYTES_PER_UNIT["k"]


def format_heap_size(heap_bytes: int) -> str:
    """Convert the result of `parse_heap_size` back to text, in the largest unit that is exact."""
    exact_units = [unit for unit, unit_bytes in _BYTES_PER_UNIT.items() if heap_bytes % unit_bytes == 0]
    unit = exact_units[-1]
    return f"{heap_bytes // _BYTES_PER_UNIT[unit]}{unit}"


def _resolve_path(path: PathLike) -> str:
    return os.path.realpath(os.path.expanduser(path))


def parse_settings(
    *,
    heap: str | None = None,
    weka_jar: PathLike | None = None,
    java_home: PathLike | None = None,
    classpath: PathLike | Iterable[PathLike] = (),
    packages: bool = False,
    short_run: bool = False,
) -> JvmSettings:
    """Validate and normalize the arguments of `wb.start`."""
    classpath_entries = [classpath] if isinstance(classpath, str | os.PathLike) else classpath
    return JvmSettings(
        heap=parse_heap_size(heap) if heap else None,
        weka_jar=_resolve_path(weka_jar) if weka_jar else None,
        java_home=_resolve_path(java_home) if java_home else None,
        classpath=tuple(map(_resolve_path, classpath_entries)),
        packages=bool(packages),
        short_run=short_run,
    )
