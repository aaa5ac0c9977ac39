"""Extraction of a package's .zip file."""

import io
import re
import shutil
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from wekabridge import validation
from wekabridge.errors import PackageError
from wekabridge.java.installed_packages import DESCRIPTION_NAME
from wekabridge.messages import quote_value
from wekabridge.packages.description import Package, parse_description

_MAX_MEMBER_COUNT = 50_000


def _convert_member_path(name: str, source: object) -> PurePosixPath:
    """Reject a path that could leave the directory on any platform."""
    path = PurePosixPath(name.replace("\\", "/"))
    if path.is_absolute() or ":" in name or any(re.fullmatch(r"[. ]+", part) for part in path.parts):
        raise PackageError(f"{source} has the path {quote_value(name)}, which is outside the package's directory.")
    return path


def _extract_members(archive: zipfile.ZipFile, source: object, staging_directory: Path) -> Package:
    members = {_convert_member_path(item.filename, source): item for item in archive.infolist()}
    if len(members) > _MAX_MEMBER_COUNT or sum(item.file_size for item in members.values()) > validation.MAX_FILE_BYTES:
        raise PackageError(f"{source} exceeds the limit of {_MAX_MEMBER_COUNT:,} files or 2 GB when it is unpacked.")
    description_paths = [path for path in members if path.name == DESCRIPTION_NAME and len(path.parts) <= 2]
    if not description_paths:
        raise PackageError(f"{source} is not a Weka package: it has no {DESCRIPTION_NAME}.")
    description_path = min(description_paths, key=lambda path: len(path.parts))
    package = parse_description(archive.read(members[description_path]), source)
    for path, member in members.items():
        if not member.is_dir() and path.is_relative_to(description_path.parent):
            output_path = staging_directory / package.name / path.relative_to(description_path.parent)
            output_path.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(member) as input_file, output_path.open("wb") as output_file:
                shutil.copyfileobj(input_file, output_file)
    return package


def extract_package(content: bytes, source: object, staging_directory: Path) -> Package:
    """Extract an archive to the subdirectory that has the package's name."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return _extract_members(archive, source, staging_directory)
    except (zipfile.BadZipFile, EOFError, RuntimeError, zlib.error) as error:
        raise PackageError(f"{source} is not a readable .zip file ({error}). Download it again.") from None
