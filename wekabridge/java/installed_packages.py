"""The directory of the Weka packages that wekabridge has installed. Their jars are on every JVM's class path."""

import os
from pathlib import Path

import platformdirs

DIRECTORY_VARIABLE = "WEKABRIDGE_PACKAGE_DIRECTORY"
DESCRIPTION_NAME = "Description.props"


def get_package_directory() -> Path:
    """Return the directory that has a subdirectory for each package. It may not exist."""
    if directory := os.environ.get(DIRECTORY_VARIABLE):
        return Path(directory).expanduser().absolute()
    return platformdirs.user_data_path("wekabridge", appauthor=False) / "packages"


def list_package_paths() -> list[Path]:
    """Return the directory of each installed package."""
    paths = (path.parent for path in get_package_directory().glob(f"*/{DESCRIPTION_NAME}"))
    return sorted(path for path in paths if not path.name.startswith("."))


def list_package_jars() -> list[str]:
    """Return the jars of the installed packages, with those of their libraries."""
    return [
        str(jar)
        for path in list_package_paths()
        for jar in (*sorted(path.glob("*.jar")), *sorted(path.glob("lib/**/*.jar")))
    ]
