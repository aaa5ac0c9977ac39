"""The reader of a directory of documents, which has a subdirectory for each class."""

from pathlib import Path

import numpy as np

from wekabridge import files
from wekabridge.errors import DataError
from wekabridge.io.type_inference import encode_values
from wekabridge.schema import Attribute, Table

_SYSTEM_FILE_NAMES = ("thumbs.db", "desktop.ini", "__macosx")


def _is_hidden(relative_path: Path) -> bool:
    return any(part.startswith(".") or part.lower() in _SYSTEM_FILE_NAMES for part in relative_path.parts)


def read_directory(directory: Path, encoding: str | None) -> tuple[Table, list[str], tuple[str, ...]]:
    """Return the documents in order of name, notes on skipped files, and each document's relative path."""
    all_paths = (path.relative_to(directory) for path in directory.rglob("*") if path.is_file())
    # Sorted by parts, because paths compare case-insensitively on Windows.
    visible_paths = sorted((path for path in all_paths if not _is_hidden(path)), key=lambda path: path.parts)
    document_paths = [path for path in visible_paths if len(path.parts) > 1]
    if not document_paths:
        raise DataError(f"{directory} has no documents. It must have a subdirectory of text files for each class.")
    texts, text_indices = encode_values([files.read_text(directory / path, encoding) for path in document_paths])
    labels, label_indices = encode_values([path.parts[0] for path in document_paths])
    attributes = (Attribute("text", "string", tuple(texts)), Attribute("class", "nominal", tuple(labels)))
    cells = np.column_stack([text_indices, label_indices])
    skipped_count = len(visible_paths) - len(document_paths)
    notes = [f"Files outside the class subdirectories are skipped: {skipped_count:,}."] if skipped_count else []
    table = Table(directory.resolve().name, attributes, cells, np.ones(len(cells)))
    return table, notes, tuple(path.as_posix() for path in document_paths)
