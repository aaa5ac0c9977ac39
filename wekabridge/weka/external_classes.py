"""Classes from outside Weka's own jar: those of Weka packages, and of `classpath=`."""

import hashlib
import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from wekabridge.java import discovery, runtime
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.weka import class_lookup

# In a serialization stream: the tag of a class descriptor, and the length of the class name that follows.
_CLASS_DESCRIPTOR = re.compile(rb"r\x00([\x03-\xff])")
_CLASS_NAME = re.compile(r"[A-Za-z_][\w$.]*")
_JDK_PREFIXES = ("java.", "javax.", "jdk.", "sun.", "com.sun.")


def _get_location(java_class: JavaObject) -> Path | None:
    code_source = java_class.getProtectionDomain().getCodeSource()
    if code_source is None or code_source.getLocation() is None:
        return None
    return Path(str(get_class("java.io.File")(code_source.getLocation().toURI()).getPath())).resolve()


@lru_cache(maxsize=1024)
def _find_external_location(class_name: str) -> Path | None:
    if class_name.startswith(_JDK_PREFIXES):
        return None
    try:
        java_class = get_class("weka.core.WekaPackageClassLoaderManager").forName(class_name, False)
    except (get_class("java.lang.ClassNotFoundException"), get_class("java.lang.LinkageError")):
        return None
    location = _get_location(java_class)
    is_weka_jar = location == _get_location(get_class("weka.core.Instances").class_)
    is_bundled = location is not None and location.parent == (discovery.find_wrapper_directory() / "lib").resolve()
    return None if is_weka_jar or is_bundled else location


def _iter_serialized_class_names(content: bytes) -> Iterator[str]:
    for match in _CLASS_DESCRIPTOR.finditer(content):
        name = content[match.end() : match.end() + match[1][0]].decode("latin-1")
        if _CLASS_NAME.fullmatch(name):
            yield name


@lru_cache(maxsize=256)
def list_external_locations(command: str, serialized_object: bytes) -> tuple[Path, ...]:
    """Return the jars and directories, other than Weka's own, of the classes that a scheme uses at any depth."""
    if not runtime.may_have_external_classes():
        return ()
    class_names = {*class_lookup.QUALIFIED_NAME.findall(command), *_iter_serialized_class_names(serialized_object)}
    return tuple(sorted({location for name in class_names if (location := _find_external_location(name))}))


def _list_code_files(location: Path) -> list[Path]:
    if location.is_dir():
        return sorted(location.rglob("*.class"))
    return [location, *sorted(location.parent.glob("lib/*.jar"))]  # a package keeps its libraries there


def hash_code(location: Path) -> str:
    """Return the digest of the code at a location, which changes with the version of a package."""
    digest = hashlib.sha256()
    for path in _list_code_files(location):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def _read_class_files(location: Path) -> dict[str, bytes]:
    """Return the bytecode of each class at a location, by its path without ".class"."""
    with suppress(OSError, zipfile.BadZipFile):
        if location.is_dir():
            paths = location.rglob("*.class")
            return {path.relative_to(location).with_suffix("").as_posix(): path.read_bytes() for path in paths}
        with zipfile.ZipFile(location) as jar:
            return {name.removesuffix(".class"): jar.read(name) for name in jar.namelist() if name.endswith(".class")}
    return {}


def _list_extension_locations() -> list[Path]:
    jvm = runtime.ensure_jvm()
    locations = [Path(entry) for entry in (*jvm.settings.classpath, *jvm.package_jars)]
    if jvm.settings.packages:
        package_directory = Path(str(get_class("weka.core.WekaPackageManager").PACKAGES_DIR.getPath()))
        locations += sorted(package_directory.rglob("*.jar"))
    return locations


def _list_prefixes(class_files: dict[str, bytes]) -> set[str]:
    """Return the path of each package, or of each class that is in no package."""
    return {os.path.dirname(path) + "/" if "/" in path else path for path in class_files}


@cache
def list_extension_patterns() -> list[str]:
    """Return ObjectInputFilter patterns for the jars that extend Weka, and for the libraries that those use."""
    pending_jars = [_read_class_files(location) for location in _list_extension_locations()]
    extension_code = b""
    prefixes: set[str] = set()

    def is_extension(class_files: dict[str, bytes]) -> bool:
        uses_weka = any(b"weka/" in bytecode for bytecode in class_files.values())
        return uses_weka or any(prefix.encode() in extension_code for prefix in _list_prefixes(class_files))

    while extension_jars := [class_files for class_files in pending_jars if is_extension(class_files)]:
        for class_files in extension_jars:
            pending_jars.remove(class_files)
            prefixes |= _list_prefixes(class_files)
            extension_code += b"".join(class_files.values())
    names = [prefix.replace("/", ".") for prefix in sorted(prefixes) if not prefix.startswith("META-INF")]
    return [f"{name}*" if name.endswith(".") else name for name in names if not name.startswith(_JDK_PREFIXES)]
