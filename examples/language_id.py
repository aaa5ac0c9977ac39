"""Language identification. Usage: language_id.py [TRAIN.csv TEST.csv [CHART.png]]

The files have `language,text` rows and no header. The default files are a small model-written sample.
"""

import math
import sys
from functools import cache
from pathlib import Path

import wekabridge as wb

DATA_DIRECTORY = Path(__file__).parent.parent / "arff_data"
DEFAULT_TRAIN_PATH = DATA_DIRECTORY / "languages_train.csv"
DEFAULT_TEST_PATH = DATA_DIRECTORY / "languages_test.csv"


@cache
def train_model(train_path):
    documents = wb.load(train_path, header=False, target=0, text=1)
    return wb.train(wb.text.naive_bayes(unit="char"), documents)


def score_test_set(test_path, train_path):
    documents = wb.load(test_path, header=False, target=0, nominal=0, text=1)
    model = train_model(train_path or DEFAULT_TRAIN_PATH)
    actual_languages = documents.to_frame().iloc[:, 0]
    return wb.metrics.score(actual_languages, model.predict(documents))


def drop_undefined(values):
    return {language: value for language, value in values.items() if not math.isnan(value)}


def calc_precision(test_set, train_set=None):
    """Return the precision of each language that was predicted at least once."""
    return drop_undefined(score_test_set(test_set, train_set).precision_by_class())


def calc_recall(test_set, train_set=None):
    """Return the recall of each language in `test_set`. It is 0 for a language that is not in `train_set`."""
    return drop_undefined(score_test_set(test_set, train_set).recall_by_class())


def plot_pnr(precision_dict, recall_dict, langs):
    """Plot the precision and recall of each of `langs` as paired bars."""
    return wb.plot.precision_recall(precision_dict, recall_dict, langs)


def format_value(values, language):
    return f"{values[language]:.3f}" if language in values else "n/a"


def print_report(train_path=DEFAULT_TRAIN_PATH, test_path=DEFAULT_TEST_PATH, chart_path=None):
    precisions = calc_precision(test_path, train_path)
    recalls = calc_recall(test_path, train_path)
    languages = sorted({*precisions, *recalls})
    print(f"{'language':<20}{'precision':>10}{'recall':>10}")
    for language in languages:
        print(f"{language:<20}{format_value(precisions, language):>10}{format_value(recalls, language):>10}")
    if chart_path:
        plot_pnr(precisions, recalls, languages).figure.savefig(chart_path, dpi=150)


if __name__ == "__main__":
    if len(sys.argv) not in (1, 3, 4):
        sys.exit(__doc__)
    print_report(*sys.argv[1:])
