"""Users' text remains text in every output format."""

import io
import json
from html.parser import HTMLParser

import pandas as pd
import pytest
from rich.cells import cell_len
from support import SPECIAL_LABELS, create_special_label_dataset, create_special_label_study, load_example_dataset

import wekabridge as wb
from wekabridge.rendering.records import render_json

pytestmark = pytest.mark.filterwarnings("ignore:Glyph")


class ParsedPage(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags = set()
        self.urls = []
        self.text = ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.urls += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def create_special_label_result():
    return wb.evaluate("J48", create_special_label_dataset(), wb.Stratified(3, repeats=2))


def create_special_label_clustering():
    return wb.find_clusters("SimpleKMeans", create_special_label_dataset(), target=-1)


def create_special_label_rules():
    return wb.mine_rules("Apriori -N 20", pd.DataFrame({"a": SPECIAL_LABELS * 4, "b": SPECIAL_LABELS * 4}))


@pytest.mark.parametrize(
    "create_object",
    [
        create_special_label_result,
        create_special_label_study,
        create_special_label_clustering,
        create_special_label_rules,
    ],
)
def test_page_is_self_contained(create_object, tmp_path):
    create_object().to_html(tmp_path / "page.html")
    page = ParsedPage((tmp_path / "page.html").read_text("utf-8"))
    assert "script" not in page.tags
    assert page.urls
    assert all(url.startswith("data:image/") for url in page.urls)
    for expected_text in (SPECIAL_LABELS[0], "Cross-check passed", "Weka 3.9.6", "wekabridge "):
        assert expected_text in page.text


@pytest.mark.parametrize(
    "create_object", [create_special_label_dataset, create_special_label_result, create_special_label_study]
)
def test_notebook_display(create_object):
    assert ParsedPage(create_object()._repr_html_()).tags & {"table", "script"} == {"table"}


def test_terminal_text_fits_80_columns_and_has_no_escape_sequence():
    regression_result = wb.evaluate("M5P", load_example_dataset("cpu"))
    for text in map(
        str,
        [
            create_special_label_result(),
            create_special_label_study(),
            regression_result,
            create_special_label_clustering(),
            create_special_label_rules(),
        ],
    ):
        assert max(map(cell_len, text.splitlines())) <= 80
        assert "\x1b" not in text


def test_csv_latex_and_markdown():
    study = create_special_label_study()
    assert pd.read_csv(io.StringIO(study.format("csv")))["learner"][1] == "'" + SPECIAL_LABELS[1]
    assert r"=1+1 \$\textbackslash{}bad\{\$ {[}bold{]}" in study.format("latex")
    assert "&lt;script>" in study.format("markdown")
    assert "<script>" not in study.format("markdown")


def test_json_has_null_for_nan():
    assert json.loads(render_json({"a": [float("nan")]})) == {"a": [None]}
