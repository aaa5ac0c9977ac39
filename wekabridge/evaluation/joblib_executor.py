"""Running jobs in other processes, on the joblib backend that the user has selected, such as loky or Dask."""

import os
import pickle
import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import joblib
import numpy as np
from numpy.typing import NDArray

from wekabridge.errors import InputError, JavaError, WekaBridgeError
from wekabridge.evaluation.jobs import FoldResult, Job, JobOutput, run_job
from wekabridge.evaluation.task import Task
from wekabridge.java import runtime, threads
from wekabridge.java.settings import JvmSettings

_MAX_CACHED_TASK_COUNT = 4
_CONNECTION_TIMEOUT_SECONDS = 10

# In a worker: the first copy of each recent task, whose data its JVM already holds.
_task_cache: dict[tuple[str, int], Task] = {}
_task_cache_lock = threading.Lock()


@dataclass(frozen=True)
class _RunContext:
    run_id: str
    settings: JvmSettings
    weka_version: str


def _load_task(key: tuple[str, int], content: NDArray[np.uint8]) -> Task:
    with _task_cache_lock:
        task = _task_cache.pop(key) if key in _task_cache else pickle.loads(content.data)
        _task_cache[key] = task  # at the end, as the most recent
        while len(_task_cache) > _MAX_CACHED_TASK_COUNT:
            del _task_cache[next(iter(_task_cache))]
        return _task_cache[key]


def _run_on_worker(
    job_id: int, context: _RunContext, task_content: NDArray[np.uint8], job_content: bytes
) -> tuple[int, list[FoldResult] | WekaBridgeError]:
    try:
        runtime.require_settings(context.settings)
        if runtime.get_weka_version() != context.weka_version:
            raise JavaError(f"A worker has Weka {runtime.get_weka_version()} instead of {context.weka_version}.")
        job_fields = pickle.loads(job_content)
        task = _load_task((context.run_id, job_fields["grid_index"].task_index), task_content)
        return job_id, threads.run_in_worker(partial(run_job, Job(**job_fields | {"task": task})))
    except WekaBridgeError as error:
        return job_id, error


def _serialize(value: object) -> bytes:
    """Use cloudpickle, which also supports the classes that a script or a notebook defines."""
    return pickle.dumps(joblib.wrap_non_picklable_objects(value, keep_wrapper=False))


def _share_task(task: Task, backend: object) -> object:
    """Return a reference to the serialized task, which each worker resolves once.

    joblib writes an array to one memory-mapped file. Dask transfers a future, and recomputes it if its worker dies.
    """
    content = _serialize(task)
    client = getattr(backend, "client", None)
    return client.submit(np.frombuffer, content, np.uint8, pure=False) if client else np.frombuffer(content, np.uint8)


@dataclass(frozen=True)
class JoblibExecutor:
    """Runs jobs on the active joblib backend. Each worker starts its own JVM, with this process's settings."""

    n_jobs: int

    @property
    def worker_count(self) -> int:
        return int(joblib.effective_n_jobs(self.n_jobs))

    def run_jobs(self, jobs: Iterator[Job]) -> Generator[tuple[Job, JobOutput], None, None]:
        context = _RunContext(os.urandom(8).hex(), runtime.ensure_jvm().settings, runtime.get_weka_version())
        # The backend is thread-local, and joblib consumes the calls on other threads.
        backend, _ = joblib.parallel.get_active_backend()
        shared_tasks: dict[Task, object] = {}
        pending_jobs: dict[int, Job] = {}
        stored_results: list[tuple[Job, list[FoldResult]]] = []

        def iter_calls() -> Iterator[object]:
            for job_id, job in enumerate(jobs):
                if job.stored_output:
                    stored_results.append((job, run_job(job)))
                    continue
                if job.task not in shared_tasks:
                    shared_tasks[job.task] = _share_task(job.task, backend)
                pending_jobs[job_id] = job
                job_content = _serialize(vars(job) | {"task": None})
                yield joblib.delayed(_run_on_worker)(job_id, context, shared_tasks[job.task], job_content)

        try:
            parallel = joblib.Parallel(self.n_jobs, return_as="generator_unordered", max_nbytes=1)
            for job_id, output in parallel(iter_calls()):
                yield pending_jobs.pop(job_id), output
        except WekaBridgeError:
            raise
        except Exception as error:
            raise JavaError(
                f"The joblib backend failed: {error!r}. Check its workers. With store=, finished folds are saved."
            ) from error
        yield from stored_results


@contextmanager
def use_dask_cluster(address: str) -> Iterator[None]:
    """Run the folds in the block on the Dask cluster whose scheduler is at `address`."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError('A scheduler requires Dask. Install it with: pip install "wekabridge[dask]"') from None
    try:
        client = Client(address, timeout=_CONNECTION_TIMEOUT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot connect to a Dask scheduler at {address} ({error}). Check the address.") from None
    with client, joblib.parallel_config(backend="dask"):
        yield
