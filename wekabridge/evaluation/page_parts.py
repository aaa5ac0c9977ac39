"""The appendix and the saving of every HTML page. Importing this module does not import matplotlib."""

import platform
from collections.abc import Sequence

from wekabridge import files
from wekabridge.java.operating_system import SHELL_NAME
from wekabridge.rendering.report import Block, CodeBlock, Heading, Report, TextTable
from wekabridge.version import __version__


def build_appendix(settings: list[list[str]], weka_version: str | None, command: str | None) -> Report:
    """Return a table of `settings` and versions, and if Weka has run, the command that reproduces the run."""
    versions = [f"wekabridge {__version__}", f"Python {platform.python_version()}"]
    reproduction_blocks: list[Block] = []
    if weka_version:
        versions.insert(1, f"Weka {weka_version}")
        reproduction_blocks.append(Heading(f"To reproduce ({SHELL_NAME})"))
        reproduction_blocks.append(CodeBlock(command) if command else "These settings are available only in Python.")
    table = TextTable(["", ""], [*settings, ["Versions", ", ".join(versions)]], label_column_count=2)
    return Report([Heading("Settings"), table, *reproduction_blocks])


def save_page(page: str, path: files.PathLike | None, input_paths: Sequence[str | None]) -> None:
    """Write `page` to `path`, unless that is None."""
    if path is not None:
        files.check_output_path(path, input_paths)
        with files.write_text_atomically(path) as file:
            file.write(page)
