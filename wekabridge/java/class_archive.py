"""The class-data archive, which halves the JVM's start-up time. No result depends on it.

The cache directory has two kinds of entry for each installation, which ``key`` identifies:

- ``classes-<key>-<checksum>.jsa`` is the archive. The JVM crashes on a damaged one, so it is verified first.
- ``classes-<key>.build`` is the working directory of the background process that builds the archive. While it exists,
  no other build starts.
"""

import os
import sys
import time
import zlib
from contextlib import suppress
from pathlib import Path

import jpype
import platformdirs

from wekabridge.java import discovery, installed_packages, operating_system
from wekabridge.java.discovery import JavaInstallation
from wekabridge.java.jvm_options import build_jvm_options
from wekabridge.java.settings import JvmSettings

# Set in the process that runs the warm-up workload: the file in which Java lists the classes that it loads.
CLASS_LIST_VARIABLE = "WEKABRIDGE_CLASS_LIST"

_BUILD_TIMEOUT_SECONDS = 3_600
_MAX_UNUSED_SECONDS = 30 * 86_400
_MAX_HEAP_BYTES = 31 << 30  # a larger heap has no compressed pointers, which the archive needs
_CHECKSUM_BLOCK_BYTES = 1 << 18


def get_cache_directory() -> Path:
    """Return wekabridge's directory in the user's cache."""
    return platformdirs.user_cache_path("wekabridge", appauthor=False)


def _get_archive_prefix(java: JavaInstallation, jars: list[str]) -> str:
    paths = [str(java.library), jpype.__file__, *jars]
    file_states = [(path, os.path.getsize(path), os.path.getmtime(path)) for path in paths]
    return f"classes-{zlib.crc32(ascii(file_states).encode()):08x}"


def _compute_archive_name(prefix: str, path: Path) -> str:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(_CHECKSUM_BLOCK_BYTES):
            checksum = zlib.crc32(block, checksum)
    return f"{prefix}-{checksum:08x}.jsa"


def _remove_entry(path: Path) -> None:
    """Remove a file or a directory tree. On Windows, an entry that another process has open remains."""
    with suppress(OSError):
        if path.is_dir() and not path.is_symlink():
            for child in path.iterdir():
                _remove_entry(child)
            path.rmdir()
            return
        if not path.is_symlink():
            path.chmod(0o600)  # Java writes archives read-only, and Windows cannot delete a read-only file
        path.unlink()


def _prune_cache(cache_directory: Path) -> None:
    """Remove unused archives, and the working directories of failed builds."""
    for entry in cache_directory.glob("classes-*"):
        max_age_seconds = _MAX_UNUSED_SECONDS if entry.suffix == ".jsa" else _BUILD_TIMEOUT_SECONDS
        with suppress(OSError):
            if abs(time.time() - entry.lstat().st_mtime) > max_age_seconds:
                _remove_entry(entry)


def _find_verified_archive(cache_directory: Path, prefix: str) -> Path | None:
    for archive in cache_directory.glob(f"{prefix}-*.jsa"):
        if archive.is_file() and archive.name == _compute_archive_name(prefix, archive):
            with suppress(OSError):
                os.utime(archive)  # records the use, for _prune_cache
            return archive
        _remove_entry(archive)
    return None


def _start_build(build_directory: Path, java: JavaInstallation, weka_jar: str | None) -> None:
    build_directory.mkdir()  # raises FileExistsError if another process has started the build
    environment = {name: value for name, value in os.environ.items() if not name.startswith("WEKABRIDGE_")}
    environment[installed_packages.DIRECTORY_VARIABLE] = str(installed_packages.get_package_directory())
    environment |= JvmSettings(java_home=str(java.home), weka_jar=weka_jar).to_environment()
    arguments = [sys.executable, "-B", "-m", "wekabridge.warmup", str(build_directory)]
    operating_system.spawn_background_process(arguments, Path(__file__).parents[2], environment)


def _supports_archive(cache_directory: Path, jars: list[str], settings: JvmSettings) -> bool:
    # JPype disables class sharing if the class path is not ASCII, and passes options as UTF-8 in any code page.
    has_ascii_paths = all(path.isascii() for path in [str(cache_directory), jpype.__file__, *jars])
    # The JVM interprets these characters in the archive's path.
    has_special_characters = any(character in str(cache_directory) for character in (os.pathsep, "%"))
    has_default_memory_layout = (settings.heap or 0) < _MAX_HEAP_BYTES
    return has_ascii_paths and not has_special_characters and has_default_memory_layout and not settings.classpath


def find_archive(java: JavaInstallation, jars: list[str], settings: JvmSettings) -> Path | None:
    """Return the verified archive for this installation. If there is none, start to build it and return None."""
    if CLASS_LIST_VARIABLE in os.environ:
        return None
    with suppress(OSError):  # an unusable cache only makes the start slower
        cache_directory = get_cache_directory().absolute()
        cache_directory.mkdir(parents=True, exist_ok=True)
        cache_directory = Path(operating_system.convert_to_ascii_path(str(cache_directory)))
        _prune_cache(cache_directory)
        if _supports_archive(cache_directory, jars, settings):
            prefix = _get_archive_prefix(java, jars)
            if archive := _find_verified_archive(cache_directory, prefix):
                return archive
            _start_build(cache_directory / f"{prefix}.build", java, settings.weka_jar)
    return None


def build_archive_options(archive: Path | None) -> list[str]:
    """Return the JVM options that use `archive`, or that record the classes in the warm-up process."""
    if class_list := os.environ.get(CLASS_LIST_VARIABLE):
        return [f"-XX:DumpLoadedClassList={class_list}"]
    return [f"-XX:SharedArchiveFile={archive}"] if archive else []


def discard_rejected_archive(archive: Path) -> None:
    """Remove `archive` if the running JVM has ignored it as incompatible, so that it is rebuilt."""
    vm_info = str(jpype.JClass("java.lang.System").getProperty("java.vm.info"))
    if "sharing" not in vm_info:
        _remove_entry(archive)
        prefix = archive.name.rpartition("-")[0]
        with suppress(OSError):
            archive.with_name(f"{prefix}.build").mkdir()  # delays the rebuild, which may be rejected too


def build_archive(build_directory: Path, workload_command: list[str]) -> None:
    """Archive the classes that `workload_command` loads. That command must print its Java class path."""
    import subprocess

    class_list = build_directory / "classes.list"
    temporary_archive = build_directory / "archive"
    settings = JvmSettings().merge_environment()
    java = discovery.find_java(settings.java_home)
    try:
        # The workload is a separate process, because Windows cannot delete the list while its JVM runs.
        environment = os.environ | {CLASS_LIST_VARIABLE: str(class_list)}
        classpath = subprocess.check_output(workload_command, env=environment, text=True).splitlines()[-1]
        dump_options = ["-Xshare:dump", f"-XX:SharedClassListFile={class_list}"]
        dump_options += [f"-XX:SharedArchiveFile={temporary_archive}", "-cp", classpath]
        subprocess.check_call([java.home / "bin" / "java", *build_jvm_options(settings, java.version), *dump_options])
        temporary_archive.chmod(0o644)
        archive_name = _compute_archive_name(build_directory.stem, temporary_archive)
        temporary_archive.replace(build_directory.with_name(archive_name))
    finally:
        for entry in build_directory.iterdir():
            _remove_entry(entry)
    build_directory.rmdir()  # after a failure it remains, and delays the next attempt
