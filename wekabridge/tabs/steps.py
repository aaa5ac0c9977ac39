"""The execution of a tab's single long step."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from wekabridge.data.state import DatasetState
from wekabridge.errors import DataError, LearnerError, add_error_context
from wekabridge.java import threads
from wekabridge.progress import show_progress
from wekabridge.weka.introspection import uses_column_indices
from wekabridge.weka.options import split_options
from wekabridge.weka.schemes import Scheme

Output = TypeVar("Output")

_SEARCH_NAMES = ("BestFirst", "GreedyStepwise", "Ranker")


def check_has_rows(data: DatasetState) -> None:
    """Raise DataError if `data` is empty."""
    if not len(data):
        raise DataError(f"{data.origin.path or 'The data'} has no rows.")


def run_step(scheme: Scheme, function: Callable[[], Output], progress: bool | None) -> Output:
    """Call `function` interruptibly, with a progress indicator, and name `scheme` in any error."""
    with (
        show_progress(scheme.short_name, None, progress),
        add_error_context(LearnerError, f"{scheme.short_name} failed: "),
    ):
        return threads.run_in_worker(function)


def check_column_indices(schemes: Sequence[Scheme], data: DatasetState) -> None:
    """Reject column indices that the user may have counted with or without an ID column."""
    if not data.origin.id_columns or data.origin.id_columns[0].index >= data.column_count:
        return
    for scheme in schemes:
        has_start_set = scheme.short_name in _SEARCH_NAMES and "-P" in split_options(scheme.options)
        if has_start_set or uses_column_indices(scheme.command):
            raise LearnerError(
                f"{scheme.short_name} selects columns by index, and it is ambiguous whether those count the ID column "
                f"{data.origin.id_names[0]!r}. Load the data with id_column=False to count it, or list it in drop=."
            )
