"""The resolution of dependencies, and the installation of all packages or of none."""

import os
import tempfile
import urllib.parse
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePosixPath

from wekabridge import files
from wekabridge.errors import PackageError
from wekabridge.java import discovery, installed_packages, runtime
from wekabridge.packages.archive import extract_package
from wekabridge.packages.description import Package, Requirement, check_name, parse_description
from wekabridge.packages.repository import Repository, download

_MAX_DEPENDENCY_COUNT = 100


def read_installed_packages() -> dict[str, Package]:
    """Return the installed packages by their names in lower case."""
    paths = [path / installed_packages.DESCRIPTION_NAME for path in installed_packages.list_package_paths()]
    packages = [parse_description(files.read_bytes(path), path) for path in paths]
    return {package.name.lower(): package for package in packages}


def _read_weka_version() -> str:
    weka_jar = discovery.find_jars(runtime.get_running_settings().merge_environment().weka_jar)[0]
    with zipfile.ZipFile(weka_jar) as archive:
        return archive.read("weka/core/version.txt").decode().strip()


@contextmanager
def open_staging_directory() -> Iterator[Path]:
    """Yield a temporary directory from which a rename installs a package. It is deleted afterwards."""
    directory = installed_packages.get_package_directory()
    try:
        directory.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".staging-", dir=directory, ignore_cleanup_errors=True) as name:
            yield Path(name)
    except OSError as error:
        raise PackageError(
            f"Cannot change {directory}: {error.strerror or error}. Check its permissions, and close any program that "
            "uses the package."
        ) from None
    finally:
        with suppress(OSError):
            directory.rmdir()  # only if it is empty


class Installer:
    """Stages packages with their dependencies, and then moves them into the package directory."""

    def __init__(self, repository: Repository, staging_directory: Path) -> None:
        self.staged: dict[str, Package] = {}
        self._repository = repository
        self._staging_directory = staging_directory
        self._installed = read_installed_packages()
        self._weka_version = _read_weka_version()

    def _supports_weka(self, package: Package) -> bool:
        return all(item.accepts(self._weka_version) for item in package.requirements if item.name.lower() == "weka")

    def _stage_libraries(self, package: Package) -> None:
        for url in package.library_urls:
            name = PurePosixPath(urllib.parse.urlsplit(url).path).name
            check_name(name)
            path = self._staging_directory / package.name / "lib" / name
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(download(url))

    def stage_archive(self, content: bytes, source: object, expected_name: str | None = None) -> None:
        """Stage a .zip file, and each dependency that is not installed in an accepted version."""
        package = extract_package(content, source, self._staging_directory)
        if expected_name and package.name.lower() != expected_name.lower():
            raise PackageError(f"{source} has the package {package.name}, instead of {expected_name}.")
        if not self._supports_weka(package):
            raise PackageError(f"{package.name} {package.version} does not support Weka {self._weka_version}.")
        if len(self.staged) == _MAX_DEPENDENCY_COUNT:
            raise PackageError(f"The dependencies exceed the limit of {_MAX_DEPENDENCY_COUNT} packages.")
        self.staged[package.name.lower()] = package
        self._stage_libraries(package)
        for requirement in package.requirements:
            key = requirement.name.lower()
            is_installed = key in self._installed and requirement.accepts(self._installed[key].version)
            if key != "weka" and key not in self.staged and not is_installed:
                self.stage_requirement(requirement)

    def stage_requirement(self, requirement: Requirement) -> None:
        """Stage the newest version in the repository that meets `requirement` and supports this Weka."""
        for package in self._repository.iter_versions(requirement.name):
            if requirement.accepts(package.version) and self._supports_weka(package):
                self.stage_archive(download(package.url), package.url, package.name)
                return
        raise PackageError(f"The repository has no version of {requirement} that supports Weka {self._weka_version}.")

    def _check_consistency(self) -> None:
        packages = self._installed | self.staged
        for package in packages.values():
            for requirement in package.requirements:
                other = self.staged.get(requirement.name.lower())
                if other and not requirement.accepts(other.version):
                    raise PackageError(f"{package.name} requires {requirement}, which conflicts with {other.version}.")

    def commit(self) -> None:
        """Replace the installed versions. If a rename fails, the previous ones are undone."""
        self._check_consistency()
        directory = installed_packages.get_package_directory()
        renames = []
        for key, package in self.staged.items():
            if key in self._installed:
                renames.append((directory / self._installed[key].name, self._staging_directory / f".previous-{key}"))
            renames.append((self._staging_directory / package.name, directory / package.name))
        with ExitStack() as rollback:
            for source, destination in renames:
                os.rename(source, destination)
                rollback.callback(os.rename, destination, source)
            rollback.pop_all()
