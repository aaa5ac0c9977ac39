"""The output options of the commands ``cluster``, ``associate`` and ``select``."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wekabridge.cli import common_options
from wekabridge.cli.option_groups import create_option_group
from wekabridge.cli.output import print_notes, print_report, print_text

if TYPE_CHECKING:
    from wekabridge.tabs.view import TabView


@dataclass(frozen=True)
class TabOutput:
    """The values of `output_options`."""

    output_format: str
    plot_path: str | None
    html_path: str | None

    def check_paths(self, input_paths: Sequence[str | None], model_path: str | None = None) -> None:
        """Reject an invalid output path before any work starts."""
        from wekabridge.rendering import images

        if self.plot_path:
            images.get_image_format(self.plot_path)
        common_options.check_output_paths([self.plot_path, self.html_path, model_path], input_paths)

    def write_outputs(self, view: "TabView") -> None:
        """Print the result, and write the files."""
        from wekabridge.evaluation.page_parts import save_page
        from wekabridge.rendering import images, records

        if self.output_format == "weka":
            print_text(view.format_weka_report())
        elif self.output_format == "csv":
            print_text(records.render_csv(view.build_records()))
        elif self.output_format == "json":
            print_text(records.render_json(view.build_document()))
        else:
            print_report(view.build_report())
        print_notes(view.list_notes())
        if self.plot_path:
            images.save_image(view.create_chart().draw, self.plot_path)
        if self.html_path:
            save_page(view.render_page(), self.html_path, ())


output_options = create_option_group(
    "output",
    TabOutput,
    [
        common_options.create_format_option("table", "json", "csv", "weka"),
        common_options.plot_option,
        common_options.html_option,
    ],
)
