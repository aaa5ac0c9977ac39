"""Tables as Markdown and LaTeX. tabulate does the layout, and this module escapes users' text."""

import re
from collections.abc import Callable

from wekabridge.rendering.formatting import escape_to_single_line
from wekabridge.rendering.report import TextTable

_MARKDOWN_SPECIAL_CHARACTER = re.compile(r"[\\`*_\[\]|~$!#]")
_LATEX_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # After a row's "\\", these would be parsed as its arguments.
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
    }
)


def _escape_markdown(text: str) -> str:
    escaped_text = _MARKDOWN_SPECIAL_CHARACTER.sub(r"\\\g<0>", escape_to_single_line(text))
    return escaped_text.replace("&", "&amp;").replace("<", "&lt;")


def _escape_latex(text: str) -> str:
    return escape_to_single_line(text).translate(_LATEX_ESCAPES)


def _render_table(table: TextTable, captions: list[str], table_format: str, escape: Callable[[str], str]) -> str:
    from tabulate import tabulate

    rows = [list(map(escape, row)) for row in (*table.rows, *table.footer)]
    value_column_count = len(table.header) - table.label_column_count
    alignments = ["left"] * table.label_column_count + ["right"] * value_column_count
    header = list(map(escape, table.header))
    table_text = tabulate(rows, header, table_format, colalign=alignments, disable_numparse=True)
    return "\n\n".join([table_text, *map(escape, captions)]) + "\n"


def render_markdown(table: TextTable, captions: list[str]) -> str:
    """Render a pipe table, followed by a paragraph for each caption."""
    return _render_table(table, captions, "pipe", _escape_markdown)


def render_latex(table: TextTable, captions: list[str]) -> str:
    """Render a tabular environment, followed by a paragraph for each caption."""
    return _render_table(table, captions, "latex_raw", _escape_latex)
