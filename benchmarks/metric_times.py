"""Time the metrics and curves that are computed from stored predictions, on many rows and on many classes."""

import time
import warnings
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

import wekabridge as wb

SIZES = [(20_000, 2), (200_000, 2), (10_000, 50), (10_000, 500)]
RATES = ["sensitivity", "specificity", "npv", "fn_rate", "balanced_accuracy"]


def create_frame(row_count, class_count):
    generator = np.random.default_rng(row_count + class_count)
    classes = generator.integers(0, class_count, row_count)
    frame = pd.DataFrame(generator.normal(classes[:, None], class_count / 2, (row_count, 3)), columns=list("abc"))
    return frame.assign(label=[f"c{index}" for index in classes])


def list_operations(result, holdout_result):
    summarize = partial(result.summary, positive="c1")
    operations = {
        "rates": partial(summarize, metrics=RATES),
        "costs": partial(result.summary, metrics="total_cost"),
        "brier_score": partial(summarize, metrics="brier_score"),
        "roc_auc": partial(summarize, metrics="roc_auc"),
        "per_class": result.per_class,
        "bootstrap of f1": partial(holdout_result.summary, positive="c1", metrics="f1", confidence_level=0.95),
        "bootstrap of roc_auc": partial(
            holdout_result.summary, positive="c1", metrics="roc_auc", confidence_level=0.95
        ),
        "threshold curve": partial(result.compute_threshold_curve, "c1"),
        "calibration plot": partial(wb.plot.calibration, result, "c1", ax=Figure().subplots()),
        "ROC plot": partial(wb.plot.roc, result, ax=Figure().subplots()),
        "compare": result.compare,
        "to_html": result.to_html,
    }
    if len(result.labels) == 2:
        operations["with_threshold"] = partial(result.with_threshold, 0.2, "c1")
    return operations


def main():
    warnings.simplefilter("ignore")
    seconds = {}
    for row_count, class_count in SIZES:
        evaluate = partial(wb.evaluate, "NaiveBayes", create_frame(row_count, class_count), costs={("c1", "c0"): 5})
        column = seconds.setdefault(f"{row_count:,} rows, {class_count} classes", {})
        for name, operation in list_operations(evaluate(), evaluate(split="holdout")).items():
            start_time = time.perf_counter()
            operation()
            column[name] = time.perf_counter() - start_time
            print(row_count, class_count, name, f"{column[name]:.2f}", flush=True)
    print(pd.DataFrame(seconds).round(2).to_markdown())


if __name__ == "__main__":
    main()
