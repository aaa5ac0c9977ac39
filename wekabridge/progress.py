"""A Rich progress bar on standard error."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_DELAY_SECONDS = 1.0


def _is_interactive() -> bool:
    is_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    return is_notebook or bool(sys.stderr and sys.stderr.isatty())


def _create_progress(description: str, has_total: bool) -> "Progress":
    from rich import progress
    from rich.console import Console

    columns: list[progress.ProgressColumn | str] = [progress.TimeElapsedColumn()]
    if has_total:
        columns = [progress.MofNCompleteColumn(), progress.TimeRemainingColumn(), "left"]
    return progress.Progress(
        description,
        progress.BarColumn(),
        *columns,
        console=Console(stderr=True, force_jupyter=False, force_terminal=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )


class _DeferredProgress:
    """Counts steps before the bar is shown, so that a short job never imports Rich."""

    def __init__(self, description: str, total: int | None) -> None:
        self._description = description
        self._total = total
        self._completed_count = 0
        self._progress: Progress | None = None

    def show(self) -> None:
        progress = _create_progress(self._description, self._total is not None)
        progress.add_task("", total=self._total, completed=self._completed_count)
        progress.start()
        self._progress = progress

    def advance(self) -> None:
        self._completed_count += 1
        if self._progress:
            self._progress.update(self._progress.task_ids[0], completed=self._completed_count)

    def close(self) -> None:
        if self._progress:
            self._progress.stop()


@contextmanager
def show_progress(description: str, total: int | None, enabled: bool | None) -> Iterator[Callable[[], None]]:
    """Yield the function to call after each step. Without a `total`, the elapsed time is shown.

    With ``enabled=None``, the bar appears after one second, and only in a terminal or a notebook.
    """
    progress = _DeferredProgress(description, total)
    timer = threading.Timer(_DELAY_SECONDS, progress.show)
    timer.daemon = True
    if enabled:
        progress.show()
    elif enabled is None and _is_interactive():
        timer.start()
    try:
        yield progress.advance
    finally:
        timer.cancel()
        if timer.is_alive():
            timer.join()
        progress.close()
