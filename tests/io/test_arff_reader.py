import gzip

import arff
import numpy as np
import pytest
from support import FIXTURE_DIRECTORY, ROOT_DIRECTORY, convert_to_rows, get_example_path, load_example_dataset

import wekabridge as wb
from wekabridge.errors import DataError

pytestmark = pytest.mark.platform


@pytest.mark.parametrize("path", sorted((ROOT_DIRECTORY / "arff_data").glob("*.arff")), ids=lambda path: path.name)
def test_example_file_matches_liac_arff(path):
    expected = arff.loads(path.read_text())
    assert convert_to_rows(wb.load(path)) == expected["data"]
    assert wb.load(expected).to_liac()["data"] == expected["data"]


@pytest.mark.parametrize("line_ending", ["\n", "\r\n", "\r"])
def test_compressed_file_with_weights_and_special_characters_in_its_name(write_file, line_ending):
    text = (FIXTURE_DIRECTORY / "inputs/weights/a.arff").read_text().replace(",{heavy}", "").replace("\n", line_ending)
    data = wb.load(write_file(gzip.compress(text.encode()), "${HOME} é.txt.gz"))
    assert convert_to_rows(data) == [[1, 2, "no"], [3, 4, "yes"]]
    assert data.weights.tolist() == [5, 1]


def test_parallel_parsing_preserves_row_order_and_line_numbers(write_file):
    rows = "".join(f"{index},p\n" for index in range(400_000))
    text = f"@relation r\n@attribute a real\n@attribute y {{p}}\n@data\n{rows}"
    np.testing.assert_array_equal(wb.load(write_file(text, "a.arff")).to_frame()["a"], np.arange(400_000))
    for invalid_row in ("399000,q", "399000,p,p", "399000f,p"):
        with pytest.raises(DataError, match="line 399005"):
            wb.load(write_file(text.replace("399000,p", invalid_row), "a.arff"))


def test_extra_commas_are_skipped_if_many_rows_confirm_the_header(write_file):
    text = get_example_path("iris").read_text().replace("5.1,3.5,", "5.1,,3.5,")
    with pytest.warns(wb.WekaBridgeWarning, match="Extra commas"):
        data = wb.load(write_file(text, "a.arff"))
    assert convert_to_rows(data) == convert_to_rows(load_example_dataset("iris"))


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("", "end of file"),
        ("@relation r\n@attribute a numeric", "end of file"),
        ("@relation r\n@attribute bag relational\n@attribute a real\n@end bag\n@data\n", "'bag' is relational"),
        ("@relation r\n@attribute a real\n@data\n0x1p3\n", "line 4"),
        ("@relation r\n@attribute a real\n@data\n{0 1} 2\n", "line 4"),
    ],
)
def test_invalid_syntax_raises(write_file, text, expected_message):
    with pytest.raises(DataError, match=expected_message):
        wb.load(write_file(text, "a.arff"))
