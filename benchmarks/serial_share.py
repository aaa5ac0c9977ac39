"""Print the share of an experiment's CPU time that is serial or holds the GIL, as Markdown. It reads Linux's /proc.

The share is an upper bound. It is all CPU time of the Python threads, except that of the workers' loops in Java.
"""

import subprocess
import sys
import threading
import time
from pathlib import Path

EXPERIMENTS = {
    "J48, NaiveBayes, IBk": ["J48", "NaiveBayes", "IBk"],
    "The same, with RandomForest and SMO": ["J48", "NaiveBayes", "IBk", "RandomForest", "SMO"],
}
DATA_DIRECTORY = Path(__file__).parents[1] / "arff_data"
DATA_PATHS = [DATA_DIRECTORY / f"{name}.arff" for name in ("iris", "diabetes", "glass", "vote", "credit-g")]
JVM_THREAD_NAMES = ("C1 Compiler", "C2 Compiler", "GC Thread", "VM Thread")
CORE_COUNT = 16
TABLE_HEADER = f"""\
| Learners | CPU, s | Serial | Projection for {CORE_COUNT} cores | Serial, with start-up | Projection, with start-up |
|---|--:|--:|--:|--:|--:|"""


def read_jvm_thread_seconds():
    """Return the CPU time of Java's compiler and garbage collector, which run beside the Python threads."""
    task_directories = Path("/proc/self/task").iterdir()
    jvm_directories = [path for path in task_directories if (path / "comm").read_text().startswith(JVM_THREAD_NAMES)]
    return sum(int((path / "schedstat").read_text().split()[0]) for path in jvm_directories) / 1e9


def record_worker_time(module, function_name, durations):
    """Make each call of a function on a worker thread append its CPU time to `durations`."""
    function = getattr(module, function_name)

    def call_and_record(*arguments):
        start_time = time.thread_time()
        result = function(*arguments)
        if threading.current_thread() is not threading.main_thread():
            durations.append(time.thread_time() - start_time)
        return result

    setattr(module, function_name, call_and_record)


def format_share(serial_seconds, total_seconds):
    """The projection is Amdahl's law, relative to one core."""
    share = serial_seconds / total_seconds
    return f"{share:.1%} | {1 / (share + (1 - share) / CORE_COUNT):.1f}x"


def print_row(title):
    import wekabridge as wb
    from wekabridge.java import bulk, serialization

    datasets = [wb.load(path) for path in DATA_PATHS]
    run_experiment = wb.experiment
    durations = []
    for function_name in ("call_with_heap_reserve", "concatenate_arrays", "select_elements"):
        record_worker_time(bulk, function_name, durations)
    record_worker_time(serialization, "deserialize_copies", durations)
    startup_seconds, startup_jvm_seconds = time.process_time(), read_jvm_thread_seconds()
    run_experiment(EXPERIMENTS[title], datasets)
    total_seconds = time.process_time() - startup_seconds
    serial_seconds = total_seconds - sum(durations) - (read_jvm_thread_seconds() - startup_jvm_seconds)
    process_share = format_share(serial_seconds + startup_seconds, total_seconds + startup_seconds)
    print(f"| {title} | {total_seconds:.1f} | {format_share(serial_seconds, total_seconds)} | {process_share} |")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print_row(sys.argv[1])
    else:
        print(TABLE_HEADER, flush=True)
        for title in EXPERIMENTS:
            subprocess.run([sys.executable, __file__, title], check=True)
