"""The options for misclassification costs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import click

from wekabridge.cli import common_options
from wekabridge.cli.option_groups import create_option_group

if TYPE_CHECKING:
    from wekabridge.data.costs import CostSource
    from wekabridge.learners.base import Learner


@dataclass(frozen=True)
class CostOptions:
    """The values of `cost_options`."""

    cost_path: str | None
    cost_entries: tuple[tuple[str, str, float], ...]
    cost_sensitive: str | None

    def __post_init__(self) -> None:
        if self.cost_path and self.cost_entries:
            raise click.UsageError("Specify either --costs or --cost.")
        if self.cost_sensitive and self.costs is None:
            raise click.UsageError("--cost-sensitive requires --costs or --cost.")
        if len({entry[:2] for entry in self.cost_entries}) < len(self.cost_entries):
            raise click.UsageError("--cost is repeated for one pair of classes.")

    @property
    def costs(self) -> "CostSource | None":
        return self.cost_path or {(actual, predicted): cost for actual, predicted, cost in self.cost_entries} or None

    def create_learners(self, classifiers: Sequence[str], filters: Sequence[str]) -> list["Learner"]:
        """Convert the values of --classifier and --filter, and apply --cost-sensitive."""
        if self.cost_sensitive is None or self.costs is None:
            return common_options.create_learners(classifiers, filters)
        from wekabridge.learners.conversion import convert_to_learner
        from wekabridge.learners.cost_sensitive import CostSensitive

        return [
            convert_to_learner(CostSensitive(learner, self.costs, self.cost_sensitive == "minimize"), filters)
            for learner in common_options.create_learners(classifiers, ())
        ]


cost_options = create_option_group(
    "cost_options",
    CostOptions,
    [
        click.option(
            "--costs", "cost_path", metavar="FILE", help="A CSV file with a row per actual class, or a .cost file."
        ),
        click.option(
            "--cost",
            "cost_entries",
            type=(str, str, float),
            multiple=True,
            metavar="ACTUAL PREDICTED COST",
            help="One cost. Other errors cost 1.",
        ),
        click.option(
            "--cost-sensitive",
            type=click.Choice(["reweight", "minimize"]),
            help="Also learn with the costs: reweight the training rows, or minimize the expected cost.",
        ),
    ],
)
