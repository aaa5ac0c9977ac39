"""Ctrl-C."""

import signal
import subprocess
import sys
import time

import psutil
from support import (
    IRIS_ACCURACY,
    PRINT_IRIS_ACCURACY,
    ROOT_DIRECTORY,
    build_python_command,
    linux_only,
    posix_only,
    wait_until,
)

SLOW_LEARNER = "MultilayerPerceptron -N 1000000"


def interrupt_process(command):
    """Send SIGINT once `command` is training. Return its exit status, its output and the time of the signal."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=ROOT_DIRECTORY, **pipes) as process:
        try:
            wait_until(lambda: psutil.Process(process.pid).cpu_times().user > 3, timeout=30)
            signal_time = time.time()
            process.send_signal(signal.SIGINT)
            output, _ = process.communicate(timeout=20)
            return process.returncode, output, signal_time
        finally:
            process.kill()


@linux_only
def test_interrupt_raises_promptly_and_lowers_the_priority_of_the_running_folds():
    code = f"""
        import os, time
        try:
            wb.evaluate({SLOW_LEARNER!r}, "arff_data/diabetes.arff", n_jobs=2)
        except KeyboardInterrupt:
            print(time.time())
        priorities = [os.getpriority(os.PRIO_PROCESS, int(thread_id)) for thread_id in os.listdir("/proc/self/task")]
        print(priorities.count(19))
        {PRINT_IRIS_ACCURACY}
    """
    status, output, signal_time = interrupt_process(build_python_command(code))
    exception_time, low_priority_thread_count, accuracy = output.split()
    assert (status, low_priority_thread_count, accuracy) == (0, "2", IRIS_ACCURACY)
    assert float(exception_time) - signal_time < 1


@posix_only
def test_interrupted_command_exits_with_130():
    command = [sys.executable, "-m", "wekabridge", "evaluate", "arff_data/diabetes.arff", "-c", SLOW_LEARNER]
    status, output, _ = interrupt_process(command)
    assert (status, output.strip()) == (130, "Interrupted.")
