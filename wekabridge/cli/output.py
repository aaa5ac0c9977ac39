"""Printing. Results go to standard output, and notes and errors to standard error."""

import sys
from collections.abc import Iterable
from enum import IntEnum
from typing import TYPE_CHECKING

import click

from wekabridge.cli.translation import translate_parameters
from wekabridge.errors import WekaBridgeError
from wekabridge.rendering.formatting import escape_control_characters

if TYPE_CHECKING:
    from wekabridge.rendering.report import Report


class ExitStatus(IntEnum):
    """The exit statuses that docs/command-line.md lists."""

    SUCCESS = 0
    MISMATCH = 1
    INVALID_INPUT = 2
    INTERRUPTED = 130


class _Session:
    """The state of one invocation."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.debug = False
        self.command: click.Command | None = None
        self.printed_notes: set[str] = set()


session = _Session()


def translate_message(message: str) -> str:
    """Replace the Python parameters in a library message with the running command's options."""
    parameters = session.command.params if session.command else []
    flags = {flag for parameter in parameters for flag in (*parameter.opts, *parameter.secondary_opts)}
    return translate_parameters(message, flags)


def print_note(note: str) -> None:
    """Print a note, unless it has been printed before."""
    from wekabridge.rendering.terminal import wrap_text

    # A report repeats a note from loading, with the dataset's name as a prefix.
    if note not in session.printed_notes and note.partition(": ")[2] not in session.printed_notes:
        session.printed_notes.add(note)
        line = f"Note: {translate_message(note)}"
        click.echo(wrap_text(line) if sys.stderr.isatty() else escape_control_characters(line), err=True)


def print_notes(notes: Iterable[str]) -> None:
    """Print several notes."""
    for note in notes:
        print_note(note)


def print_error(error: WekaBridgeError) -> None:
    """Print an error, with its Java stack trace in debug mode."""
    trace = f"\n{error.java_trace}" if session.debug and error.java_trace else ""
    click.echo(escape_control_characters(f"Error: {translate_message(str(error))}{trace}"), err=True)


def print_text(text: str) -> None:
    """Print a result that is already formatted."""
    click.echo(escape_control_characters(text), nl=not text.endswith("\n"))


def print_report(report: "Report") -> None:
    """Print a report, and its notes."""
    from wekabridge.rendering.terminal import render_blocks

    click.echo(render_blocks(report.blocks, lambda heading: click.style(heading, bold=True)))
    print_notes(report.notes)
