"""Every report carries the notes that qualify its values."""

import json

import numpy as np
import pandas as pd
import pytest
from support import expect_close, load_example_dataset

import wekabridge as wb


@pytest.fixture
def rare_class_path(tmp_path):
    """Data with a note from loading, in which the class "rare" is in 4 rows and so in 4 of 10 folds."""
    frame = pd.DataFrame({"x": [f"{value}%" for value in range(60)], "y": ["rare"] * 4 + ["common"] * 56})
    frame.to_csv(tmp_path / "rare.csv", index=False)
    return tmp_path / "rare.csv"


def test_every_experiment_format_has_the_fold_count_and_the_loading_notes(rare_class_path, run_cli):
    study = wb.experiment(["IBk"], [rare_class_path], wb.Stratified(10, repeats=3))
    options = {"metric": "recall", "positive": "rare"}
    texts = [study.format(style, **options) for style in ("text", "csv", "markdown", "latex")]
    arguments = ["-c", "IBk", "--repeats", 3, "--metric", "recall", "--positive", "rare", "--format", "json"]
    texts += [study.to_html(**options), run_cli("experiment", rare_class_path, *arguments)[1]]
    for text in (" ".join(text.split()) for text in texts):
        assert "12 of 30 folds" in text
        assert "is read as numbers without" in text


def test_every_evaluation_format_has_the_loading_notes_and_the_repeat_count(rare_class_path, run_cli):
    result = wb.evaluate("NaiveBayes", rare_class_path, wb.Stratified(2, repeats=3))
    arguments = ["evaluate", rare_class_path, "-c", "NaiveBayes", "--folds", 2, "--repeats", 3, "--format"]
    json_text = json.dumps(json.loads(run_cli(*arguments, "json")[1]))
    for text in (str(result), result.to_html(), json_text, run_cli(*arguments, "csv")[1]):
        assert "is read as numbers without" in " ".join(text.split())
        assert "counted once per repeat" in " ".join(text.split())
    with pytest.warns(wb.WekaBridgeWarning, match="once per repeat"):
        assert result.confusion().to_numpy().sum() == 3 * 60


def test_hard_outputs_keep_their_area_with_a_note():
    result = wb.evaluate("SMO", load_example_dataset("diabetes"))
    with pytest.warns(wb.WekaBridgeWarning, match="hard labels.*-M"):
        area = result.summary(metrics="roc_area").loc["pooled", "roc_area"]
    assert area == expect_close(np.mean(result.per_class()["recall"]))  # the area under a curve with one point
    assert wb.evaluate("SMO -M", load_example_dataset("diabetes")).notes == []
