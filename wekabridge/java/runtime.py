"""The owner of the JVM. It starts the JVM on first use, or joins a running one, and never stops it."""

import atexit
import faulthandler
import gc
import logging
import os
import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace

import jpype
import jpype.config

from wekabridge.errors import JavaError
from wekabridge.files import PathLike
from wekabridge.java import class_archive, discovery, installed_packages, operating_system, wrapper_jvm
from wekabridge.java.jvm_options import build_jvm_options
from wekabridge.java.settings import JvmSettings, parse_settings

logger = logging.getLogger("wekabridge.java")


@dataclass(frozen=True)
class RunningJvm:
    """The JVM of this process."""

    settings: JvmSettings
    console: jpype.JObject  # buffers System.out and System.err; None if other code started the JVM
    process_id: int
    max_heap_bytes: int
    package_jars: tuple[str, ...]


_running_jvm: RunningJvm | None = None
_start_lock = threading.Lock()


def start(
    heap: str | None = None,
    weka_jar: PathLike | None = None,
    java_home: PathLike | None = None,
    classpath: PathLike | Iterable[PathLike] = (),
    packages: bool = False,
    *,
    short_run: bool = False,
) -> None:
    """Start Java with custom settings. Without this call, the first use starts it with the defaults.

    Worker processes, such as those of scikit-learn's ``n_jobs``, get the same settings.

    Parameters
    ----------
    heap : str, optional
        Maximum heap size, such as ``"4g"``. The default is 60% of the physical memory.
    weka_jar : path-like, optional
        The ``weka.jar`` of Weka 3.8 or newer. The default is the bundled Weka 3.9.6.
    java_home : path-like, optional
        Home directory of Java 17 or newer. The default is the bundled Java.
    classpath : path-like or iterable of path-like, default=()
        Additional jars and class directories.
    packages : bool, default=False
        Whether to also load the packages that Weka's GUI has installed. Those of `wb.install_package` always load.
    short_run : bool, default=False
        Whether to disable Java's optimizing compiler. That speeds up a process with under two seconds of work, and
        slows down a longer one.

    Raises
    ------
    JavaError
        If Java cannot start, or is already running with a different value of a specified setting.
    """
    settings = parse_settings(
        heap=heap, weka_jar=weka_jar, java_home=java_home, classpath=classpath, packages=packages, short_run=short_run
    )
    require_settings(settings)


def require_settings(settings: JvmSettings) -> None:
    """Start the JVM with `settings`, or verify that the running JVM has them."""
    settings.check_compatibility(ensure_jvm(settings).settings)


def ensure_jvm(initial_settings: JvmSettings | None = None) -> RunningJvm:
    """Return the running JVM. If there is none, start it with `initial_settings`."""
    global _running_jvm
    if _running_jvm is None:
        with _start_lock:
            if _running_jvm is None:
                _running_jvm = _start_or_join_jvm((initial_settings or JvmSettings()).merge_environment())
    if _running_jvm.process_id != os.getpid():
        raise JavaError(
            "Java does not survive a fork, and this process was forked after Java started. "
            "Use multiprocessing.get_context('spawn'), 'forkserver', or joblib's loky backend."
        )
    if not jpype.isJVMStarted():
        raise JavaError("Java was stopped, and cannot restart. Remove the call to jvm.stop(), or make it the last.")
    return _running_jvm


def is_jvm_available() -> bool:
    """Return whether Java can be called without starting it."""
    return _running_jvm is not None and _running_jvm.process_id == os.getpid() and bool(jpype.isJVMStarted())


def may_have_external_classes() -> bool:
    """Return False if Java can load no class other than those of Weka and of its libraries."""
    jvm = ensure_jvm()
    is_joined = jvm.console is None
    return is_joined or jvm.settings.packages or bool(jvm.settings.classpath or jvm.package_jars)


def get_running_settings() -> JvmSettings:
    """Return the settings of the running JVM, or the defaults if it has not started."""
    return _running_jvm.settings if _running_jvm else JvmSettings()


def _start_or_join_jvm(settings: JvmSettings) -> RunningJvm:
    console = None
    is_joined = jpype.isJVMStarted()
    if is_joined:
        settings = _join_jvm(settings)
    else:
        _launch_jvm(settings)
        console = _capture_console()
        _initialize_weka(settings.packages)
    wrapper_jvm.register_running_jvm(settings)
    settings.export_to_child_processes()
    atexit.register(_skip_shutdown_if_blocked)
    max_heap_bytes = int(jpype.JClass("java.lang.Runtime").getRuntime().maxMemory())
    if not is_joined and threading.current_thread() is not threading.main_thread():
        jpype.JClass("java.lang.Thread").detach()  # otherwise Java waits for this thread at exit
    return RunningJvm(settings, console, os.getpid(), max_heap_bytes, tuple(installed_packages.list_package_jars()))


def _launch_jvm(settings: JvmSettings) -> None:
    java = discovery.find_java(settings.java_home)
    jars = discovery.find_jars(settings.weka_jar, settings.classpath)
    archive = class_archive.find_archive(java, jars, settings)
    # Java handles segmentation faults itself. Disabling faulthandler later would remove Java's handler.
    faulthandler.disable()
    try:
        operating_system.load_java_libraries(java.home, java.library)
        jpype.startJVM(
            *build_jvm_options(settings, java.version),
            *class_archive.build_archive_options(archive),
            jvmpath=str(java.library),
            classpath=jars,
            convertStrings=True,
            interrupt=False,
        )
    except (OSError, RuntimeError, SystemError, ValueError) as error:
        raise JavaError(f"The Java in {java.home} did not start: {error}. Check java_home= and heap=.") from None
    if archive:
        class_archive.discard_rejected_archive(archive)
    # JPype's callback would force a full garbage collection in Java whenever the process has grown.
    gc.callbacks[:] = [callback for callback in gc.callbacks if getattr(callback, "__module__", "") != "_jpype"]


def _capture_console() -> jpype.JObject:
    console = jpype.JClass("java.io.ByteArrayOutputStream")()
    stream = jpype.JClass("java.io.PrintStream")(console, True, "UTF-8")
    jpype.JClass("java.lang.System").setOut(stream)
    jpype.JClass("java.lang.System").setErr(stream)
    return console


def _is_weka_on_classpath() -> bool:
    try:
        jpype.JClass("weka.core.Version")
    except TypeError:
        return False
    return True


def _join_jvm(requested_settings: JvmSettings) -> JvmSettings:
    """Prepare a JVM that other code has started, and return the settings that are in effect."""
    if _is_weka_on_classpath():
        _set_locale_and_time_zone()
        return wrapper_jvm.read_running_settings()
    for jar in discovery.find_jars(requested_settings.weka_jar, requested_settings.classpath):
        jpype.addClassPath(jar)
    _initialize_weka(requested_settings.packages)
    return replace(requested_settings, heap=None, java_home=None)


def _set_locale_and_time_zone() -> None:
    """Weka formats numbers and parses dates with Java's defaults."""
    locale = jpype.JClass("java.util.Locale")
    locale.setDefault(locale.US)
    time_zone = jpype.JClass("java.util.TimeZone")
    time_zone.setDefault(time_zone.getTimeZone("UTC"))


def _initialize_weka(load_packages: bool) -> None:
    _set_locale_and_time_zone()
    set_property = jpype.JClass("java.lang.System").setProperty
    set_property("weka.packageManager.offline", "true")
    if load_packages:
        jpype.JClass("weka.core.WekaPackageManager").loadPackages(False)
        return
    set_property("weka.packageManager.loadPackages", "false")
    set_property("WEKA_HOME", str(class_archive.get_cache_directory() / "weka-home"))
    for library in ("BLAS", "LAPACK", "ARPACK"):  # the search for native implementations only prints warnings
        set_property(f"com.github.fommil.netlib.{library}", f"com.github.fommil.netlib.F2j{library}")


def _skip_shutdown_if_blocked() -> None:
    """Java's shutdown waits for thread pools that an error or Ctrl-C has left running, and for AWT's thread."""
    if _running_jvm is None or _running_jvm.process_id != os.getpid():
        jpype.config.onexit = False
    elif jpype.isJVMStarted():
        java_threads = jpype.JClass("java.lang.Thread").getAllStackTraces().keySet()
        if any(str(thread.getName()).startswith(("pool-", "AWT-")) for thread in java_threads):
            # JPype's reference queue must not call into an interpreter that is finalizing.
            jpype.JClass("org.jpype.ref.JPypeReferenceQueue").getInstance().stop()
            jpype.config.onexit = False


def flush_console() -> None:
    """Log, at debug level, the text that Java has printed since the last call."""
    console = ensure_jvm().console
    if console is not None and console.size():
        logger.debug("%s", console.toString("UTF-8"))
        console.reset()


def get_weka_version() -> str:
    """Return the version of the running Weka, such as "3.9.6"."""
    ensure_jvm()
    return str(jpype.JClass("weka.core.Version").VERSION)


def get_system_property(name: str) -> str:
    """Return a system property of the running JVM."""
    ensure_jvm()
    return str(jpype.JClass("java.lang.System").getProperty(name))


def get_core_count() -> int:
    """Return the number of cores that this process may use. Java's count respects a container's limit."""
    ensure_jvm()
    return int(jpype.JClass("java.lang.Runtime").getRuntime().availableProcessors())
