"""Simulate how often a 95% confidence interval contains the true value.

Each trial draws 300 rows of two normal classes, with 25% positives. The true value is the metric, on 20,000 new rows,
of the model that is trained on all rows, or for a single test set, of the model that the test set scores.
"""

import sys
import warnings

import numpy as np
import pandas as pd

import wekabridge as wb

METRICS = ["accuracy", "sensitivity", "specificity", "f1", "roc_auc", "brier_score"]
OPTIONS = {"metrics": METRICS, "positive": "yes", "undefined": "skip"}


def draw_rows(generator, row_count):
    is_positive = generator.random(row_count) < 0.25
    features = generator.normal(0.7 * is_positive[:, None], 1, (row_count, 4))
    return pd.DataFrame(features, columns=list("abcd")).assign(label=np.where(is_positive, "yes", "no"))


def run_trial(learner, generator, population):
    data = wb.load(draw_rows(generator, 300))
    true_values = wb.evaluate(learner, data, test=population).summary(**OPTIONS).loc["pooled"]
    results = {
        "10 folds": wb.evaluate(learner, data),
        "10 x 10 folds": wb.evaluate(learner, data, wb.Stratified(10, repeats=10)),
        "150 test rows": wb.evaluate(learner, data, test=draw_rows(generator, 150)),
    }
    summaries = {name: result.summary(**OPTIONS, confidence_level=0.95) for name, result in results.items()}
    return pd.DataFrame(
        {name: true_values.between(table.loc["ci_lower"], table.loc["ci_upper"]) for name, table in summaries.items()}
    )


def main():
    warnings.simplefilter("ignore")
    trial_count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    generator = np.random.default_rng(0)
    population = wb.load(draw_rows(generator, 20_000))
    for learner in ("NaiveBayes", "J48"):
        coverage = sum(run_trial(learner, generator, population) for _ in range(trial_count)) / trial_count
        print(f"{learner}\n{coverage.T.round(3).to_markdown()}\n", flush=True)


if __name__ == "__main__":
    main()
