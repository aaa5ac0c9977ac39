"""Each reader gives a consistent result or a WekaBridgeError for damaged input, and takes linear time."""

import math
import re
import time
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import FIXTURE_DIRECTORY, convert_to_rows, load_example_dataset, read_explorer_output

import wekabridge as wb
from wekabridge.io.csv_options import CsvOptions
from wekabridge.io.prediction_files import read_predictions

INSERTIONS = [*",;\t\n\r '\"{}%?\\@|=:.-0\x00é", "", "1e999", "NaN", "3d", "@data", "===", "9" * 30, "²", "2021-01-01"]
EDITS = st.tuples(st.floats(0, 1), st.integers(0, 4), st.sampled_from(INSERTIONS))
ARFF_TEXT = """@relation r
@attribute a numeric
@attribute t string
@attribute d date 'yyyy-MM-dd'
@attribute y {no,'yes please'}
@data
1.5,'a b',2021-01-01,no,{2}
{0 2,1 x,2 2021-02-03,3 'yes please'}
"""
CSV_TEXT = 'Title\n\na;t;d;y\n1,5;"a; b";2021-01-01 10:00;no\n50;x;31.01.2021;yes\n;y;;no\n'
PLAIN_PREDICTIONS = (
    "=== Predictions ===\n inst#  actual  predicted error prediction\n 1 1:a 2:b b +  0.9\n 2  2:b b  ?  ?\n"
)
XRFF_TEXT = """<dataset name="r"><header><attributes>
<attribute name="a" type="numeric"/>
<attribute name="y" type="nominal" class="yes"><labels><label>no</label><label>yes</label></labels></attribute>
</attributes></header><body><instances>
<instance weight="2"><value>1.5</value><value>no</value></instance>
<instance type="sparse"><value index="2">yes</value></instance>
</instances></body></dataset>
"""
JSON_TEXT = """{"header": {"relation": "r", "attributes": [
{"name": "a", "type": "numeric", "class": false, "weight": 1.0},
{"name": "y", "type": "nominal", "class": true, "weight": 1.0, "labels": ["no", "yes"]}]},
"data": [{"sparse": false, "weight": 1.0, "values": ["1.5", "no"]},
{"sparse": true, "weight": 2.0, "values": ["1:yes"]}]}
"""
REEVALUATION_TEXT = "=== Re-evaluation on test set ===\nRelation: w\n=== Summary ===\nKappa statistic 1\n"
CSV_PREDICTIONS = "inst#,actual,predicted,error,prediction\n1,'1:a b',2:c,+,1\n"
EXPERIMENTER_LINES = (FIXTURE_DIRECTORY / "experimenter/cv10x10.csv").read_text().splitlines(keepends=True)


def count_lines(path):
    return len(re.split(r"\r\n?|\n", path.read_text("utf-8")))


def check_dataset(path):
    """The data has at most one row per line, and Weka's reader gets the same cells from its saved copy."""
    data = wb.load(path)
    assert len(data) < count_lines(path) + (path.suffix == ".libsvm")  # which has no header
    data.save(path.with_name("copy.arff"))
    try:
        saved_copy = wb.load(path.with_name("copy.arff"))
    except wb.WekaBridgeError as error:
        pytest.fail(f"the saved copy is invalid: {error}")
    assert saved_copy.digest == data.digest or convert_to_rows(saved_copy) == convert_to_rows(data)


def check_predictions(path):
    pairs = read_predictions(path, None, None, CsvOptions())
    assert 0 < len(pairs.actual) == len(pairs.predicted) < count_lines(path)
    text = path.read_text("utf-8").replace("\\", "").replace("'", "")
    assert all(character in text or character in "\n\r\t'" for label in pairs.actual if label for character in label)


def check_lexicon(path):
    scores = wb.text.Lexicon(path).scores
    assert 0 < len(scores) <= count_lines(path)
    assert all(word in path.read_text("utf-8").lower() and math.isfinite(score) for word, score in scores.items())


def check_study(path):
    table = wb.load_experiment(path).table()
    assert 0 < len(table) < count_lines(path)
    assert table["folds"].sum() < count_lines(path)


def check_outcome(path):
    """A run matches exactly if it has no differences, and each difference quotes the output."""
    text = path.read_text("utf-8")
    outcome = wb.reproduce(text, load_example_dataset("weather.nominal"), max_seed=2)
    assert outcome.matches == (outcome.compared > 0 and not outcome.differences)
    assert outcome.matches or outcome.causes
    compact_text = "".join(text.split())
    assert all("".join(difference.reported.split()) in compact_text for difference in outcome.differences)


SAMPLES = {
    "a.arff": (ARFF_TEXT, check_dataset),
    "a.csv": (CSV_TEXT, check_dataset),
    "a.libsvm": ("1 1:0.5 3:2 # note\n-1 2:1e-3\n1\n", check_dataset),
    "a.xrff": (XRFF_TEXT, check_dataset),
    "a.json": (JSON_TEXT, check_dataset),
    "sections.txt": (read_explorer_output("j48-weather-train") + REEVALUATION_TEXT, check_outcome),
    "rules.txt": ((FIXTURE_DIRECTORY / "tabs/associate/apriori-weather-confidence.txt").read_text(), check_outcome),
    "plain.txt": (PLAIN_PREDICTIONS, check_predictions),
    "weka.csv": (CSV_PREDICTIONS, check_predictions),
    "lexicon.txt": ("# words\ngood\t1.5\t0.2\nbad\t-2\n", check_lexicon),
    "results.csv": ("".join(EXPERIMENTER_LINES[:4]), check_study),
    "output.txt": (read_explorer_output("j48-weather-train"), check_outcome),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_unmodified_sample_is_valid(write_file, name):
    text, check_file = SAMPLES[name]
    check_file(write_file(text, name))


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=200)
@given(edits=st.lists(EDITS, min_size=1, max_size=5))
def test_mutated_file_is_consistent_or_rejected(write_file, name, edits):
    text, check_file = SAMPLES[name]
    for relative_offset, deleted_length, insertion in edits:
        offset = int(relative_offset * len(text))
        text = text[:offset] + insertion + text[offset + deleted_length :]
    with suppress(wb.WekaBridgeError):
        check_file(write_file(text, name))


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("unit", [" ", '"', "1,", "1 ", "{", "\n", "1:a "])
def test_long_repetition_takes_bounded_time(write_file, name, unit):
    """Quadratic work would take minutes."""
    text, check_file = SAMPLES[name]
    start_time = time.monotonic()
    with suppress(wb.WekaBridgeError):
        check_file(write_file(text + unit * 200_000 + "x", name))
    assert time.monotonic() - start_time < 30
