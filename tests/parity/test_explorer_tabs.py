"""The Cluster, Associate and Select attributes tabs, against captures from the Explorer."""

import pytest
from support import TAB_CASES, get_example_path, split_lines_without_timings

import wekabridge as wb


def run_case(case):
    path = get_example_path(case["data"])
    if case["tab"] == "cluster":
        options = {"ignore": case.get("ignore"), "target": case.get("target"), "train_percent": case.get("percent")}
        return wb.find_clusters(case["scheme"], path, **options)
    if case["tab"] == "associate":
        return wb.mine_rules(case["scheme"], path)
    split = wb.Stratified(case["folds"], case["seed"]) if case["mode"] == "cv" else None
    return wb.select_attributes(case["evaluator"], wb.load(path, case["target"]), case["search"], split)


@pytest.mark.parametrize("case", TAB_CASES, ids=lambda case: case["name"])
def test_report_equals_the_explorers(case):
    assert split_lines_without_timings(run_case(case).weka_report()) == split_lines_without_timings(case["text"])


def test_bare_names_have_the_defaults_of_the_gui():
    path = get_example_path("weather.nominal")
    assert " -P " in wb.find_clusters("HierarchicalClusterer", path).command
    assert "ReplaceMissingValues" in wb.mine_rules("FilteredAssociator", path).command
    assert " -T " in wb.select_attributes("ClassifierSubsetEval", path).command
