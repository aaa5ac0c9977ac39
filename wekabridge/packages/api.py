"""`wb.install_package`, `wb.list_packages` and `wb.remove_package`."""

import os
from pathlib import Path

from wekabridge import files
from wekabridge.errors import PackageError, emit_warnings
from wekabridge.java import installed_packages, runtime
from wekabridge.messages import format_list, format_suggestion
from wekabridge.packages.description import Package, Requirement
from wekabridge.packages.installation import Installer, open_staging_directory, read_installed_packages
from wekabridge.packages.repository import Repository


def _warn_if_java_runs() -> None:
    if runtime.is_jvm_available():
        emit_warnings(["Java is already running, so the change takes effect in the next Python process."])


def install_package(name: files.PathLike, *, repository: str | None = None) -> list[Package]:
    """Install a Weka package with its dependencies. It loads whenever Java starts from then on.

    A package is Java code that runs with your permissions, so install only packages that you trust.

    Parameters
    ----------
    name : str or path-like
        The package's name in the repository, such as ``"SMOTE"``, or the path of its ``.zip`` file.
    repository : str, optional
        The address of a repository. The default is ``WEKABRIDGE_PACKAGE_REPOSITORY``, or else Weka's own.

    Returns
    -------
    list of Package
        The package, followed by the dependencies that were installed with it.

    Raises
    ------
    PackageError
        If a download fails, an archive is invalid, or versions conflict. Nothing is changed then.
    """
    is_archive = isinstance(name, os.PathLike) or name.lower().endswith(".zip")
    with open_staging_directory() as staging_directory:
        installer = Installer(Repository(repository), staging_directory)
        if is_archive:
            installer.stage_archive(files.read_bytes(name), name)
        else:
            installer.stage_requirement(Requirement(str(name)))
        installer.commit()
    _warn_if_java_runs()
    return list(installer.staged.values())


def list_packages() -> list[Package]:
    """List the packages that `install_package` has installed.

    Returns
    -------
    list of Package
        Each has a ``name``, a ``version`` and a ``title``.
    """
    return list(read_installed_packages().values())


def remove_package(name: str) -> None:
    """Remove a package that `install_package` has installed. Its dependencies remain.

    Parameters
    ----------
    name : str
        The package's name.

    Raises
    ------
    PackageError
        If it is not installed, or another package requires it.
    """
    packages = read_installed_packages()
    package = packages.pop(name.lower(), None)
    if package is None:
        suggestion = format_suggestion(name, [other.name for other in packages.values()])
        raise PackageError(f"The package {name!r} is not installed.{suggestion}")
    dependent_names = [
        other.name
        for other in packages.values()
        if any(item.name.lower() == name.lower() for item in other.requirements)
    ]
    if dependent_names:
        raise PackageError(f"{package.name} is required by {format_list(dependent_names)}. Remove those first.")
    with open_staging_directory() as staging_directory:
        Path(installed_packages.get_package_directory(), package.name).rename(staging_directory / package.name)
    _warn_if_java_runs()
