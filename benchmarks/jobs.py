"""The benchmark jobs. Each has a candidate for each wekabridge interface, its peers, and a target speedup."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import wekabridge as wb
from wekabridge.java import discovery
from wekabridge.weka.options import split_options

BENCHMARK_DIRECTORY = Path(__file__).parent
JAVA_HOME = discovery.find_java().home
J48 = "weka.classifiers.trees.J48"
NAIVE_BAYES = "weka.classifiers.bayes.NaiveBayes"
RANDOM_FOREST = "weka.classifiers.trees.RandomForest -I 20"
MULTINOMIAL = "weka.classifiers.bayes.NaiveBayesMultinomial"
EXPERIMENT_LEARNERS = [J48, NAIVE_BAYES, "weka.classifiers.lazy.IBk"]
EXPERIMENT_PATHS = [
    str(BENCHMARK_DIRECTORY.parent / "arff_data" / f"{name}.arff")
    for name in ("iris", "diabetes", "glass", "vote", "credit-g")
]


def parse_worker_output(output):
    return json.loads(output.splitlines()[-1])


@dataclass(frozen=True)
class Implementation:
    name: str
    arguments: list[str]
    parse_output: Callable[[str], dict] = parse_worker_output


class Comparison(NamedTuple):
    candidates: list[Implementation]
    peers: list[Implementation]


@dataclass(frozen=True)
class Job:
    title: str
    target_speedup: float | None
    build_comparison: Callable[[], Comparison]


def build_worker_arguments(function_name, *arguments):
    return [sys.executable, str(BENCHMARK_DIRECTORY / "benchmark_worker.py"), function_name, *arguments]


def build_cli_arguments(*arguments):
    return [str(Path(sys.executable).with_name("wekabridge")), *arguments]


def build_java_arguments(*arguments):
    return [str(JAVA_HOME / "bin" / "java"), "-cp", os.pathsep.join(discovery.find_jars()), *arguments]


def parse_evaluate_output(output):
    return {"answer": json.loads(output)["results"][0]["summary"]["accuracy"]["pooled"]}


def parse_weka_output(output):
    percentages = re.findall(r"^Correctly Classified Instances +\S+ +(\S+)", output, re.M)
    return {"answer": float(percentages[-1]) / 100}


def parse_experiment_output(output):
    return {"answer": sum(record["mean"] for record in json.loads(output)["records"])}


def build_cv_comparison(path, command, include_weka=True):
    cli_arguments = build_cli_arguments("evaluate", path, "-c", command, "--format", "json")
    candidates = [
        Implementation("Python", build_worker_arguments("run_cv_wekabridge", path, command)),
        Implementation("command", cli_arguments, parse_evaluate_output),
    ]
    peers = [Implementation("wrapper", build_worker_arguments("run_cv_wrapper", path, command))]
    if include_weka:
        class_name, *options = split_options(command)
        java_arguments = build_java_arguments(class_name, "-t", path, "-o", "-v", *options)
        peers.append(Implementation("Weka", java_arguments, parse_weka_output))
    return Comparison(candidates, peers)


def build_warm_comparison(workload, arguments, peer_names):
    candidate = Implementation("Python", build_worker_arguments(f"prepare_{workload}_wekabridge", *arguments))
    peers = [
        Implementation(name, build_worker_arguments(f"prepare_{workload}_{name}", *arguments)) for name in peer_names
    ]
    return Comparison([candidate], peers)


def build_experiment_comparison(directory):
    setup_path = str(directory / "setup.exp")
    results_path = str(directory / "results.arff")
    worker_arguments = [",".join(EXPERIMENT_PATHS), ",".join(EXPERIMENT_LEARNERS)]
    setup_arguments = build_worker_arguments("save_experiment_setup", *worker_arguments, setup_path, results_path)
    subprocess.run(setup_arguments, check=True, capture_output=True)

    def read_results_file(_output):
        return {"answer": wb.load_experiment(results_path).table()["mean"].sum()}

    learner_options = [f"--classifier={command}" for command in EXPERIMENT_LEARNERS]
    cli_arguments = build_cli_arguments("experiment", *EXPERIMENT_PATHS, *learner_options, "--format", "json")
    java_arguments = build_java_arguments("weka.experiment.Experiment", "-l", setup_path, "-r")
    candidates = [
        Implementation("Python", build_worker_arguments("run_experiment_wekabridge", *worker_arguments)),
        Implementation("command", cli_arguments, parse_experiment_output),
    ]
    return Comparison(candidates, [Implementation("Weka", java_arguments, read_results_file)])


def build_startup_comparison(name, arguments):
    def ignore_output(_output):
        return {}

    peer = Implementation("bare Python", [sys.executable, "-c", "pass"], ignore_output)
    return Comparison([Implementation(name, arguments, ignore_output)], [peer])


def list_jobs(get_data_path, directory):
    """Return every job. `get_data_path` maps a shape's name to its file, and is only called for a job that runs."""

    def create_cv_job(title, target_speedup, shape, command, include_weka=True):
        return Job(title, target_speedup, lambda: build_cv_comparison(get_data_path(shape), command, include_weka))

    def create_warm_job(title, target_speedup, workload, shape, *arguments, peer_names=("wrapper",)):
        def build_comparison():
            return build_warm_comparison(workload, [get_data_path(shape), *arguments], peer_names)

        return Job(f"Warm: {title}", target_speedup, build_comparison)

    jobs = [
        create_cv_job("CV, J48, 1,000 rows", 2, "1k", J48, include_weka=False),
        create_cv_job("CV, NaiveBayes, 1,000 rows", 2, "1k", NAIVE_BAYES, include_weka=False),
        create_cv_job("CV, NaiveBayes, 200,000 rows", 2, "200k", NAIVE_BAYES),
        create_cv_job("CV, J48, 20,000 rows", 2, "20k", J48),
        create_cv_job("CV, J48, 40,000 rows", 2, "40k", J48),
        create_cv_job("CV, RandomForest of 20, 20,000 rows", 2, "20k", RANDOM_FOREST),
        create_cv_job("CV, NaiveBayes, 1,000 attributes", None, "wide", NAIVE_BAYES),
        create_cv_job("CV, NaiveBayes, 100 classes", None, "classes", NAIVE_BAYES),
        create_cv_job("CV, multinomial, 50,000 sparse attributes", 1, "sparse", MULTINOMIAL),
        create_cv_job("CV, text, 1,800 documents", 2, "text", wb.text.naive_bayes(), include_weka=False),
        Job("Experiment, 3 learners, 5 datasets", 2, partial(build_experiment_comparison, directory)),
        create_warm_job("tutorial loop, NaiveBayes, 1,000 rows", 2, "tutorial", "1k", NAIVE_BAYES),
        create_warm_job("tutorial loop, J48, 1,000 rows", 2, "tutorial", "1k", J48),
        create_warm_job("tutorial loop, NaiveBayes, 200,000 rows", 2, "tutorial", "200k", NAIVE_BAYES),
        create_warm_job("leave-one-out, NaiveBayes, 1,000 rows", 1.5, "loo", "1k", NAIVE_BAYES),
        create_warm_job("100,000 predictions into a frame", 20, "predictions", "100k", NAIVE_BAYES),
        create_warm_job("estimator, 100,000 rows", 10, "estimator", "100k", NAIVE_BAYES, peer_names=["plugin"]),
    ]
    for dtype, label_kind in (("int", "integer"), ("str", "text")):
        build_comparison = partial(build_warm_comparison, "score", [dtype], ["sklearn"])
        jobs.append(Job(f"Warm: score a million {label_kind} labels", 2, build_comparison))
    for shape, row_count in (("20k", "20,000"), ("200k", "200,000")):
        jobs += [
            create_warm_job(f"frame to Weka, {row_count} rows", 100, "import", shape),
            create_warm_job(f"Weka to frame, {row_count} rows", 30, "export", shape),
            create_warm_job(f"ARFF to frame, {row_count} rows", 3, "read", shape, peer_names=["liac", "scipy"]),
        ]
    jobs.append(create_warm_job("ARFF to frame, 12 numeric and 8 nominal", 3, "read", "12+8", peer_names=["liac"]))
    import_arguments = [sys.executable, "-c", "import wekabridge"]
    return [
        *jobs,
        Job("import wekabridge", 1 / 3, partial(build_startup_comparison, "Python", import_arguments)),
        Job("wekabridge --help", 1 / 6, partial(build_startup_comparison, "command", build_cli_arguments("--help"))),
        create_cv_job("Huge: CV, NaiveBayes, 2,000,000 rows", 2, "2m", NAIVE_BAYES),
    ]
