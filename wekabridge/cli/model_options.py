"""The options of the commands that apply a saved model to rows."""

import sys
from typing import TYPE_CHECKING

import click

from wekabridge.cli.data_options import DataOptions

if TYPE_CHECKING:
    from wekabridge.clustering.state import ClustererState
    from wekabridge.files import PathLike
    from wekabridge.models.state import ModelState
    from wekabridge.schema import Header

_INAPPLICABLE_FLAGS = ("--preprocess", "--then-target", "--weights", "--drop", "--id-column", "--no-id-column")

training_data_option = click.option(
    "--training-data", metavar="FILE", help="The model's raw training data, for a missing header and its filters."
)
prefiltered_option = click.option(
    "--prefiltered", is_flag=True, help="The test rows already have the training data's filters."
)


def open_rows(path: str) -> "PathLike":
    """Return `path`, or the content of standard input if it is "-"."""
    from wekabridge import files

    name = "standard input"
    return files.MemoryFile(name, files.read_stream(sys.stdin.buffer, name)) if path == "-" else path


def _check_column_options(options: DataOptions, header: "Header") -> None:
    """The model determines the roles and types of the columns, so an option may only restate them."""
    from wekabridge.io.column_types import ColumnToken, ColumnTypes, find_column_index

    if flags := [flag for flag in options.list_specified_flags() if flag in _INAPPLICABLE_FLAGS]:
        raise click.UsageError(f"{flags[0]} does not apply: the model determines the columns and applies its filters.")
    if (
        options.target is not None
        and find_column_index(ColumnToken(options.target), header.names) != header.target_index
    ):
        raise click.UsageError(f"--target {options.target} is not the model's class. Omit it.")
    nominal, numeric, text = (
        list(map(ColumnToken, names)) for names in (options.nominal, options.numeric, options.text)
    )
    kinds = ColumnTypes(False, nominal, numeric, text).resolve_kinds(header.names)
    for attribute, kind in zip(header.attributes, kinds, strict=True):
        if kind not in (None, attribute.kind):
            raise click.UsageError(f"Column {attribute.name!r} is {attribute.kind} in the model. Omit its type option.")


def load_model_state(
    path: str, training_data: str | None, rows: "PathLike", options: DataOptions
) -> "ModelState | ClustererState":
    """Load a model for `rows`. For a file without a header, --target selects the class, as -c does in Weka."""
    from wekabridge.inference.api import get_any_state, load_model

    model = get_any_state(load_model(path, training_data))
    if model.optional_training is None and options.target is not None and isinstance(rows, str):
        model = model.adopt_header(options.load_dataset(rows), options.csv_options)
    model = model.adopt_header(rows, options.csv_options)
    _check_column_options(options, model.training.raw_header)
    return model
