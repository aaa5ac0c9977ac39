"""The options of `wb.load`."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import click

from wekabridge.cli.option_groups import Decorator, create_option_group
from wekabridge.io.csv_options import CsvOptions

if TYPE_CHECKING:
    from wekabridge.data.dataset import Dataset


@dataclass(frozen=True)
class DataOptions:
    """The values of `data_options`."""

    target: str | None
    no_target: bool
    header: bool | None
    sep: str | None
    encoding: str | None
    decimal: str | None
    nominal: tuple[str, ...]
    numeric: tuple[str, ...]
    text: tuple[str, ...]
    weights: str | None
    id_column: tuple[str, ...]
    no_id_column: bool
    drop: tuple[str, ...]
    na_values: tuple[str, ...]
    sheet: str | None
    reader: str | None
    preprocess: tuple[str, ...]
    then_target: str | None

    @property
    def csv_options(self) -> CsvOptions:
        return CsvOptions(
            self.header, self.sep, self.decimal, self.encoding, self.na_values or None, self.sheet, self.reader
        )

    def list_specified_flags(self) -> list[str]:
        """Return the options that do not have their default."""
        return [
            f"--{name.replace('_', '-')}"
            for name, value in vars(self).items()
            if value or (name, value) == ("header", False)
        ]

    def load_dataset(self, path: str) -> "Dataset":
        """Load a file, apply the filters, and select the final target."""
        from wekabridge.data.loading import load
        from wekabridge.io.column_types import ColumnToken, TargetSelection

        if self.no_target and self.target is not None:
            raise click.UsageError("--target and --no-target cannot be combined.")
        if self.no_id_column and self.id_column:
            raise click.UsageError("--id-column and --no-id-column cannot be combined.")
        target: TargetSelection = None if self.target is None else ColumnToken(self.target)
        dataset = load(
            path,
            False if self.no_target else target,
            **vars(self.csv_options),
            nominal=list(map(ColumnToken, self.nominal)),
            numeric=list(map(ColumnToken, self.numeric)),
            text=list(map(ColumnToken, self.text)),
            weights=self.weights,
            id_column=False if self.no_id_column else list(map(ColumnToken, self.id_column)),
            drop=list(map(ColumnToken, self.drop)),
        )
        for filter_command in self.preprocess:
            dataset = dataset.apply_filter(filter_command)
        return dataset if self.then_target is None else dataset.with_target(ColumnToken(self.then_target))

    def load_unlabelled_dataset(self, path: str) -> "Dataset":
        """Like `load_dataset`, but the data has no class unless --target selects one."""
        return replace(self, no_target=self.no_target or self.target is None).load_dataset(path)

    def load_datasets(self, paths: list[str]) -> list["Dataset"]:
        """Load several files. An option that only some of their formats have applies to those only."""
        from wekabridge.data.sources import list_applicable_options

        names_by_path = {path: list_applicable_options(path, self.encoding) for path in paths}
        used_names = set().union(*names_by_path.values())
        datasets = []
        for path in paths:
            defaults: dict[str, Any] = {
                name: () if name == "na_values" else None for name in used_names - set(names_by_path[path])
            }
            datasets.append(replace(self, **defaults).load_dataset(path))
        return datasets


def _create_type_option(name: str, description: str) -> Decorator:
    return click.option(f"--{name}", multiple=True, metavar="COLUMN", help=f"Read this column as {description}.")


header_option = click.option("--header/--no-header", default=None, help="Whether a CSV file has column names.")
separator_option = click.option("--sep", metavar="CHAR", help="The separator, or 'tab'.  [default: detected]")
encoding_option = click.option(
    "--encoding", metavar="NAME", help="For a file without a byte order mark, such as cp1252.  [default: utf-8]"
)
na_values_option = click.option(
    "--na-values", multiple=True, metavar="TEXT", help="A missing value, such as NA. With ?, such words are labels."
)
data_options = create_option_group(
    "data_options",
    DataOptions,
    [
        click.option("--target", metavar="COLUMN", help="The class: a name, or an index from 0.  [default: last]"),
        click.option("--no-target", is_flag=True, help="The data has no class."),
        header_option,
        separator_option,
        encoding_option,
        click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark.  [default: detected]"),
        _create_type_option("nominal", "labels"),
        _create_type_option("numeric", "numbers"),
        _create_type_option("text", "free text"),
        click.option("--weights", metavar="COLUMN", help="Read the row weights from this column."),
        click.option(
            "--id-column",
            multiple=True,
            metavar="COLUMN",
            help="The ID column, which is not a feature.  [default: detected]",
        ),
        click.option("--no-id-column", is_flag=True, help="Use every column as a feature."),
        click.option("--drop", multiple=True, metavar="COLUMN", help="Omit this column."),
        na_values_option,
        click.option("--sheet", metavar="NAME", help="The sheet of an Excel workbook.  [default: the first table]"),
        click.option(
            "--reader", type=click.Choice(["weka"]), help="Read CSV with Weka's loader, as the Explorer does."
        ),
        click.option(
            "--preprocess", multiple=True, metavar="FILTER", help="Filter all rows, as the Preprocess tab does."
        ),
        click.option("--then-target", metavar="COLUMN", help="Change the class after --preprocess."),
    ],
)
