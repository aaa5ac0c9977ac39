"""Reports against output that was captured from the Explorer."""

import pytest
from support import EXPLORER_CASES, get_example_path, read_explorer_output, split_lines_without_timings

import wekabridge as wb


def create_splitter(case):
    if case["test_mode"] == "cv":
        return wb.Stratified(case["folds"], case["seed"])
    if case["test_mode"] == "split":
        return wb.Holdout(case["percent"], case.get("seed", 1), preserve_order="preserve_order" in case)
    return wb.TrainingSet()


@pytest.mark.parametrize("case", EXPLORER_CASES, ids=lambda case: case["name"])
def test_report_matches_line_for_line(case):
    data = wb.load(get_example_path(case["data"]), target=case.get("class_attribute"))
    if "filter" in case:
        data = data.apply_filter(case["filter"])
    report = wb.evaluate(case["classifier"], data, create_splitter(case)).weka_report()
    assert split_lines_without_timings(report) == split_lines_without_timings(read_explorer_output(case["name"]))
