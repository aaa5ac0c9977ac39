"""Reports as text of at most 80 columns. A wide table is continued below, so that no number is truncated."""

import textwrap
from collections.abc import Callable, Iterator

from wekabridge.rendering.formatting import escape_control_characters, escape_to_single_line
from wekabridge.rendering.report import Block, CodeBlock, Heading, Report, TextTable

_LINE_WIDTH = 80
_COLUMN_GAP = 2
_MIN_LABEL_WIDTH = 23  # for all label columns together
_MAX_VALUE_WIDTH = 30
_ELLIPSIS = "..."


def _measure_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _truncate_middle(text: str, max_width: int) -> str:
    """Long names often differ only at the end, so a third of the retained characters are from the end."""
    retained_count = min(len(text), max_width - len(_ELLIPSIS))
    truncated_text = text
    while _measure_width(truncated_text) > max_width:
        suffix_length = retained_count // 3
        truncated_text = text[: retained_count - suffix_length] + _ELLIPSIS + text[len(text) - suffix_length :]
        retained_count -= 1
    return truncated_text


def wrap_text(text: str) -> str:
    """Escape a paragraph, and wrap it to the line width."""
    return "\n".join(textwrap.wrap(escape_to_single_line(text), _LINE_WIDTH, break_on_hyphens=False))


def _compute_column_widths(rows: list[list[str]], label_column_count: int) -> list[int]:
    content_widths = [max(map(_measure_width, column)) for column in zip(*rows, strict=True)]
    label_widths = content_widths[:label_column_count]
    value_widths = [min(width, _MAX_VALUE_WIDTH) for width in content_widths[label_column_count:]]
    remaining_width = _LINE_WIDTH - sum(width + _COLUMN_GAP for width in value_widths)
    max_label_width = max(remaining_width, _MIN_LABEL_WIDTH) - _COLUMN_GAP * (label_column_count - 1)
    while sum(label_widths) > max_label_width:
        widest_index = label_widths.index(max(label_widths))
        label_widths[widest_index] -= 1
    return label_widths + value_widths


def _measure_columns(widths: list[int], column_indices: list[int]) -> int:
    return sum(widths[index] + _COLUMN_GAP for index in column_indices) - _COLUMN_GAP


def _iter_column_groups(widths: list[int], label_column_count: int) -> Iterator[list[int]]:
    """Yield the columns that fit on one line. Every group starts with the label columns."""
    column_indices = list(range(label_column_count))
    for index in range(label_column_count, len(widths)):
        has_values = len(column_indices) > label_column_count
        if has_values and _measure_columns(widths, [*column_indices, index]) > _LINE_WIDTH:
            yield column_indices
            column_indices = list(range(label_column_count))
        column_indices.append(index)
    yield column_indices


def _pad_cell(text: str, width: int, is_label: bool) -> str:
    text = _truncate_middle(text, width)
    padding = " " * (width - _measure_width(text))
    return text + padding if is_label else padding + text


def _render_table(table: TextTable) -> str:
    rows = [list(map(escape_to_single_line, row)) for row in (table.header, *table.rows, *table.footer)]
    widths = _compute_column_widths(rows, table.label_column_count)
    sections = []
    for column_indices in _iter_column_groups(widths, table.label_column_count):
        lines = []
        for row in rows:
            cells = [_pad_cell(row[index], widths[index], index < table.label_column_count) for index in column_indices]
            lines.append((" " * _COLUMN_GAP).join(cells).rstrip())
        rule = "-" * _measure_columns(widths, column_indices)
        if table.rows and table.footer:
            lines.insert(1 + len(table.rows), rule)
        lines.insert(1, rule)
        sections.append("\n".join(lines))
    return "\n\n".join(sections)


def render_blocks(blocks: list[Block], style_heading: Callable[[str], str] = str) -> str:
    """Render `blocks`, passing each heading through `style_heading`."""
    sections = []
    for block in blocks:
        if isinstance(block, Heading):
            sections.append("\n" + style_heading(wrap_text(block.text)))
        elif isinstance(block, TextTable):
            sections.append(f"\n{_render_table(block)}\n")
        elif isinstance(block, CodeBlock):
            sections.append(f"\n{escape_control_characters(block.text).rstrip()}\n")
        else:
            sections.append(wrap_text(block))
    return "\n".join(sections).replace("\n\n\n", "\n\n").strip("\n")


def render_text(report: Report) -> str:
    """Render `report` with its notes."""
    return render_blocks([*report.blocks, *(f"Note: {note}" for note in report.notes)])
