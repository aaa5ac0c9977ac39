"""A pool of daemon threads for Java work. The calling thread only waits, so it can receive KeyboardInterrupt.

`concurrent.futures.ThreadPoolExecutor` cannot replace it: that pool blocks the interpreter's exit, and has no option
for the stack size.
"""

import queue
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import chain
from typing import Generic, TypeVar

from wekabridge.errors import HeapError, JavaError
from wekabridge.java import operating_system, runtime
from wekabridge.java.classes import JavaObject, get_class
from wekabridge.java.exceptions import call_java

Job = TypeVar("Job")
Output = TypeVar("Output")

_STACK_BYTES = 240 << 20  # Weka builds and serializes trees recursively
_POLL_SECONDS = 0.1  # a wait without a timeout can miss Ctrl-C
_thread_state = threading.local()


@dataclass(frozen=True)
class _WorkerExit:
    """The last message of a worker. `error` is the exception that the job iterator raised, if any."""

    error: BaseException | None


def _call_and_capture_error(function: Callable[..., Output], *args: object) -> Output | BaseException:
    try:
        return call_java(function, *args)
    except BaseException as error:
        return error


class _ThreadPool(Generic[Job, Output]):
    """The state that the workers of one `map_in_threads` call share."""

    def __init__(self, function: Callable[[Job], Output], jobs: Iterator[Job], thread_count: int) -> None:
        self.retry_jobs: list[Job] = []  # ran out of memory while other jobs were running
        self._function = function
        self._jobs = jobs
        self._thread_count = thread_count
        self._messages: queue.SimpleQueue[tuple[Job, Output | BaseException] | _WorkerExit] = queue.SimpleQueue()
        self._condition = threading.Condition()
        self._active_jobs: list[Job] = []  # in submission order
        self._pending_error_count = 0
        self._is_stopped = False
        self._workers: dict[int, JavaObject] = {}  # the Java thread for each native thread ID
        self._workers_lock = threading.Lock()

    def iter_outputs(self) -> Iterator[tuple[Job, Output | BaseException]]:
        """Start the workers, and yield each job with its output or error."""
        for _ in range(self._thread_count):
            operating_system.start_daemon_thread(self._run_worker, _STACK_BYTES)
        running_count = self._thread_count
        while running_count:
            message = self._wait_for_message()
            if not isinstance(message, _WorkerExit):
                yield message
                if isinstance(message[1], BaseException):
                    self._clear_pending_error()
            elif message.error:
                raise message.error
            else:
                running_count -= 1

    def stop(self) -> None:
        """Start no more jobs. Java cannot stop the running jobs, so lower their priority."""
        self._is_stopped = True
        with self._workers_lock:
            for native_thread_id, java_thread in self._workers.items():
                operating_system.set_lowest_priority(native_thread_id)
                java_thread.setPriority(java_thread.MIN_PRIORITY)
        # Without a pending error no worker is waiting, and one may hold the condition during a slow next().
        if self._pending_error_count:
            self._clear_pending_error()

    def _wait_for_message(self) -> tuple[Job, Output | BaseException] | _WorkerExit:
        while True:
            with suppress(queue.Empty):
                return self._messages.get(timeout=_POLL_SECONDS)

    def _clear_pending_error(self) -> None:
        with self._condition:
            self._pending_error_count -= 1
            self._condition.notify_all()

    def _run_worker(self) -> None:
        _thread_state.is_worker = True
        error = _call_and_capture_error(self._run_jobs)
        with self._workers_lock:
            self._workers.pop(threading.get_native_id(), None)
        with suppress(JavaError):  # the interpreter may be exiting
            get_class("java.lang.Thread").detach()  # otherwise Java keeps its Thread object forever
        self._messages.put(_WorkerExit(error))

    def _run_jobs(self) -> None:
        java_thread = get_class("java.lang.Thread").currentThread()
        with self._workers_lock:
            self._workers[threading.get_native_id()] = java_thread
        while (job := self._take_job()) is not None:
            self._report_output(job, _call_and_capture_error(self._function, job))

    def _take_job(self) -> Job | None:
        with self._condition:
            # An error may end the call, so no job starts until the caller has received it.
            self._condition.wait_for(lambda: self._is_stopped or not self._pending_error_count)
            if self._is_stopped or self.retry_jobs:
                return None
            job = next(self._jobs, None)
            if job is not None:
                self._active_jobs.append(job)
            return job

    def _report_output(self, job: Job, output: Output | BaseException) -> None:
        with self._condition:
            if isinstance(output, HeapError) and self._thread_count > 1:
                self.retry_jobs.append(job)
            else:
                if isinstance(output, BaseException):
                    self._pending_error_count += 1
                    # Errors are reported in submission order, so that the first one is deterministic.
                    self._condition.wait_for(lambda: self._active_jobs[0] is job)
                self._messages.put((job, output))
            self._active_jobs = [other for other in self._active_jobs if other is not job]
            self._condition.notify_all()


def map_in_threads(
    function: Callable[[Job], Output], jobs: Iterable[Job], thread_count: int
) -> Generator[tuple[Job, Output | BaseException], None, None]:
    """Yield each job with the output or the error of `function`, in order of completion.

    `jobs` is consumed lazily and in order. After a parallel job runs out of memory, the remaining jobs run serially.
    Closing the generator starts no further job.
    """
    runtime.ensure_jvm()
    job_iterator = iter(jobs)
    pool = _ThreadPool(function, job_iterator, thread_count)
    try:
        yield from pool.iter_outputs()
    finally:
        pool.stop()
    runtime.flush_console()
    if pool.retry_jobs:
        yield from map_in_threads(function, chain(pool.retry_jobs, job_iterator), 1)


def call_in_parallel(functions: Sequence[Callable[[], Output]]) -> list[Output]:
    """Call the functions on a worker thread for each core. Return the outputs, or raise the first error."""
    thread_count = min(len(functions), runtime.get_core_count())
    outputs = {}
    with closing(map_in_threads(lambda index: functions[index](), range(len(functions)), thread_count)) as results:
        for index, output in results:
            if isinstance(output, BaseException):
                raise output
            outputs[index] = output
    return [outputs[index] for index in range(len(functions))]


def run_in_worker(function: Callable[[], Output]) -> Output:
    """Call `function` on a worker thread, which has a large stack, and wait for it interruptibly."""
    if getattr(_thread_state, "is_worker", False):
        return function()
    [(_, output)] = map_in_threads(lambda job: job(), [function], 1)
    if isinstance(output, BaseException):
        raise output
    return output
