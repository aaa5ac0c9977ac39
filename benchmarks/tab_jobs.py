"""The benchmark jobs for clustering, association rules and attribute selection."""

import json
import re
import sys

from jobs import BENCHMARK_DIRECTORY, Comparison, Implementation, Job, build_cli_arguments, build_java_arguments

from wekabridge.weka.options import split_options

K_MEANS = "weka.clusterers.SimpleKMeans -N 4"
APRIORI = "weka.associations.Apriori -N 100 -C 0.6"
FP_GROWTH = "weka.associations.FPGrowth -N 5000 -C 0.3 -M 0.05"
INFO_GAIN = "weka.attributeSelection.InfoGainAttributeEval"
RELIEF = "weka.attributeSelection.ReliefFAttributeEval -M 300"


def create_worker(name, function_name, *arguments):
    return Implementation(name, [sys.executable, str(BENCHMARK_DIRECTORY / "tab_worker.py"), function_name, *arguments])


def create_command(arguments, read_answer):
    return Implementation(
        "command",
        build_cli_arguments(*arguments, "--format", "json"),
        lambda text: {"answer": read_answer(json.loads(text))},
    )


def create_weka_peer(command, options, read_answer):
    arguments = build_java_arguments(*split_options(command), *options)
    return Implementation("Weka", arguments, lambda text: {"answer": read_answer(text)})


def build_cluster_comparison(path, command):
    candidates = [
        create_worker("Python", "run_cluster_wekabridge", path, command),
        create_command(["cluster", path, "-c", command], lambda document: document["sizes"][0]),
    ]
    weka = create_weka_peer(command, ["-t", path], lambda text: int(re.search(r"^0 +(\d+) \(", text, re.M)[1]))
    return Comparison(candidates, [create_worker("wrapper", "run_cluster_wrapper", path, command), weka])


def build_rules_comparison(path, command):
    candidates = [
        create_worker("Python", "run_rules_wekabridge", path, command),
        create_command(["associate", path, "-c", command], lambda document: len(document["rules"])),
    ]
    weka = create_weka_peer(command, ["-t", path], lambda text: text.count("==>"))
    return Comparison(candidates, [create_worker("wrapper", "run_rules_wrapper", path, command), weka])


def build_select_comparison(path, command):
    arguments = ["select", path, "-c", command, "--folds", "10"]
    candidates = [
        create_worker("Python", "run_select_wekabridge", path, command),
        create_command(arguments, lambda document: round(document["attributes"][0]["merit"], 3)),
    ]
    options = ["-i", path, "-c", "last", "-x", "10"]
    return Comparison(
        candidates, [create_weka_peer(command, options, lambda text: float(re.search(r"(\S+) +\+-", text)[1]))]
    )


def list_tab_jobs(get_data_path):
    """Return the jobs, as `jobs.list_jobs` does."""

    def create_job(title, target_speedup, build_comparison, shape, command):
        return Job(title, target_speedup, lambda: build_comparison(get_data_path(shape), command))

    def create_warm_job(title, workload, peer_name, shape, command):
        def build_comparison(path, command):
            candidate = create_worker("Python", f"prepare_{workload}_wekabridge", path, command)
            return Comparison([candidate], [create_worker(peer_name, f"prepare_{workload}_{peer_name}", path, command)])

        return create_job(f"Warm: {title}", 20, build_comparison, shape, command)

    return [
        create_job("Cluster, k-means, 1,000 rows", None, build_cluster_comparison, "1k", K_MEANS),
        create_job("Cluster, k-means, 100,000 rows", None, build_cluster_comparison, "100k", K_MEANS),
        create_job("Rules, Apriori, 1,000 rows", None, build_rules_comparison, "baskets-1k", APRIORI),
        create_job("Rules, FPGrowth, 100,000 rows", None, build_rules_comparison, "baskets-100k", FP_GROWTH),
        create_job("Select, InfoGain, 10 folds, 1,000 rows", None, build_select_comparison, "1k", INFO_GAIN),
        create_job("Select, InfoGain, 10 folds, 100,000 rows", 1.5, build_select_comparison, "100k", INFO_GAIN),
        create_job("Select, ReliefF, 10 folds, 20,000 rows", 1.5, build_select_comparison, "20k", RELIEF),
        create_warm_job("assign 100,000 rows to clusters, into a frame", "assignments", "loop", "100k", K_MEANS),
        create_warm_job("assign 100,000 rows to clusters, into a frame", "assignments", "evaluation", "100k", K_MEANS),
        create_warm_job("100,000 assignments of a finished run into a frame", "clustered", "loop", "100k", K_MEANS),
        create_warm_job("5,000 rules of a finished run into a frame", "mined", "wrapper", "baskets-1k", FP_GROWTH),
        create_warm_job("mine 5,000 rules, into a frame", "rules", "wrapper", "baskets-1k", FP_GROWTH),
    ]
