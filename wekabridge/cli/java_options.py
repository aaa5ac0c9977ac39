"""The options of the JVM."""

from dataclasses import dataclass

import click

from wekabridge.cli.option_groups import create_option_group
from wekabridge.cli.output import session


@dataclass(frozen=True)
class JavaOptions:
    """The values of `java_options`."""

    heap: str | None
    packages: bool
    debug: bool

    def configure_jvm(self, short_run: bool = False) -> None:
        """Enable debug output, and start Java if any setting differs from its default."""
        session.debug |= self.debug
        if session.debug:
            import logging

            logging.basicConfig(format="%(message)s")
            logging.getLogger("wekabridge").setLevel(logging.DEBUG)
        if self.heap or self.packages or short_run:
            from wekabridge.java.runtime import start

            start(heap=self.heap, packages=self.packages, short_run=short_run)


java_options = create_option_group(
    "java_options",
    JavaOptions,
    [
        click.option("--heap", metavar="SIZE", help="Java's maximum heap size, such as 4g."),
        click.option("--packages", is_flag=True, help="Also load the packages that Weka's GUI has installed."),
        click.option("--debug", is_flag=True, help="Show Java's output and stack traces."),
    ],
)
