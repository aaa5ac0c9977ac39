"""Weka's package repository: packageList.txt, and for each package versions.txt and a VERSION.props per version."""

import http.client
import os
import urllib.parse
import urllib.request
from collections.abc import Iterator

from wekabridge import files
from wekabridge.errors import PackageError
from wekabridge.messages import format_suggestion
from wekabridge.packages.description import Package, check_name, parse_description, parse_version

_DEFAULT_URL = "https://weka.sourceforge.io/packageMetaData"
_TIMEOUT_SECONDS = 30


def download(url: str) -> bytes:
    """Return the content of an HTTP or HTTPS address."""
    if urllib.parse.urlsplit(url).scheme not in ("http", "https"):
        raise PackageError(f"Cannot download {url!r}: the address must start with http:// or https://.")
    try:
        with urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            return files.read_stream(response, url)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise PackageError(
            f"Cannot download {url}: {error}. Check the connection, or install the package's .zip file."
        ) from None


class Repository:
    """The repository at an address, at that of WEKABRIDGE_PACKAGE_REPOSITORY, or at Weka's own."""

    def __init__(self, url: str | None) -> None:
        self._url = (url or os.environ.get("WEKABRIDGE_PACKAGE_REPOSITORY") or _DEFAULT_URL).rstrip("/")

    def _read_lines(self, path: str) -> list[str]:
        return download(f"{self._url}/{path}").decode("latin-1").split()

    def _list_versions(self, name: str) -> tuple[str, list[str]]:
        """Return the name in the repository's letter case, and its versions."""
        try:
            return name, self._read_lines(f"{name}/versions.txt")
        except PackageError as error:
            if "HTTP Error 404" not in str(error):
                raise
        names = self._read_lines("packageList.txt")
        exact_name = next((other for other in names if other.lower() == name.lower() and other != name), None)
        if exact_name is None:
            raise PackageError(f"The repository has no package {name!r}.{format_suggestion(name, names)}")
        return exact_name, self._read_lines(f"{exact_name}/versions.txt")

    def iter_versions(self, name: str) -> Iterator[Package]:
        """Yield the description of each version, from the newest."""
        check_name(name)
        name, versions = self._list_versions(name)
        for version in sorted(versions, key=parse_version, reverse=True):
            url = f"{self._url}/{name}/{urllib.parse.quote(version, safe='')}.props"
            yield parse_description(download(url), url)
