"""Sharing one JVM with python-weka-wrapper3's ``weka.core.jvm`` module."""

import inspect
import logging
import os
import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from pathlib import Path

import jpype

from wekabridge.errors import JavaError
from wekabridge.java import discovery
from wekabridge.java.settings import JvmSettings, parse_heap_size, parse_settings

_MODULE_NAME = "weka.core.jvm"


def _get_heap_option() -> str | None:
    """Return the value of the running JVM's ``-Xmx`` option, if it has one with a unit."""
    runtime_bean = jpype.JClass("java.lang.management.ManagementFactory").getRuntimeMXBean()
    options = [str(option) for option in runtime_bean.getInputArguments()]
    sizes = [option.removeprefix("-Xmx") for option in options if option.startswith("-Xmx")]
    return sizes[-1] if sizes and sizes[-1][-1].isalpha() else None


def read_running_settings() -> JvmSettings:
    """Return the settings of a JVM that other code has started with Weka on its class path."""
    bundled_jar_directory = discovery.find_wrapper_directory() / "lib"
    classpath = str(jpype.JClass("java.lang.System").getProperty("java.class.path")).split(os.pathsep)
    user_entries = [
        entry
        for entry in map(Path, classpath)
        if entry.exists() and entry.parent != bundled_jar_directory and entry.name != "org.jpype.jar"
    ]
    has_packages = bool(getattr(sys.modules.get(_MODULE_NAME), "with_package_support", False))
    return parse_settings(heap=_get_heap_option(), classpath=user_entries, packages=has_packages)


def _check_weka_home(requested_home: str) -> None:
    weka_home = str(jpype.JClass("weka.core.WekaPackageManager").WEKA_HOME.getPath())
    if os.path.realpath(requested_home) != os.path.realpath(weka_home):
        raise JavaError(
            f"Java is already running with the Weka home directory {weka_home!r}, and cannot restart with "
            f"packages={requested_home!r}. In a new process, call jvm.start before any use of wekabridge."
        )


def _add_settings_check(start: Callable[..., None], running_settings: JvmSettings) -> Callable[..., None]:
    """Decorate the wrapper's `start`, which would ignore its arguments because the JVM is running."""

    @wraps(start)
    def start_with_check(*args: object, **kwargs: object) -> None:
        arguments = inspect.signature(start).bind(*args, **kwargs).arguments
        packages = arguments.get("packages")
        classpath = list(arguments.get("class_path") or [])
        if arguments.get("system_cp"):
            classpath += filter(None, os.environ.get("CLASSPATH", "").split(os.pathsep))
        heap = arguments.get("max_heap_size")
        if heap and parse_heap_size(heap) <= jpype.JClass("java.lang.Runtime").getRuntime().maxMemory():
            heap = None  # the running JVM has at least that much
        requested_settings = parse_settings(heap=heap, classpath=classpath, packages=bool(packages))
        requested_settings.check_compatibility(running_settings)
        if isinstance(packages, str):
            _check_weka_home(packages)
        start(*args, **kwargs)

    return start_with_check


def register_running_jvm(settings: JvmSettings) -> None:
    """Make the wrapper's classes use the running JVM, and its ``jvm.start`` reject conflicting settings."""
    if discovery.find_shadowing_module():
        return
    root_handlers = logging.root.handlers.copy()
    wrapper_jvm = import_module(_MODULE_NAME)
    logging.root.handlers[:] = root_handlers  # the import calls logging.basicConfig
    vars(wrapper_jvm).update(
        started=True,
        with_package_support=settings.packages or None,
        start=_add_settings_check(wrapper_jvm.start, settings),
    )
