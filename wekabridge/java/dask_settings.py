"""Passing the JVM's settings to Dask workers, which do not inherit this process's environment variables."""

import sys
from dataclasses import dataclass

from wekabridge.java import runtime
from wekabridge.java.settings import JvmSettings


@dataclass(frozen=True)
class WorkerInitializer:
    """A Dask worker that unpickles this object starts its JVM with `settings`. The object unpickles as None."""

    settings: JvmSettings

    def __reduce__(self) -> tuple[object, ...]:
        return _require_settings_on_worker, (self.settings,)


def _require_settings_on_worker(settings: JvmSettings) -> None:
    # distributed.get_worker works only inside a task, and arguments are unpickled before the task starts.
    distributed = sys.modules.get("distributed")
    if distributed and distributed.Worker._instances:
        runtime.require_settings(settings)


def create_worker_initializer() -> WorkerInitializer | None:
    """Return the object to pickle with an estimator; None if Dask is not imported or the settings are the defaults."""
    settings = runtime.get_running_settings()
    if "distributed" not in sys.modules or settings == JvmSettings():
        return None
    return WorkerInitializer(settings)
