"""A report as a sequence of plain blocks. Each renderer lays them out and escapes them for its format."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from matplotlib.axes import Axes

DrawFunction: TypeAlias = Callable[["Axes"], object]


@dataclass(frozen=True)
class Heading:
    """A section heading."""

    text: str


@dataclass(frozen=True)
class CodeBlock:
    """Text that must not be wrapped."""

    text: str


@dataclass(frozen=True)
class TextTable:
    """A table of formatted cells. The first `label_column_count` columns name the rows, and the rest are numeric."""

    header: list[str]
    rows: list[list[str]]
    footer: list[list[str]] = field(default_factory=list)
    label_column_count: int = 1


@dataclass(frozen=True)
class Chart:
    """A chart that is drawn when it is rendered."""

    description: str
    draw: DrawFunction


Block: TypeAlias = Heading | CodeBlock | TextTable | str  # a str is a paragraph


@dataclass(frozen=True)
class Report:
    """Blocks, followed by notes."""

    blocks: list[Block]
    notes: list[str] = field(default_factory=list)
