"""The ``packages`` commands."""

import click

from wekabridge.cli import common_options
from wekabridge.cli.output import print_text


@click.group("packages")
def package_group() -> None:
    """Install, list and remove Weka packages, such as SMOTE and LibSVM.

    \b
    Example:
      wekabridge packages list
    """


@package_group.command("install")
@click.argument("names", nargs=-1, required=True, metavar="NAME|ZIP...")
@click.option("--repository", metavar="URL", help="Another repository than Weka's own.")
def run_install_command(names: tuple[str, ...], repository: str | None) -> None:
    """Install packages with their dependencies.

    A package is Java code that runs with your permissions, so install only packages that you trust.
    """
    from wekabridge.packages.api import install_package

    for name in names:
        for package in install_package(name, repository=repository):
            print_text(f"Installed {package.name} {package.version}.")


@package_group.command("list")
@common_options.create_format_option("table", "json")
def run_list_command(output_format: str) -> None:
    """List the installed packages."""
    from wekabridge.packages.api import list_packages
    from wekabridge.rendering.records import render_json

    rows = [{"name": package.name, "version": package.version, "title": package.title} for package in list_packages()]
    if output_format == "json":
        print_text(render_json({"packages": rows}))
    else:
        print_text("\n".join("  ".join(row.values()) for row in rows) or "No package is installed.")


@package_group.command("remove")
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
def run_remove_command(names: tuple[str, ...]) -> None:
    """Remove packages. Their dependencies remain."""
    from wekabridge.packages.api import remove_package

    for name in names:
        remove_package(name)
        print_text(f"Removed {name}.")
