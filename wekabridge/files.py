"""Reading and writing files, with errors that name the file."""

import codecs
import gzip
import io
import json
import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, TypeAlias, cast

from wekabridge import temporary_files, validation
from wekabridge.errors import DataError

PathLike: TypeAlias = str | os.PathLike[str]

_BLOCK_LENGTH = 1 << 19
_BYTE_ORDER_MARK_ENCODINGS = ("utf-8-sig", "utf-16", "utf-32")
_LOCK_HINT = "Close the file if another program, such as Excel, has it open, and check its permissions."


@dataclass(frozen=True)
class MemoryFile(os.PathLike[str]):
    """Content that the readers accept instead of a path, such as standard input. `name` appears in messages."""

    name: str
    content: bytes = field(repr=False)

    def __fspath__(self) -> str:
        return self.name

    def __str__(self) -> str:
        return self.name


def _is_compressed(path: PathLike) -> bool:
    return Path(path).suffix.lower() == ".gz"


def get_suffix(path: PathLike) -> str:
    """Return the lower-case extension of `path`, ignoring a final ".gz"."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def _check_size(name: PathLike, size: int) -> None:
    if size > validation.MAX_FILE_BYTES:
        raise DataError(f"{name} exceeds the limit of {validation.MAX_FILE_BYTES:,} bytes. Use a sample of its rows.")


def _check_download(path: PathLike, first_bytes: bytes) -> None:
    """Name the cause if a file is what GitHub serves instead of its content."""
    if first_bytes.startswith(b"version https://git-lfs"):
        raise DataError(f"{path} is a Git LFS pointer, and not the file itself. Run 'git lfs pull', or download it.")
    if first_bytes.lstrip().lower().startswith((b"<!doctype html", b"<html")):
        raise DataError(f"{path} is a web page, and not the file that it shows. Download the raw file.")


@contextmanager
def _open_for_reading(path: PathLike) -> Iterator[io.BufferedReader]:
    if isinstance(path, MemoryFile):
        yield io.BufferedReader(cast(io.RawIOBase, io.BytesIO(path.content)))
        return
    try:
        with Path(path).expanduser().open("rb") as file:
            _check_size(path, os.fstat(file.fileno()).st_size)
            _check_download(path, file.peek())
            yield cast(io.BufferedReader, gzip.GzipFile(fileobj=file)) if _is_compressed(path) else file
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise DataError(f"{path} is truncated or damaged ({error}). Get a complete copy.") from None
    except OSError as error:
        hint = _LOCK_HINT if isinstance(error, PermissionError) else "Check the path."
        raise DataError(f"Cannot read {path}: {error.strerror}. {hint}") from None


def decode_blocks(
    stream: io.BufferedReader, name: PathLike, encoding: str | None, newline: str | None = None, errors: str = "strict"
) -> Iterator[str]:
    """Yield the text of `stream` in blocks of complete lines. `encoding` applies if it has no byte order mark."""
    detected_encoding = json.detect_encoding(stream.peek(4))
    try:
        codecs.lookup(encoding or detected_encoding)
        if not encoding or detected_encoding in _BYTE_ORDER_MARK_ENCODINGS:
            encoding = detected_encoding
        file = io.TextIOWrapper(stream, encoding, errors, newline)
    except LookupError:
        raise DataError(f"encoding must be the name of a text encoding, such as 'cp1252'; got {encoding!r}.") from None
    total_length = 0
    try:
        while block := file.read(_BLOCK_LENGTH):
            line_end = file.readline(validation.MAX_LINE_LENGTH)
            if len(line_end) == validation.MAX_LINE_LENGTH:
                raise DataError(f"{name} has a line over the limit of {validation.MAX_LINE_LENGTH:,} characters.")
            total_length += len(block) + len(line_end)
            _check_size(name, total_length)
            yield block + line_end
    except UnicodeError as error:
        raise DataError(
            f"{name} is not {encoding} text ({error}). Set encoding= to its encoding, such as 'cp1252'."
        ) from None
    finally:
        file.detach()  # the caller owns the stream


def iter_text_blocks(
    path: PathLike, encoding: str | None = None, newline: str | None = None, errors: str = "strict"
) -> Iterator[str]:
    """Yield the text of a file, which may be gzip-compressed, in blocks of complete lines."""
    with _open_for_reading(path) as file:
        yield from decode_blocks(file, path, encoding, newline, errors)


def read_text(path: PathLike, encoding: str | None = None, newline: str | None = None) -> str:
    """Return the text of a file, which may be gzip-compressed."""
    return "".join(iter_text_blocks(path, encoding, newline))


def read_stream(stream: IO[bytes], name: PathLike) -> bytes:
    """Return the content of `stream`, up to the size limit."""
    content = io.BytesIO()
    while block := stream.read(_BLOCK_LENGTH):
        content.write(block)
        _check_size(name, content.tell())
    return content.getvalue()


def read_bytes(path: PathLike) -> bytes:
    """Return the content of a file, decompressed if its name ends in ".gz"."""
    with _open_for_reading(path) as file:
        return read_stream(file, path)


def _is_same_file(first: PathLike, second: PathLike) -> bool:
    first_path, second_path = Path(first).expanduser(), Path(second).expanduser()
    try:
        return first_path.samefile(second_path)
    except OSError:  # one of them does not exist yet
        return os.path.normcase(first_path.resolve()) == os.path.normcase(second_path.resolve())


def check_output_path(path: PathLike, input_paths: Iterable[PathLike | None]) -> None:
    """Raise DataError if writing `path` would overwrite one of `input_paths`, under any name."""
    if any(input_path is not None and _is_same_file(path, input_path) for input_path in input_paths):
        raise DataError(f"Cannot write {path}: it is also an input, and would be overwritten. Use another file name.")


def check_output_paths(paths: Iterable[PathLike | None], input_paths: Sequence[PathLike | None]) -> None:
    """Raise DataError if any of `paths` would overwrite an input, or another of `paths`."""
    output_paths = [path for path in paths if path is not None]
    for index, path in enumerate(output_paths):
        check_output_path(path, input_paths)
        if any(_is_same_file(path, other_path) for other_path in output_paths[:index]):
            raise DataError(f"Cannot write two outputs to {path}. Use another file name for one.")


@contextmanager
def write_atomically(path: PathLike, *, remove_abandoned: bool = True) -> Iterator[IO[bytes]]:
    """Open a temporary file that replaces `path` if the block succeeds. A name that ends in ".gz" is compressed."""
    destination = Path(path).expanduser().resolve()
    if remove_abandoned:
        temporary_files.remove_abandoned_files(destination.parent)
    try:
        if destination.exists() and not destination.is_file():
            raise DataError(f"Cannot write {path}: it is not a regular file.")
        with temporary_files.reserve_temporary_path(destination.parent) as temporary_path:
            with gzip.open(temporary_path, "wb") if _is_compressed(path) else temporary_path.open("wb") as file:
                if destination.exists():
                    temporary_path.chmod(destination.stat().st_mode)
                yield cast(IO[bytes], file)
            temporary_path.replace(destination)
    except OSError as error:
        is_locked = isinstance(error, PermissionError) and os.path.exists(destination)
        hint = _LOCK_HINT if is_locked else "Check that its directory exists, is writable and has free space."
        raise DataError(f"Cannot write {path}: {error.strerror}. {hint}") from None


@contextmanager
def write_text_atomically(path: PathLike) -> Iterator[IO[str]]:
    """Like `write_atomically`, for UTF-8 text. Line endings are not translated."""
    try:
        with write_atomically(path) as file, io.TextIOWrapper(file, "utf-8", newline="") as text_file:
            yield text_file
    except UnicodeEncodeError as error:
        raise DataError(f"Cannot write {path}: the text is not valid Unicode ({error}).") from None
