"""Files that other readers misread give the right cells, or an error that names the line and the cause."""

import pytest
from pandas import Timestamp
from support import FIXTURE_DIRECTORY, convert_to_rows

import wekabridge as wb
from wekabridge.errors import DataError

pytestmark = pytest.mark.platform

INPUT_DIRECTORY = FIXTURE_DIRECTORY / "inputs"
EXPECTED_ROWS = {
    "bom/a.arff": [[1, 2, "no"]],
    "bom/a.csv": [[1, "no"], [2, "yes"]],
    "charset/utf8.arff": [["Bär", "no"], ["Bör", "yes"]],
    "csv-apostrophe/a.csv": [["baker's dozen", "no"], ["plain", "yes"]],
    "csv-apostrophe/backslash.csv": [["C:\\new\\table", "no"], ["plain", "yes"]],
    "csv-apostrophe/doubled-quote.csv": [['a "big" one', "no"], ["plain", "yes"]],
    "csv-empty-column/a.csv": [[1, None, "no"], [2, None, "yes"]],
    "empty-field/shift.arff": [[1, 7]],
    "csv-late-text/a.csv": [*([number, "no"] for number in range(120)), [None, "yes"]],
    "csv-na/a.csv": [[1.5, "no"], [None, "yes"], [2.5, "no"]],
    "csv-percent/a.csv": [[1, 50, "no"], [2, 20, "yes"]],
    "csv-ragged/pandas-index.csv": [[1, "no"], [2, "yes"]],
    "date/dst.arff": [[Timestamp("2021-01-10 12:00"), "no"], [Timestamp("2021-03-28 02:30"), "yes"]],
    "date/month-name.arff": [[Timestamp("2021-10-10"), "no"]],
    "date/two-digit-year.arff": [[Timestamp("2031-01-05"), "no"]],
    "decimal-comma/quoted.csv": [[1.5, "no"], [3.5, "yes"]],
    "decimal-comma/semicolon.csv": [[1.5, 2, "no"], [3.5, 4, "yes"]],
    "extension/UPPER.ARFF": [[1, 2, "no"]],
    "extension/table.txt": [[1, "no"]],
    "integer-type/fraction.arff": [[1.5, "no"]],
    "integer-type/range.arff": [[1, "no"]],
    "newline-in-text/a.csv": [["two\nlines", "no"], ["plain", "yes"]],
    "numeric-class/a.csv": [[number, "01"[number > 5]] for number in range(12)],
    "odd-numbers/a.csv": [["12F", "01234", "no"], ["3D", "1234", "yes"]],
    "percent-sign/a.arff": [[1, 50], [2, 0.7]],
    "quoted-question-mark/a.arff": [["?", "no"], [None, "no"], ["x", "yes"]],
    "sparse-nominal/a.arff": [["red", "yes"], ["blue", "no"]],
    "trailing-comma/a.arff": [[1, 2, "no"], [3, 4, "yes"]],
    "truncated/midnumber.arff": [[1, 1250], [2, 12]],
}
EXPECTED_ERRORS = {
    "charset/latin1.arff": "encoding=",
    "charset/latin1.csv": "encoding=",
    "csv-ragged/long.csv": "line 3",
    "date/offset-ignored.arff": r"line 5: column 'v' has '2021-01-10T12:00:00\+09:00'",
    "date/tail-ignored.arff": "line 5: column 'v'",
    "decimal-comma/a.arff": "line 5.*wrong number of values",
    "duplicate-label/a.arff": "line 2.*duplicate labels",
    "csv-label-none/a.csv": "line 3.*na_values=",
    "empty-field/short.arff": "line 6.*wrong number of values",
    "extra-value/joined-rows.arff": "line 6.*7 for 3",
    "extra-value/one.arff": "line 6.*4 for 3",
    "extra-value/two.arff": "line 6.*5 for 3",
    "odd-numbers/a.arff": "line 5: column 'v' is numeric, but has '3d'",
    "sparse-string/a.arff": "line 6.*string column 'v'",
    "truncated/cut.arff.gz": "truncated",
    "truncated/midquote.arff": "line 6.*never closed",
    "truncated/midrow.arff": "line 8",
    "truncated/midrow.csv": "line 4",
    "undeclared-label/a.arff": "line 7: column 'y' has 'Yes'",
    "weights/a.arff": "line 7.*heavy",
}


@pytest.mark.parametrize("name", EXPECTED_ROWS)
def test_valid_file_has_the_expected_rows(name):
    assert convert_to_rows(wb.load(INPUT_DIRECTORY / name)) == EXPECTED_ROWS[name]


@pytest.mark.parametrize("name", EXPECTED_ERRORS)
def test_invalid_file_raises(name):
    file_name = name.partition("/")[2]
    with pytest.raises(DataError, match=f"{file_name}.*{EXPECTED_ERRORS[name]}"):
        wb.load(INPUT_DIRECTORY / name)


@pytest.mark.parametrize(
    ("name", "expected_note"),
    [
        ("csv-percent/a.csv", "'share'"),
        ("csv-ragged/pandas-index.csv", "dropped"),
        ("date/two-digit-year.arff", "two-digit"),
    ],
)
def test_assumption_emits_a_warning(name, expected_note):
    with pytest.warns(wb.WekaBridgeWarning, match=expected_note):
        wb.load(INPUT_DIRECTORY / name)


@pytest.mark.parametrize("name", ["latin1.arff", "latin1.csv"])
def test_encoding_option_is_applied(name):
    data = wb.load(INPUT_DIRECTORY / "charset" / name, encoding="latin-1")
    assert convert_to_rows(data) == EXPECTED_ROWS["charset/utf8.arff"]
