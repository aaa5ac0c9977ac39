import json
import math

import pytest

from wekabridge.rendering.records import stream_csv, stream_json

BLOCKS = [{"=a": ["x\n", "=1"], "p": [0.1, 1e-300]}, {"=a": [None], "p": [math.nan]}]


@pytest.mark.parametrize("block_count", [0, 1, 2])
def test_json_stream_equals_the_indented_document(block_count):
    records = [{"=a": "x\n", "p": 0.1}, {"=a": "=1", "p": 1e-300}, {"=a": None, "p": None}]
    expected = json.dumps(records[: [0, 2, 3][block_count]], indent=2) + "\n"
    assert "".join(stream_json(BLOCKS[:block_count])) == expected


def test_csv_stream_has_one_header_and_escapes_formulas():
    assert "".join(stream_csv(BLOCKS)) == "'=a,p\n\"x\n\",0.1\n'=1,1e-300\n,\n"


def test_streams_without_rows():
    assert "".join(stream_csv([{"a": []}])) == "a\n"
    assert "".join(stream_json([{"a": []}])) == "[]\n"
