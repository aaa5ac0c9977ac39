"""The record of how a dataset was produced."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal

from wekabridge.io.csv_options import CsvOptions
from wekabridge.schema import Attribute, FloatArray, Header, Table

if TYPE_CHECKING:
    import pandas as pd

# The key in DataFrame.attrs, and the attribute of other exported objects, that records filters and ID columns.
EXPORT_ATTRIBUTE = "wekabridge"


@dataclass(frozen=True, eq=False)
class IdColumn:
    """A column that identifies rows. It is stored apart from the data, so that no learner receives it."""

    attribute: Attribute
    cells: FloatArray
    index: int  # among all columns, including ID columns
    label: object = None  # its label in the source DataFrame


@dataclass(frozen=True)
class FittedFilter:
    """A fitted filter that transforms features. It is stored serialized, so it pickles and each call has a copy."""

    class_name: str
    serialized_filter: bytes
    input_header: Header
    blank_names: tuple[str, ...] = ()  # input columns that stand in for ID columns, and have only missing values


def compute_fingerprint(fitted_filters: Sequence[FittedFilter]) -> str:
    """Return a text that is equal for equal chains of fitted filters, and empty if there are none."""
    if not fitted_filters:
        return ""
    return hashlib.sha256(b"".join(fitted.serialized_filter for fitted in fitted_filters)).hexdigest()


@dataclass(frozen=True)
class FilterStep:
    """A call of `Dataset.apply_filter`."""

    command: str
    input_relation: str
    target_name: str | None  # the target on which the filter was fitted
    adds_rows: bool
    fingerprint: str  # of the fitted filter and its input, so that datasets with a common step can be recognized


@dataclass(frozen=True)
class TargetStep:
    """A call of `Dataset.with_target` after a filter."""

    target: str | Literal[False]


@dataclass(frozen=True, eq=False)
class Origin:
    """A dataset's source, the steps that were applied to it, and notes for its user."""

    path: str | None = None
    absolute_path: str | None = None  # remains valid if the working directory changes
    csv_options: CsvOptions = field(default_factory=CsvOptions)
    column_options: tuple[tuple[str, object], ...] = ()  # the other arguments of `wb.load`
    steps: tuple[FilterStep | TargetStep, ...] = ()  # applied after loading, in this order
    has_unrecorded_steps: bool = False  # then the record does not suffice to produce the data again
    fitted_filters: tuple[FittedFilter, ...] = ()  # those of `steps` that apply to new rows
    source_rows: Table | None = None  # each row before `fitted_filters`; None if the rows cannot be traced
    other_fitted_hashes: FloatArray | None = None  # of rows that a selection has seen, and that the data lacks
    exported_digest: str = ""  # for a DataFrame from `Dataset.to_frame` of filtered data: that dataset's digest
    exported_fingerprint: str = ""  # and the fingerprint of its fitted filters
    is_prefiltered: bool = False
    id_columns: tuple[IdColumn, ...] = ()  # in ascending order of their indices
    notes: tuple[str, ...] = ()
    row_labels: "pd.Index | tuple[str, ...] | None" = None
    column_labels: "pd.Index | None" = None  # a DataFrame's column labels need not be text
    is_array: bool = False  # the rows have no index with which a Series could be aligned

    @property
    def load_arguments(self) -> dict[str, object]:
        """The keyword arguments with which `wb.load` reads the source again."""
        csv_arguments = {name: value for name, value in vars(self.csv_options).items() if value is not None}
        return csv_arguments | dict(self.column_options)

    @property
    def filter_steps(self) -> list[FilterStep]:
        return [step for step in self.steps if isinstance(step, FilterStep)]

    @property
    def filter_fingerprint(self) -> str:
        return compute_fingerprint(self.fitted_filters) or self.exported_fingerprint

    @property
    def id_names(self) -> tuple[str, ...]:
        return tuple(column.attribute.name for column in self.id_columns)

    def add_column_options(self, **options: object) -> "Origin":
        """Return a copy that also records the `options` that are not None."""
        specified_options = {name: value for name, value in options.items() if value is not None}
        if specified_options and self.steps:
            return replace(self, has_unrecorded_steps=True)  # the options refer to a filter's output
        previous_options = dict(self.column_options)
        if specified_options and previous_options.keys() & {"drop", "weights"}:
            return replace(self, has_unrecorded_steps=True)  # a column index would refer to other columns
        return replace(self, column_options=tuple((previous_options | specified_options).items()))

    def replace_target(self, target: str | Literal[False]) -> "Origin":
        """Return the origin of the same data with another target."""
        if self.steps:
            previous_steps = self.steps[:-1] if isinstance(self.steps[-1], TargetStep) else self.steps
            return replace(self, steps=(*previous_steps, TargetStep(target)))
        return replace(self, column_options=tuple((dict(self.column_options) | {"target": target}).items()))
