"""The jobs whose peer is the limit: the same folds in plain Java. They require javac."""

import os
import subprocess
from functools import partial

import jobs
from jobs import J48, NAIVE_BAYES, Comparison, Implementation, Job

from wekabridge.java import discovery


def create_limit(directory, *arguments):
    class_path = os.pathsep.join([*discovery.find_jars(), str(directory)])
    if not (directory / "Limit.class").exists():
        subprocess.run(
            ["javac", "-cp", class_path, "-d", directory, jobs.BENCHMARK_DIRECTORY / "Limit.java"], check=True
        )
    java_path = str(jobs.JAVA_HOME / "bin" / "java")
    return Implementation("limit", [java_path, "-XX:+UseParallelGC", "-cp", class_path, "Limit", *arguments])


def list_limit_jobs(get_data_path, directory):
    def build_warm_comparison(shape, command, fold_count, repeat_count):
        arguments = [get_data_path(shape), command, str(fold_count), str(repeat_count)]
        candidate = Implementation("Python", jobs.build_worker_arguments("prepare_folds_wekabridge", *arguments))
        return Comparison([candidate], [create_limit(directory, "warm", *arguments)])

    def build_process_comparison(shape, command):
        candidates = jobs.build_cv_comparison(get_data_path(shape), command).candidates
        return Comparison(candidates, [create_limit(directory, "cold", get_data_path(shape), command, "10", "1")])

    def build_experiment_comparison():
        arguments = [",".join(jobs.EXPERIMENT_PATHS), ",".join(jobs.EXPERIMENT_LEARNERS), "10", "10"]
        limit = create_limit(directory, "cold", *arguments)
        # The limit has the Explorer's training order, and its accuracy is pooled, so its answer is not compared.
        peer = Implementation(limit.name, limit.arguments, lambda _output: {})
        return Comparison(jobs.build_experiment_comparison(directory).candidates, [peer])

    warm_jobs = [
        ("NaiveBayes, 10 x 10 folds, 150 rows", 0.5, "150", NAIVE_BAYES, 10, 10),
        ("J48, 10 x 10 folds, 200 rows", 0.5, "200", J48, 10, 10),
        ("NaiveBayes, 10 x 10 folds, 1,000 rows", 0.75, "1k", NAIVE_BAYES, 10, 10),
        ("J48, 10 folds, 1,000 rows", 0.75, "1k", J48, 10, 1),
        ("NaiveBayes, leave-one-out, 1,000 rows", 0.75, "1k", NAIVE_BAYES, 0, 1),
        ("NaiveBayes, 10 folds, 20,000 rows", 0.9, "20k", NAIVE_BAYES, 10, 1),
        ("J48, 10 folds, 20,000 rows", 0.9, "20k", J48, 10, 1),
    ]
    process_jobs = [
        ("J48, 1,000 rows", "1k", J48),
        ("J48, 20,000 rows", "20k", J48),
        ("J48, 40,000 rows", "40k", J48),
        ("NaiveBayes, 200,000 rows", "200k", NAIVE_BAYES),
        ("multinomial, 50,000 sparse attributes", "sparse", jobs.MULTINOMIAL),
    ]
    return [
        *(Job(f"Warm limit: {title}", goal, partial(build_warm_comparison, *rest)) for title, goal, *rest in warm_jobs),
        *(Job(f"Limit: {title}", 0.9, partial(build_process_comparison, *rest)) for title, *rest in process_jobs),
        Job("Limit: experiment", 0.9, build_experiment_comparison),
    ]
