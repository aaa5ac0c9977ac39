"""Every branch on the operating system."""

import ctypes
import itertools
import locale
import os
import re
import shlex
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from wekabridge.errors import JavaError

SHELL_NAME = "cmd.exe" if sys.platform == "win32" else "sh"

_CONTAINER_MEMORY_FILES = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_LOWEST_NICENESS = 19
_stack_size_lock = threading.Lock()

if sys.platform == "win32":
    from ctypes import wintypes

    _MAX_PATH_LENGTH = 32_768
    _STACK_SIZE_PARAM_IS_A_RESERVATION = 0x10000
    _kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel32.CreateThread.restype = wintypes.HANDLE
    _thread_targets: dict[int, Callable[[], None]] = {}
    _thread_target_keys = itertools.count(1)

    class _MemoryStatus(ctypes.Structure):
        """The MEMORYSTATUSEX structure."""

        _fields_ = (
            ("length", wintypes.DWORD),
            ("memory_load", wintypes.DWORD),
            ("total_physical_bytes", ctypes.c_uint64),
            ("unused_fields", ctypes.c_uint64 * 6),
        )

    def _run_thread_target(target_key: int) -> int:
        _thread_targets.pop(target_key)()
        return 0

    _thread_routine = ctypes.WINFUNCTYPE(wintypes.DWORD, wintypes.LPVOID)(_run_thread_target)


def get_memory_bytes() -> int:
    """Return the physical memory of the machine, or the container's limit if that is lower."""
    if sys.platform == "win32":
        status = _MemoryStatus(length=ctypes.sizeof(_MemoryStatus))
        _kernel32.GlobalMemoryStatusEx(ctypes.byref(status))
        return int(status.total_physical_bytes)
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    for path in _CONTAINER_MEMORY_FILES:
        with suppress(OSError, ValueError):
            limits.append(int(Path(path).read_bytes()))
    return min(limits)


def supports_huge_pages() -> bool:
    """Return whether the JVM accepts ``-XX:+UseTransparentHugePages``."""
    return sys.platform == "linux" and os.path.exists("/sys/kernel/mm/transparent_hugepage")


def convert_to_ascii_path(path: str) -> str:
    """Return the Windows short name (8.3) of a non-ASCII `path`, or `path` itself if it has none."""
    if sys.platform == "win32" and not path.isascii():
        buffer = ctypes.create_unicode_buffer(_MAX_PATH_LENGTH)
        if _kernel32.GetShortPathNameW(path, buffer, _MAX_PATH_LENGTH):
            return buffer.value
    return path


def _is_in_system_encoding(path: str) -> bool:
    try:
        path.encode(locale.getencoding())
    except UnicodeEncodeError:
        return False
    return True


def check_jar_path(path: str) -> None:
    """Raise JavaError if Java cannot open `path`. Only Linux encodes Java's file names by the locale."""
    if sys.platform == "linux" and not _is_in_system_encoding(path):
        raise JavaError(
            f"Java cannot open {path!a}: the path has characters outside the locale's encoding "
            f"({locale.getencoding()}). Set LC_ALL=C.UTF-8, or install wekabridge under an ASCII path."
        )


def check_java_home(java_home: Path) -> None:
    """Raise JavaError for a `java_home` from which the JVM would terminate the process."""
    check_jar_path(str(java_home))
    # A short (8.3) name is no solution: Java expands it before it loads its DLLs.
    if sys.platform == "win32" and not _is_in_system_encoding(str(java_home.resolve())):
        raise JavaError(
            f"Java cannot start from {java_home}: the path has characters outside the Windows code page "
            f"({locale.getencoding()}). Install wekabridge under an ASCII path, such as a virtual environment in "
            r"C:\venv, or copy that directory to such a path and set WEKABRIDGE_JAVA_HOME to the copy."
        )


def load_java_libraries(java_home: Path, jvm_library: Path) -> None:
    """Load the DLLs that Java's other DLLs import, because Windows does not search `java_home` for them."""
    if sys.platform == "win32":
        # java.dll needs jvm.dll, which needs the C++ runtime that is distributed in bin.
        with os.add_dll_directory(str(java_home / "bin")):
            ctypes.CDLL(str(jvm_library))
            ctypes.CDLL(str(java_home / "bin" / "java.dll"))


def start_daemon_thread(target: Callable[[], None], stack_bytes: int) -> None:
    """Run `target` in a daemon thread whose stack uses memory only for the pages that it touches."""
    if sys.platform == "win32":
        # threading.stack_size would commit the entire stack on Windows.
        target_key = next(_thread_target_keys)
        _thread_targets[target_key] = target
        handle = _kernel32.CreateThread(
            None,
            ctypes.c_size_t(stack_bytes),
            _thread_routine,
            wintypes.LPVOID(target_key),
            _STACK_SIZE_PARAM_IS_A_RESERVATION,
            None,
        )
        if not handle:
            del _thread_targets[target_key]
            raise ctypes.WinError(ctypes.get_last_error())
        _kernel32.CloseHandle(wintypes.HANDLE(handle))
        return
    with _stack_size_lock:
        default_stack_bytes = threading.stack_size(stack_bytes)
        try:
            threading.Thread(target=target, name="wekabridge", daemon=True).start()
        finally:
            threading.stack_size(default_stack_bytes)


def set_lowest_priority(native_thread_id: int) -> None:
    """Give a thread the lowest priority on Linux, where Java's ``Thread.setPriority`` has no effect."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, native_thread_id, _LOWEST_NICENESS)


def spawn_background_process(arguments: Sequence[str], directory: Path, environment: Mapping[str, str]) -> None:
    """Start a low-priority process that survives this process, its terminal and Ctrl-C."""
    import subprocess

    creation_flags = 0
    if sys.platform == "win32":
        # CREATE_NO_WINDOW gives it a hidden console. With DETACHED_PROCESS, each of its children would open a window.
        creation_flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        creation_flags |= subprocess.IDLE_PRIORITY_CLASS
    process = subprocess.Popen(
        arguments,
        cwd=directory,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=creation_flags,
    )
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, _LOWEST_NICENESS)
    threading.Thread(target=process.wait, daemon=True).start()


def _quote_for_cmd(argument: str) -> str:
    """Quote `argument` for cmd.exe and then for the C runtime's parser.

    `subprocess.list2cmdline` leaves "&" and "%" to the shell, and mslex's carets fail in Wine's cmd.exe.
    """
    if re.fullmatch(r"[\w.:/\\+-]+", argument):
        return argument
    quoted_segments = []
    for segment in argument.split("%"):
        # Backslashes are escapes only before a quote. A doubled quote is literal, and keeps cmd.exe in quoted mode.
        escaped_segment = re.sub(r'(\\+)(?="|$)', r"\1\1", segment).replace('"', '""')
        quoted_segments.append(f'"{escaped_segment}"')
    # Every "%" is followed by a quote, so it starts no variable's name.
    return "%".join(quoted_segments)


def join_command(arguments: Sequence[str]) -> str | None:
    """Quote `arguments` for the shell `SHELL_NAME`. Return None if that shell cannot express one of them."""
    if sys.platform != "win32":
        return shlex.join(arguments)
    # cmd.exe ends the command at a line break, even inside quotes.
    has_line_break = any("\n" in argument or "\r" in argument for argument in arguments)
    return None if has_line_break else " ".join(map(_quote_for_cmd, arguments))


def expand_wildcards(pattern: str) -> list[str]:
    """Return the paths that `pattern` matches on Windows, whose shells pass wildcards on unexpanded."""
    if sys.platform == "win32" and not os.path.exists(pattern):
        import glob

        return sorted(glob.glob(pattern)) or [pattern]
    return [pattern]
