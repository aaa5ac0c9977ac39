"""Runs one implementation of one benchmark in its own process. Usage: benchmark_worker.py FUNCTION ARGUMENT...

A `run_*` function returns its answer, and the caller times the whole process. A `prepare_*` function returns a
workload, which is timed here after a warm-up. Imports are local, so that a process loads only its own library, and
only wekabridge's public API is used, so that another release can be the baseline.
"""

import json
import statistics
import sys
import time

MEASUREMENT_SECONDS = 2
MAX_WARMUP_SECONDS = 10  # a longer workload is its own warm-up


def start_wrapper():
    from weka.core import jvm

    jvm.start(logging_level=40)


def load_wrapper_data(path):
    from weka.core.converters import load_any_file

    start_wrapper()
    return load_any_file(path, class_index="last")


def create_wrapper_classifier(command):
    from weka.core.classes import from_commandline

    return from_commandline(command, classname="weka.classifiers.Classifier")


def cross_validate_with_wrapper(data, command, fold_count):
    from weka.classifiers import Evaluation
    from weka.core.classes import Random

    evaluation = Evaluation(data)
    evaluation.crossvalidate_model(create_wrapper_classifier(command), data, fold_count, Random(1))
    return evaluation


def run_cv_wekabridge(path, command):
    import wekabridge as wb

    return wb.evaluate(command, path).summary().loc["pooled", "accuracy"]


def run_cv_wrapper(path, command):
    return cross_validate_with_wrapper(load_wrapper_data(path), command, 10).percent_correct / 100


def prepare_tutorial_wekabridge(path, command):
    import wekabridge as wb

    data = wb.load(path)

    def run_loop():
        folds = wb.evaluate(command, data, wb.Tutorial(10)).folds()
        return folds[["precision", "recall", "error"]].to_numpy().sum()

    return run_loop


def prepare_tutorial_wrapper(path, command):
    from weka.classifiers import Evaluation
    from weka.core.dataset import Instances

    data = load_wrapper_data(path)

    def run_loop():
        row_count = data.num_instances
        fold_size = row_count // 10
        total = 0
        for fold_index in range(10):
            begin = fold_index * fold_size
            end = row_count if fold_index == 9 else begin + fold_size - 1
            test_rows = Instances.copy_instances(data, begin, end - begin)
            train_rows = Instances.copy_instances(data, 0, begin)
            train_rows.jobject.addAll(data.jobject.subList(end, row_count))  # a bulk copy favours the wrapper
            classifier = create_wrapper_classifier(command)
            classifier.build_classifier(train_rows)
            evaluation = Evaluation(train_rows)
            evaluation.test_model(classifier, test_rows)
            total += evaluation.weighted_precision + evaluation.weighted_recall + evaluation.error_rate
        return total

    return run_loop


def prepare_loo_wekabridge(path, command):
    import wekabridge as wb

    data = wb.load(path)
    return lambda: wb.evaluate(command, data, wb.LeaveOneOut()).summary().loc["pooled", "accuracy"]


def prepare_loo_wrapper(path, command):
    data = load_wrapper_data(path)
    return lambda: cross_validate_with_wrapper(data, command, data.num_instances).percent_correct / 100


def prepare_folds_wekabridge(path, command, fold_count, repeat_count):
    import wekabridge as wb

    data = wb.load(path)
    split = wb.Stratified(int(fold_count), repeats=int(repeat_count)) if int(fold_count) else wb.LeaveOneOut()
    return lambda: wb.evaluate(command, data, split).summary().loc["pooled", "accuracy"]


def prepare_predictions_wekabridge(path, command):
    import wekabridge as wb

    result = wb.evaluate(command, path)
    return lambda: result.predictions()["p(k0)"].sum()


def prepare_predictions_wrapper(path, command):
    import pandas as pd

    evaluation = cross_validate_with_wrapper(load_wrapper_data(path), command, 10)

    def build_frame():
        rows = [[row.actual, row.predicted, *row.distribution] for row in evaluation.predictions]
        return pd.DataFrame(rows)[2].sum()

    return build_frame


def read_numeric_frame(path):
    import arff
    import pandas as pd

    with open(path) as file:
        content = arff.load(file, encode_nominal=True)
    names = [name for name, _ in content["attributes"]]
    return pd.DataFrame(content["data"], columns=names, dtype=float)


def prepare_import_wekabridge(path):
    import wekabridge as wb

    frame = read_numeric_frame(path)
    return lambda: wb.load(frame).to_weka().jobject.meanOrMode(0)


def prepare_import_wrapper(path):
    from weka.core.dataset import create_instances_from_matrices

    start_wrapper()
    matrix = read_numeric_frame(path).to_numpy()
    return lambda: create_instances_from_matrices(matrix[:, :-1], matrix[:, -1]).jobject.meanOrMode(0)


def prepare_export_wekabridge(path):
    import wekabridge as wb

    instances = wb.load(path).to_weka()
    return lambda: wb.load(instances).to_frame().iloc[:, 0].sum()


def prepare_export_wrapper(path):
    data = load_wrapper_data(path)
    return lambda: data.to_numpy(internal=True)[:, 0].sum()


def prepare_read_wekabridge(path):
    import wekabridge as wb

    return lambda: wb.load(path).to_frame().iloc[:, 0].sum()


def prepare_read_liac(path):
    import arff
    import pandas as pd

    def read_file():
        with open(path) as file:
            return pd.DataFrame(arff.load(file)["data"])[0].sum()

    return read_file


def prepare_read_scipy(path):
    import pandas as pd
    from scipy.io import arff

    return lambda: pd.DataFrame(arff.loadarff(path)[0]).iloc[:, 0].sum()


def prepare_fit_and_predict(path, estimator):
    matrix = read_numeric_frame(path).to_numpy()
    X = matrix[:, :15]
    y = [f"k{code:g}" for code in matrix[:, -1]]
    return lambda: estimator.fit(X, y).predict_proba(X).max(axis=1).sum()


def prepare_estimator_wekabridge(path, command):
    import wekabridge as wb

    return prepare_fit_and_predict(path, wb.WekaClassifier(command))


def prepare_estimator_plugin(path, command):
    from sklweka import jvm
    from sklweka.classifiers import WekaEstimator

    jvm.start()
    return prepare_fit_and_predict(path, WekaEstimator(classname=command))


def generate_labels(dtype, row_count=1_000_000):
    import numpy as np

    generator = np.random.default_rng(7)
    actual = generator.integers(0, 10, row_count)
    is_copied = generator.random(row_count) < 0.7
    predicted = np.where(is_copied, actual, generator.integers(0, 10, row_count))
    return actual.astype(dtype), predicted.astype(dtype)


def prepare_score_wekabridge(dtype):
    from wekabridge import metrics

    actual, predicted = generate_labels(dtype)

    def compute_report():
        scores = metrics.score(actual, predicted, convention="sklearn")
        scores.precision_by_class()
        scores.recall_by_class()
        scores.f_measure_by_class()
        return scores.f_measure("macro")

    return compute_report


def prepare_score_sklearn(dtype):
    from sklearn.metrics import classification_report

    actual, predicted = generate_labels(dtype)
    return lambda: classification_report(actual, predicted, output_dict=True)["macro avg"]["f1-score"]


def run_experiment_wekabridge(paths, commands):
    import wekabridge as wb

    return wb.experiment(commands.split(","), paths.split(",")).table()["mean"].sum()


def save_experiment_setup(paths, commands, setup_path, results_path):
    """Write the setup file that Weka's Experiment class runs."""
    from weka.experiments import SimpleCrossValidationExperiment

    start_wrapper()
    classifiers = [create_wrapper_classifier(command) for command in commands.split(",")]
    experiment = SimpleCrossValidationExperiment(paths.split(","), classifiers, result=results_path)
    experiment.setup()
    experiment.jobject.write(setup_path, experiment.jobject)
    return 0


def measure_workload(workload):
    """Repeat `workload` for MEASUREMENT_SECONDS, and return its answer and its median duration."""
    durations = []
    deadline = time.perf_counter() + MEASUREMENT_SECONDS
    while not durations or time.perf_counter() < deadline:
        start_time = time.perf_counter()
        answer = workload()
        durations.append(time.perf_counter() - start_time)
    return {"answer": float(answer), "seconds": statistics.median(durations)}


def run_worker(functions):
    """Call the function that the arguments name, and print its answer."""
    function_name, *arguments = sys.argv[1:]
    output = functions[function_name](*arguments)
    if callable(output):
        measurement = measure_workload(output)
        if measurement["seconds"] < MAX_WARMUP_SECONDS:
            measure_workload(output)
            measurement = measure_workload(output)
        print(json.dumps(measurement))
    else:
        print(json.dumps({"answer": float(output)}))


if __name__ == "__main__":
    run_worker(globals())
