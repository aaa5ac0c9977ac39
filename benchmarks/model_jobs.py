"""The benchmark jobs for CSV files, Weka's report, many classes, single rows and exported models."""

import csv
import io
import json
import sys
from functools import partial

import jobs
from jobs import J48, NAIVE_BAYES, Comparison, Implementation, Job, build_cli_arguments, build_java_arguments
from synthetic_data import write_csv_file

import wekabridge as wb

IBK = "weka.classifiers.lazy.IBk"


def create_worker(name, function_name, *arguments):
    return Implementation(
        name, [sys.executable, str(jobs.BENCHMARK_DIRECTORY / "model_worker.py"), function_name, *arguments]
    )


def build_warm_comparison(workload, candidate_name, peer_name, *arguments):
    candidate = create_worker("Python", f"prepare_{workload}_{candidate_name}", *arguments)
    return Comparison([candidate], [create_worker(peer_name, f"prepare_{workload}_{peer_name}", *arguments)])


def build_report_comparison(path):
    arguments = build_cli_arguments("evaluate", path, "-c", NAIVE_BAYES, "--format", "weka")
    weka = Implementation("Weka", build_java_arguments(NAIVE_BAYES, "-t", path, "-v"), jobs.parse_weka_output)
    return Comparison([Implementation("command", arguments, jobs.parse_weka_output)], [weka])


def build_predict_comparison(path, output_format):
    wb.train(NAIVE_BAYES, path).save(f"{path}.model")
    arguments = build_cli_arguments("predict", f"{path}.model", path, "--format", output_format)
    java_arguments = build_java_arguments(NAIVE_BAYES, "-l", f"{path}.model", "-T", path, "-p", "0", "-distribution")

    def count_rows(text):
        return {"answer": len(json.loads(text)) if output_format == "json" else text.count("\n") - 1}

    weka = Implementation("Weka", java_arguments, lambda text: {"answer": text.count("*")})
    return Comparison([Implementation("command", arguments, count_rows)], [weka])


def build_scoring_comparison(path, interface):
    model = wb.train(J48, path)
    model.save(f"{path}.model")
    model.export_python(f"{path}.py")
    wb.load(path).to_frame().head(100).to_csv(f"{path}.csv", index=False)

    def sum_probabilities(text):
        return {"answer": sum(float(row["p(k0)"]) for row in csv.DictReader(io.StringIO(text)))}

    commands = {
        "exported": [sys.executable, f"{path}.py", f"{path}.csv"],
        "command": build_cli_arguments("predict", f"{path}.model", f"{path}.csv"),
    }
    candidate = Implementation(interface, commands[interface], sum_probabilities)
    return Comparison([candidate], [create_worker("wrapper", "run_scoring_wrapper", f"{path}.model", f"{path}.csv")])


def list_model_jobs(get_data_path, directory):
    def build_csv_comparison(variant):
        return build_warm_comparison("csv", "wekabridge", "pandas", write_csv_file(variant, directory))

    def create_job(title, goal, build_comparison, shape, *arguments):
        return Job(title, goal, lambda: build_comparison(get_data_path(shape), *arguments))

    def create_warm_job(title, goal, names, shape, command):
        return create_job(f"Warm: {title}", goal, partial(build_warm_comparison, *names.split()), shape, command)

    return [
        *(
            Job(f"Warm: CSV to frame, 200,000 rows, {variant}", 1, partial(build_csv_comparison, variant))
            for variant in ("plain", "NA", "timestamps", "decimal commas")
        ),
        create_job("Weka's report, NaiveBayes, 200,000 rows", 1.5, build_report_comparison, "200k"),
        create_job("Weka's report, NaiveBayes, 500 classes", 1, build_report_comparison, "500-classes"),
        create_warm_job("per_class, 500 classes", 0.5, "classes wekabridge sklearn", "500-classes", NAIVE_BAYES),
        create_warm_job("one row, IBk on 20,000 rows", 1, "row wekabridge wrapper", "20k", IBK),
        create_warm_job("one row, IBk on 20,000 rows", 1, "row wekabridge record", "20k", IBK),
        create_warm_job("one row, J48", 2, "row wekabridge record", "1k", J48),
        create_warm_job("one row, NaiveBayes, 10,000 columns", 2, "row wekabridge record", "10k-columns", NAIVE_BAYES),
        create_warm_job("one row, exported J48", None, "row exported wekabridge", "1k", J48),
        create_warm_job("sparse data to frame, 50,000 columns", None, "sparse wekabridge pandas", "sparse", ""),
        create_job("Score 100 rows, J48", 10, build_scoring_comparison, "1k", "exported"),
        create_job("Score 100 rows, J48", None, build_scoring_comparison, "1k", "command"),
        create_job("Predict, 500 classes, CSV", None, build_predict_comparison, "500-classes-10k", "csv"),
        create_job("Predict, 500 classes, JSON", None, build_predict_comparison, "500-classes-10k", "json"),
    ]
