"""Reports as HTML."""

import base64
from collections.abc import Sequence
from html import escape

from wekabridge.rendering.formatting import escape_control_characters
from wekabridge.rendering.images import render_image
from wekabridge.rendering.report import Block, Chart, CodeBlock, Heading, Report, TextTable

_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1a1a1a; max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.6rem } h3 { font-size: 1.15rem; margin: 2rem 0 .4rem }
h1, h3, p, th { overflow-wrap: anywhere } p { margin: .3rem 0 }
table { border-collapse: collapse; margin: .8rem 0; font-variant-numeric: tabular-nums }
th, td { padding: .15rem .7rem } td { white-space: nowrap } thead th { overflow-wrap: normal }
tbody th { font-weight: normal } tbody tr:nth-child(even) { background: #f5f5f5 }
thead { border-bottom: 1px solid #444 } tfoot { border-top: 1px solid #444; font-weight: 600 }
pre { background: #f5f5f5; padding: .7rem; white-space: pre-wrap; overflow-wrap: anywhere }
.note { border-left: 3px solid #e69f00; padding-left: .7rem; margin: .6rem 0 }
img { max-width: 100%; margin: .8rem 1rem .8rem 0; vertical-align: top }
"""
_PAGE_TEMPLATE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<h1>{title}</h1>
{body}
</body>
</html>
"""
# Without these classes, a notebook renders text between dollar signs as mathematics.
_MATHJAX_IGNORE_CLASSES = "tex2jax_ignore mathjax_ignore"


def _escape_text(text: str) -> str:
    return escape(escape_control_characters(text))


def _render_table_section(section_tag: str, rows: list[list[str]], label_column_count: int) -> str:
    if not any(cell for row in rows for cell in row):
        return ""
    lines = []
    for row in rows:
        cells = []
        for index, text in enumerate(row):
            is_label = index < label_column_count
            tag = "th" if is_label or section_tag == "thead" else "td"
            cells.append(f'<{tag} style="text-align:{"left" if is_label else "right"}">{_escape_text(text)}</{tag}>')
        lines.append(f"<tr>{''.join(cells)}</tr>\n")
    return f"<{section_tag}>{''.join(lines)}</{section_tag}>"


def _render_block(block: Block) -> str:
    if isinstance(block, TextTable):
        sections = {"thead": [block.header], "tbody": block.rows, "tfoot": block.footer}
        content = "".join(_render_table_section(tag, rows, block.label_column_count) for tag, rows in sections.items())
        return f'<div style="overflow-x:auto"><table>{content}</table></div>'
    if isinstance(block, Heading):
        return f"<h3>{_escape_text(block.text)}</h3>"
    if isinstance(block, CodeBlock):
        return f"<pre>{_escape_text(block.text)}</pre>"
    return f"<p>{_escape_text(block)}</p>"


def _render_chart(chart: Chart) -> str:
    encoded_svg = base64.b64encode(render_image(chart.draw, "svg")).decode()
    return f'<img alt="{_escape_text(chart.description)}" src="data:image/svg+xml;base64,{encoded_svg}">'


def render_fragment(report: Report) -> str:
    """Render `report` as one element, for a notebook or a page."""
    notes = [f'<p class="note">{_escape_text(note)}</p>' for note in report.notes]
    return "\n".join([f'<div class="{_MATHJAX_IGNORE_CLASSES}">', *map(_render_block, report.blocks), *notes, "</div>"])


def render_page(title: str, report: Report, charts: Sequence[Chart], appendix: Report) -> str:
    """Render a page that needs no other file and no network."""
    sections = [render_fragment(report), _render_block(Heading("Figures"))]
    sections += map(_render_chart, charts)
    sections.append(render_fragment(appendix))
    return _PAGE_TEMPLATE.format(title=_escape_text(title), style=_STYLE, body="\n".join(sections))
