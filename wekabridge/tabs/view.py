"""The interface through which a run of any tab is displayed."""

from abc import ABC, abstractmethod

from wekabridge.evaluation.page_parts import build_appendix
from wekabridge.rendering import html
from wekabridge.rendering.records import Record
from wekabridge.rendering.report import Chart, Report
from wekabridge.tabs.invocation import Invocation


class TabView(ABC):
    """Builds each representation of a finished run."""

    @property
    @abstractmethod
    def title(self) -> str:
        """The scheme and the data."""

    @property
    @abstractmethod
    def weka_version(self) -> str:
        """The version that has computed the run."""

    @property
    @abstractmethod
    def invocation(self) -> Invocation:
        """The call that repeats the run."""

    @abstractmethod
    def list_notes(self) -> list[str]:
        """Return the assumptions made in loading, and the conditions that affect the result."""

    @abstractmethod
    def format_weka_report(self) -> str:
        """Return the Explorer's output."""

    @abstractmethod
    def build_report(self) -> Report:
        """Return the tables for a terminal, a page or a notebook."""

    @abstractmethod
    def build_records(self) -> list[Record]:
        """Return the rows of a CSV file."""

    @abstractmethod
    def build_results(self) -> Record:
        """Return the fields of the JSON document that are particular to the tab."""

    @abstractmethod
    def create_chart(self) -> Chart:
        """Return the main chart."""

    def build_document(self) -> Record:
        """Return the JSON document."""
        invocation = self.invocation
        settings = {"command": invocation.scheme_command, "data": invocation.data.relation}
        return settings | {"weka_version": self.weka_version, **self.build_results(), "notes": self.list_notes()}

    def render_page(self) -> str:
        """Return a self-contained HTML page."""
        invocation = self.invocation
        data = invocation.data
        settings = [["Data", f"{data.origin.path or data.relation}: {len(data):,} rows"]]
        settings += [["Scheme", invocation.scheme_command], *map(list, invocation.keywords.items())]
        appendix = build_appendix(settings, self.weka_version, invocation.format_command({}))
        return html.render_page(self.title, self.build_report(), [self.create_chart()], appendix)
