"""The base class of the tabs' public results."""

from wekabridge import files
from wekabridge.evaluation.page_parts import save_page
from wekabridge.rendering import html, terminal
from wekabridge.tabs.view import TabView


class TabResult:
    """A result that prints as a table, and displays as HTML in a notebook."""

    __slots__ = ("__weakref__", "_view")

    def __init__(self, view: TabView) -> None:
        self._view = view

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._view,)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._view.title})"

    def __str__(self) -> str:
        return terminal.render_text(self._view.build_report())

    def _repr_html_(self) -> str:
        return html.render_fragment(self._view.build_report())

    @property
    def command(self) -> str:
        """str: The scheme's full Weka command line."""
        return self._view.invocation.scheme_command

    @property
    def notes(self) -> list[str]:
        """list of str: The assumptions made in loading, and the conditions that affect the result."""
        return self._view.list_notes()

    def weka_report(self) -> str:
        """Format the Explorer's output pane.

        Returns
        -------
        str
            It equals the Explorer's line for line, except for any timings.
        """
        return self._view.format_weka_report()

    def to_html(self, path: files.PathLike | None = None) -> str:
        """Render a self-contained page with the tables, a chart and the settings.

        Parameters
        ----------
        path : path-like, optional
            A file to which the page is also written.

        Returns
        -------
        str
        """
        page = self._view.render_page()
        invocation = self._view.invocation
        inputs = [data for data in (invocation.data, invocation.test_rows) if data is not None]
        save_page(page, path, [data.origin.absolute_path for data in inputs])
        return page


def get_view(result: TabResult) -> TabView:
    """Return the content of `result`, for use inside wekabridge."""
    return result._view
