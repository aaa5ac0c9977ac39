"""The options that select a splitter."""

from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING

import click

from wekabridge.cli.option_groups import create_option_group
from wekabridge.splits.names import OPTION_NAMES, SPLITTER_CLASS_NAMES

if TYPE_CHECKING:
    from wekabridge.splits.base import Splitter
    from wekabridge.splits.conversion import CrossValidator, SplitterLike

_DEFAULT_SPLIT = "stratified"
_PARAMETER_NAMES = {option: parameter for parameter, option in OPTION_NAMES.items()}


@dataclass(frozen=True)
class SplitOptions:
    """The values of `split_options`. None means that an option is not specified."""

    split: str | None = None
    folds: int | None = None
    seed: int | None = None
    repeats: int | None = None
    percent: float | None = None
    preserve_order: bool | None = None
    stratify: bool | None = None

    @property
    def is_specified(self) -> bool:
        return self != SplitOptions()

    def check_test_mode(self, test: str | None, groups: str | None) -> None:
        """Reject a split together with --test."""
        if test and (self.is_specified or groups):
            raise click.UsageError("--test cannot be combined with a split or --groups.")

    def select_splitter(
        self, test: str | None, groups: str | None, is_nominal: bool, default_repeats: int = 1
    ) -> "SplitterLike":
        """Return the `split` argument for these options, --test and --groups."""
        if test:
            return None
        return self.create_group_splitter(is_nominal) if groups else self.create_splitter(default_repeats)

    def create_group_splitter(self, is_nominal: bool) -> "CrossValidator | None":
        """Return the splitter for --groups, or None for the default one."""
        from wekabridge.splits.conversion import create_group_splitter

        if replace(self, folds=None, seed=None).is_specified:
            raise click.UsageError("--groups is a cross-validation of its own, and accepts only --folds and --seed.")
        if not self.is_specified:
            return None
        return create_group_splitter(
            is_nominal, 10 if self.folds is None else self.folds, 1 if self.seed is None else self.seed
        )

    def create_splitter(self, default_repeats: int = 1) -> "Splitter":
        """Return the splitter. An option that it would ignore is an error."""
        from wekabridge.splits.conversion import get_splitter_class

        split_name = self.split or _DEFAULT_SPLIT
        splitter_class = get_splitter_class(split_name)
        parameter_names = {field.name for field in fields(splitter_class)}  # type: ignore[arg-type]
        arguments: dict[str, object] = {}
        if "repeats" in parameter_names and not self.preserve_order:
            arguments["repeats"] = default_repeats
        for option_name, value in vars(self).items():
            if option_name == "split" or value is None:
                continue
            parameter_name = _PARAMETER_NAMES.get(option_name, option_name)
            if parameter_name not in parameter_names:
                flag = "--" + option_name.replace("_", "-")
                raise click.UsageError(f"The {split_name} split has no {flag}. Omit it, or select another --split.")
            arguments[parameter_name] = value
        return splitter_class(**arguments)


split_options = create_option_group(
    "split_options",
    SplitOptions,
    [
        click.option(
            "--split",
            type=click.Choice(list(SPLITTER_CLASS_NAMES)),
            metavar="NAME",
            help=f"{', '.join(SPLITTER_CLASS_NAMES)}.  [default: {_DEFAULT_SPLIT}]",
        ),
        click.option("--folds", type=int, help="The number of cross-validation folds.  [default: 10]"),
        click.option("--seed", type=int, help="The random seed of the first repeat.  [default: 1]"),
        click.option("--repeats", type=int, help="The number of repetitions, with consecutive seeds."),
        click.option("--percent", type=float, help="holdout: the training percentage.  [default: 66]"),
        click.option("--preserve-order", is_flag=True, default=None, help="holdout: do not shuffle."),
        click.option("--stratify", is_flag=True, default=None, help="holdout: stratify, as the Experimenter does."),
    ],
)
