"""The choice between threads and a joblib backend, and the meaning of `n_jobs`."""

import sys
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import Protocol

from wekabridge.errors import InputError
from wekabridge.evaluation.jobs import Job, JobOutput, run_job
from wekabridge.java import runtime, threads

_ALL_CORES = -1


class Executor(Protocol):
    """Runs jobs in parallel."""

    @property
    def worker_count(self) -> int:
        """The number of jobs that run at the same time."""

    def run_jobs(self, jobs: Iterator[Job]) -> Generator[tuple[Job, JobOutput], None, None]:
        """Yield each job with its result or its error, in order of completion."""


@dataclass(frozen=True)
class ThreadExecutor:
    """Runs jobs on threads that share this process's JVM."""

    worker_count: int

    def run_jobs(self, jobs: Iterator[Job]) -> Generator[tuple[Job, JobOutput], None, None]:
        return threads.map_in_threads(run_job, jobs, self.worker_count)


def _read_joblib_config() -> tuple[bool, int | None]:
    """Return whether the active `joblib.parallel_config` selects a backend with processes, and its `n_jobs`."""
    joblib = sys.modules.get("joblib")
    if joblib is None:  # then no configuration is active, and importing it is slow
        return False, None
    _, n_jobs = joblib.parallel.get_active_backend()
    # With this preference, joblib returns a process backend only if the user has selected one.
    backend, _ = joblib.parallel.get_active_backend(prefer="threads")
    backend_name = type(backend).__name__
    if backend_name == "SequentialBackend":
        return False, 1
    uses_processes = backend_name.startswith("Dask") or not getattr(backend, "uses_threads", False)
    return uses_processes, n_jobs


def _resolve_job_count(n_jobs: int | None) -> int:
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise InputError(f"n_jobs must be a positive integer, or -1 for all cores; got n_jobs={n_jobs!r}.")
    _, configured_n_jobs = _read_joblib_config()
    return int(n_jobs or configured_n_jobs or _ALL_CORES)


def count_threads(n_jobs: int | None, max_thread_count: int) -> int:
    """Return the number of threads for `n_jobs`."""
    job_count = _resolve_job_count(n_jobs)
    thread_count = job_count if job_count > 0 else runtime.get_core_count() + 1 + job_count
    return max(1, min(thread_count, max_thread_count))


def create_executor(n_jobs: int | None, max_thread_count: int) -> Executor:
    """Return the executor of a run. `n_jobs` defaults to joblib's setting, and then to all cores."""
    uses_processes, _ = _read_joblib_config()
    if uses_processes:
        from wekabridge.evaluation.joblib_executor import JoblibExecutor

        return JoblibExecutor(_resolve_job_count(n_jobs))
    return ThreadExecutor(count_threads(n_jobs, max_thread_count))
