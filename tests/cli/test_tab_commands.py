import csv
import io
import json

import pytest
from support import get_example_path

import wekabridge as wb

pytestmark = pytest.mark.platform

COMMANDS = {
    "cluster": (["iris", "-c", "SimpleKMeans -N 3", "--target", "class"], 150, "Iris-setosa"),
    "associate": (["weather.nominal", "-c", "Apriori -N 7"], 7, "outlook=overcast"),
    "select": (["iris", "-c", "InfoGainAttributeEval", "--folds", "3"], 4, "petalwidth"),
}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_format_has_the_result(name, run_cli, tmp_path):
    (data_name, *options), row_count, expected_text = COMMANDS[name]
    arguments = [name, get_example_path(data_name), *options]
    status, table, _ = run_cli(*arguments, "--plot", tmp_path / "chart.png", "--html", tmp_path / "page.html")
    outputs = {
        output_format: run_cli(*arguments, "--format", output_format)[1] for output_format in ("csv", "json", "weka")
    }
    assert status == 0
    assert max(map(len, table.splitlines())) <= 80
    assert all(
        expected_text in text for text in [table, (tmp_path / "page.html").read_text("utf-8"), *outputs.values()]
    )
    assert len(list(csv.DictReader(io.StringIO(outputs["csv"])))) == row_count
    assert json.loads(outputs["json"])["command"].startswith("weka.")
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


def test_assignments_have_the_id_column(write_file, run_cli):
    path = write_file("id,x\np1,1\np2,2\np3,8\np4,9\n")
    rows = list(csv.DictReader(io.StringIO(run_cli("cluster", path, "-c", "SimpleKMeans", "--format", "csv")[1])))
    expected = wb.find_clusters("SimpleKMeans", path).assignments
    assert [(row["id"], int(row["cluster"])) for row in rows] == list(
        zip(["p1", "p2", "p3", "p4"], expected, strict=True)
    )
    assert run_cli("cluster", path, "-c", "SimpleKMeans", "-o", path)[0] == 2


@pytest.mark.parametrize(
    ("flag", "name"),
    [
        ("--clusterers", "EM"),
        ("--associators", "FPGrowth"),
        ("--evaluators", "CfsSubsetEval"),
        ("--searches", "Ranker"),
    ],
)
def test_each_family_is_listed_with_its_options(run_cli, flag, name):
    assert f".{name}\n" in run_cli("classifiers", flag)[1]
    assert "Options:" in run_cli("classifiers", name)[1]


@pytest.mark.parametrize("command", ["cluster", "associate", "select"])
def test_repeated_scheme_is_rejected(command, run_cli):
    status, _, errors = run_cli(command, get_example_path("vote"), "-c", "EM", "-c", "Canopy")
    assert (status, "accepts one" in errors) == (2, True)
