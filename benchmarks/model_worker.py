"""The implementations for model_jobs.py. Usage and conventions are those of benchmark_worker.py."""

import csv
import runpy

from benchmark_worker import create_wrapper_classifier, load_wrapper_data, run_worker, start_wrapper


def prepare_csv_wekabridge(path):
    import wekabridge as wb

    return lambda: wb.load(path).to_frame().iloc[:, 0].sum()


def prepare_csv_pandas(path):
    import pandas as pd

    options = {"sep": ";", "decimal": ","} if "commas" in path else {}
    options |= {"parse_dates": ["time"]} if "timestamps" in path else {}
    return lambda: pd.read_csv(path, **options).iloc[:, 0].sum()


def load_sparse_matrix():
    from synthetic_data import GENERATORS

    return GENERATORS["sparse"]()


def prepare_sparse_wekabridge(path, command):
    import wekabridge as wb

    data = wb.load(load_sparse_matrix())
    return lambda: data.to_frame().iloc[:, 1].sum()


def prepare_sparse_pandas(path, command):
    import pandas as pd

    matrix, _ = load_sparse_matrix()
    return lambda: pd.DataFrame.sparse.from_spmatrix(matrix).iloc[:, 1].sum()


def train_with_first_record(path, command):
    import wekabridge as wb

    data = wb.load(path)
    return wb.train(command, data), data.to_frame().iloc[:1, :-1].to_dict("records")[0]


def prepare_row_wekabridge(path, command):
    model, record = train_with_first_record(path, command)
    return lambda: model.predict_proba(record)[0, 0]


def prepare_row_exported(path, command):
    model, record = train_with_first_record(path, command)
    model.export_python(f"{path}.py")
    predict_proba = runpy.run_path(f"{path}.py")["predict_proba"]
    return lambda: predict_proba(record)[0]


def create_wrapper_row(header, record):
    from weka.core.dataset import Instance

    attributes = [header.attribute(index) for index in range(header.num_attributes - 1)]
    values = [item.index_of(record[item.name]) if item.is_nominal else float(record[item.name]) for item in attributes]
    row = Instance.create_instance([*values, float("nan")])
    row.dataset = header
    return row


def prepare_row_wrapper(path, command):
    """The row is already an Instance, which favours the wrapper."""
    data = load_wrapper_data(path)
    classifier = create_wrapper_classifier(command)
    classifier.build_classifier(data)
    row = data.get_instance(0)
    return lambda: classifier.distribution_for_instance(row)[0]


def prepare_row_record(path, command):
    """The wrapper, from the same dict that wekabridge receives."""
    data = load_wrapper_data(path)
    classifier = create_wrapper_classifier(command)
    classifier.build_classifier(data)
    row = data.get_instance(0)
    record = {
        item.name: row.get_string_value(item.index) if item.is_nominal else row.get_value(item.index)
        for item in data.attributes()
    }
    return lambda: classifier.distribution_for_instance(create_wrapper_row(data, record))[0]


def run_scoring_wrapper(model_path, rows_path):
    from weka.classifiers import Classifier

    start_wrapper()
    classifier, header = Classifier.deserialize(model_path)
    with open(rows_path, newline="") as file:
        records = list(csv.DictReader(file))
    return sum(classifier.distribution_for_instance(create_wrapper_row(header, record))[0] for record in records)


def prepare_classes_wekabridge(path, command):
    import wekabridge as wb
    from wekabridge.evaluation.result import get_scores
    from wekabridge.evaluation.scoring import ScoredFolds

    scores = get_scores(wb.evaluate(command, path))
    # A Result caches its metrics, so each call scores the same predictions in a new one.
    return lambda: wb.Result(ScoredFolds(scores.task, scores.learner, scores.folds)).per_class()["roc_area"].mean()


def prepare_classes_sklearn(path, command):
    from sklearn import metrics

    import wekabridge as wb

    result = wb.evaluate(command, path)
    rows = result.predictions()
    actual, predicted = rows["actual"].cat.codes.to_numpy(), rows["predicted"].cat.codes.to_numpy()
    probabilities = rows[[f"p({label})" for label in result.labels]].to_numpy().T

    def compute_table():
        metrics.precision_recall_fscore_support(actual, predicted, zero_division=0)
        metrics.multilabel_confusion_matrix(actual, predicted)
        areas = []
        for index, column in enumerate(probabilities):
            metrics.average_precision_score(actual == index, column)
            areas.append(metrics.roc_auc_score(actual == index, column))
        return sum(areas) / len(areas)

    return compute_table


if __name__ == "__main__":
    run_worker(globals())
