"""Run wekabridge and its peers alternately, verify that the answers are equal, and print the speedups as Markdown."""

import argparse
import json
import math
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from jobs import JAVA_HOME, Comparison, list_jobs
from limit_jobs import list_limit_jobs
from model_jobs import list_model_jobs
from synthetic_data import ensure_arff_file
from tab_jobs import list_tab_jobs

MAX_JOB_SECONDS = 12  # no further round starts after this time
TABLE_HEADER = """\
| Job | Interface | Peer | wekabridge, s | Peer, s | Speedup | Goal | Memory |
|---|---|---|--:|--:|--:|---|--:|"""
# A child inherits its parent's peak memory, so a minimal process starts and measures it.
TIMER_SCRIPT = """
import json, os, sys, time
start_time = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print("\\n" + json.dumps({"seconds": time.perf_counter() - start_time, "memory": usage.ru_maxrss}), end="")
sys.exit(status != 0)
"""


def measure_implementation(implementation):
    """Return the answer, the seconds and the peak memory of one run. A warm job reports its own seconds."""
    arguments = [sys.executable, "-S", "-c", TIMER_SCRIPT, *implementation.arguments]
    process = subprocess.run(arguments, capture_output=True, text=True)
    if process.returncode:
        sys.exit(f"{implementation.name} failed: {implementation.arguments}\n{process.stderr[-2000:]}")
    output, _, usage = process.stdout.rpartition("\n")
    return json.loads(usage) | implementation.parse_output(output)


def measure_comparison(title, comparison, round_count):
    """Return the median seconds and the median memory, each by implementation name."""
    implementations = comparison.candidates + comparison.peers
    runs = {implementation.name: [] for implementation in implementations}
    deadline = time.perf_counter() + MAX_JOB_SECONDS
    for _ in range(round_count):
        for implementation in implementations:
            runs[implementation.name].append(measure_implementation(implementation))
        if time.perf_counter() > deadline:
            break
    answers = [run["answer"] for named_runs in runs.values() for run in named_runs if "answer" in run]
    # Weka's command line prints percentages to four decimals.
    if not all(math.isclose(answer, answers[0], rel_tol=1e-9, abs_tol=1e-6) for answer in answers):
        sys.exit(f"The answers differ in {title!r}: {runs}")
    seconds = {name: median(run["seconds"] for run in runs[name]) for name in runs}
    memory = {name: median(run["memory"] for run in runs[name]) for name in runs}
    return seconds, memory


def format_goal(speedup, target_speedup):
    if target_speedup is None:
        return ""
    return f"{target_speedup:.3g}x" + ("" if speedup >= target_speedup else ", missed")


def print_rows(job, comparison, round_count):
    seconds, memory = measure_comparison(job.title, comparison, round_count)
    fastest_peer = min((peer.name for peer in comparison.peers), key=seconds.get)
    for candidate in comparison.candidates:
        speedup = seconds[fastest_peer] / seconds[candidate.name]
        memory_ratio = memory[candidate.name] / memory[comparison.peers[-1].name]
        cells = [
            job.title,
            candidate.name,
            fastest_peer,
            f"{seconds[candidate.name]:.3g}",
            f"{seconds[fastest_peer]:.3g}",
            f"{speedup:.0f}x" if speedup > 10 else f"{speedup:.2f}x",
            format_goal(speedup, job.target_speedup),
            "" if job.title.startswith("Warm") else f"{memory_ratio:.2f}",
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


def create_baseline_comparison(candidate, environment):
    """Compare `candidate` with the same program in another virtual environment."""
    executable, *arguments = candidate.arguments
    baseline_executable = str(environment / "bin" / Path(executable).name)
    return Comparison([candidate], [replace(candidate, name="baseline", arguments=[baseline_executable, *arguments])])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="^(?!Huge)", help="a regular expression for the titles of the jobs to run")
    parser.add_argument("--rounds", type=int, default=3, help="the maximum number of rounds")
    parser.add_argument("--reviews", help="a label,text CSV file that replaces the generated documents")
    parser.add_argument("--baseline", type=Path, help="a virtual environment whose wekabridge replaces the peers")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory_name:
        directory = Path(directory_name)
        os.environ.update(JAVA_HOME=str(JAVA_HOME), WEKA_HOME=directory_name)  # the peers use the same Java
        get_data_path = partial(ensure_arff_file, directory=directory, reviews_path=options.reviews)
        print(TABLE_HEADER)
        all_jobs = [*list_jobs(get_data_path, directory), *list_tab_jobs(get_data_path)]
        all_jobs += list_model_jobs(get_data_path, directory) + list_limit_jobs(get_data_path, directory)
        for job in all_jobs:
            if not re.search(options.only, job.title):
                continue
            comparison = job.build_comparison()
            if options.baseline is None:
                print_rows(job, comparison, options.rounds)
                continue
            for candidate in comparison.candidates:
                baseline_comparison = create_baseline_comparison(candidate, options.baseline)
                print_rows(replace(job, target_speedup=None), baseline_comparison, options.rounds)


if __name__ == "__main__":
    main()
