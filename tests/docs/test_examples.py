import runpy
import sys

import pytest
from support import ROOT_DIRECTORY, get_example_path

EXAMPLE_DIRECTORY = ROOT_DIRECTORY / "examples"
EXPECTED_TEXTS = {
    "clinical_study": "ci_upper",
    "tutorial": "0.6602",
    "holdout_or_folds": "mean 72.52, standard deviation 3.41",
    "compare_with_sklearn": "t-test",
    "language_id": "Italian",
    "sentiment": "sick",
}


@pytest.mark.parametrize("path", sorted(EXAMPLE_DIRECTORY.glob("*.py")), ids=lambda path: path.stem)
def test_example_prints_its_result(path, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [str(path)])
    runpy.run_path(str(path), run_name="__main__")
    assert EXPECTED_TEXTS[path.stem] in capsys.readouterr().out


def test_language_that_is_absent_from_training_has_zero_recall_and_no_precision():
    example = runpy.run_path(str(EXAMPLE_DIRECTORY / "language_id.py"))
    precisions = example["calc_precision"](get_example_path("languages_test.csv"))
    recalls = example["calc_recall"](get_example_path("languages_test.csv"))
    assert "Italian" not in precisions
    assert (recalls["Italian"], recalls["Russian"], len(recalls)) == (0, 1, 6)
    ax = example["plot_pnr"](precisions, recalls, ["Italian"])
    assert [text.get_text() for text in ax.texts] == ["n/a", "0.00"]
