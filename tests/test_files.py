import gzip

import pytest
from support import convert_to_rows, load_example_dataset

import wekabridge as wb
from wekabridge import files, validation
from wekabridge.errors import DataError

pytestmark = pytest.mark.platform


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize(
    ("name", "header"),
    [("a.arff", "@relation r\r\n@attribute x real\r\n@attribute y {Łódź}\r\n@data"), ("a.txt", "x\ty")],
)
def test_byte_order_mark_determines_the_encoding(write_file, name, header, encoding):
    path = write_file(f"\ufeff{header}\r\n1\tŁódź\r\n".encode(encoding), name)
    assert convert_to_rows(wb.load(path)) == [[1, "Łódź"]]
    assert convert_to_rows(wb.load(path, encoding="cp1252")) == [[1, "Łódź"]]


def test_unknown_encoding_raises(write_file):
    with pytest.raises(DataError, match="encoding must be the name of a text encoding"):
        wb.load(write_file("\ufeffx,y\n1,a\n"), encoding="ansi-1")


def test_failed_write_preserves_the_existing_file(write_file):
    path = write_file("old")
    with pytest.raises(DataError, match="not valid Unicode"), files.write_text_atomically(path) as file:
        file.write("new\ud800")
    assert [entry.read_text() for entry in path.parent.iterdir()] == ["old"]


def test_write_to_a_missing_directory_names_the_cause(tmp_path):
    with pytest.raises(DataError, match="its directory exists"):
        load_example_dataset("iris").save(tmp_path / "missing" / "iris.arff")


@pytest.mark.parametrize("limit_name", ["MAX_FILE_BYTES", "MAX_LINE_LENGTH"])
def test_size_limits_apply_to_decompressed_content(write_file, monkeypatch, limit_name):
    monkeypatch.setattr(validation, limit_name, 1_000_000)
    with pytest.raises(DataError, match="limit of 1,000,000"):
        wb.load(write_file(gzip.compress(b"x" * 3_000_000), "a.csv.gz"))
