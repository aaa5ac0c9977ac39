import csv
import io
import string
from datetime import UTC, datetime, timedelta, timezone

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas import Timestamp
from support import (
    convert_to_rows,
    get_example_path,
    load_example_dataset,
    read_explorer_output,
    run_python,
    run_weka_command_line,
)

import wekabridge as wb
from wekabridge.errors import DataError
from wekabridge.io import arrow, dates, text_columns
from wekabridge.io.arrow import create_string_array
from wekabridge.io.column_types import ColumnSpec
from wekabridge.io.csv_options import CsvOptions
from wekabridge.io.csv_table import parse_table
from wekabridge.io.plain_columns import parse_plain_column

pytestmark = pytest.mark.platform


@pytest.mark.parametrize(
    "text",
    [
        "x,day,y\n1234.5,2021-01-31,b\n?,2021-02-01,a\n-0.25,,b\n",
        "x;day;y\r\n1.234,5;31.01.2021;b\r\nNA;01.02.2021;a\r\n-0,25;;b\r\n",
        "x\tday\ty\r1234.5\t1/31/2021\tb\r#N/A\t2/1/2021\ta\r−0.25\tn/a\tb",
        'Survey, 2021\n\nx , day , y\n\n"1,234.5" , 31 Jan 2021 , "b" \n,,\n null , 1 Feb 2021 , a\n-.25 , ? , b\n\n',
        "Survey,,,\n,,,\nx,day,y,\n1.2345E3,2021-01-31T09:00+09:00,b,\n,2021/02/01,a,\n-0.25,,b,\n",
    ],
)
def test_dialects_give_the_same_data(write_file, text):
    data = wb.load(write_file(text))
    expected_rows = [[1234.5, Timestamp("2021-01-31"), "b"], [None, Timestamp("2021-02-01"), "a"], [-0.25, None, "b"]]
    assert (data.names, data.labels, convert_to_rows(data)) == (["x", "day", "y"], ["b", "a"], expected_rows)


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("x,y\n1.5,a\n\n2.5,b\nabout 3,a\n", "line 5: column 'x' has 'about 3'"),
        ('x,y\n"1,234",a\n"2,500",b\n', "line 2.*decimals or thousands"),
        ("x;y\n1.234;a\n999;b\n", "line 2.*decimals or thousands"),
        ("x,y\n01/02/2021,a\n03/04/2021,b\n", "line 2.*day and month is ambiguous"),
        ("x,y\n2021-01-01,a\n2021-01-02,b\n2021-02-30,a\n", "line 4.*among dates"),
        ("x,y\n50%,a\n0.2,b\n", "one unit"),
        ("x,y\n€5,a\n-$2,b\n", "one unit"),
        ("5.1,3.5,a\n4.9,3.0,a\n", "header=False"),
        ('x,y\n1,"cut\n2,b\n', "line 2.*never closed"),
        ("x,y\n" + "1,a\n" * 300 + '1,"cut\n2,b\n', "line 302.*never closed"),
        ("x,x\n1,2\n", "Two columns are named 'x'"),
        ("\n\n", "empty"),
    ],
    ids=lambda value: value[:24],
)
def test_ambiguous_file_raises(write_file, text, expected_message):
    with pytest.raises(DataError, match=expected_message):
        wb.load(write_file(text))


@given(st.lists(st.tuples(*[st.text('ab ,"\n', max_size=4)] * 2), min_size=1), st.booleans())
def test_cells_match_the_csv_module(rows, has_ragged_row):
    """A ragged row selects the general parser instead of Arrow's."""
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_ALL).writerows([("x", "y"), *rows])
    text = buffer.getvalue() + (",,,\n" if has_ragged_row else "")
    table = parse_table(text, "data.csv", CsvOptions(header=True, sep=","))
    actual_rows = list(zip(*(column.to_pylist() for column in table.columns), strict=True))
    assert actual_rows == [row for row in rows if "".join(row).strip()]


@given(st.datetimes(datetime(1800, 1, 1), datetime(2200, 1, 1)), st.integers(-720, 720))
def test_dates_match_the_datetime_module(local_time, offset_minutes):
    zoned_time = local_time.replace(tzinfo=timezone(timedelta(minutes=offset_minutes)))
    truncated_time = local_time.replace(second=0, microsecond=0, tzinfo=UTC)
    cases = [
        ("ymd", zoned_time.isoformat(), zoned_time),
        ("dmy", truncated_time.strftime("%d.%m.%Y %H:%M"), truncated_time),
        ("mdy", truncated_time.strftime("%B %d, %Y %I:%M %p"), truncated_time),
    ]
    for order, text, expected_time in cases:
        [milliseconds] = dates.parse_dates(arrow.create_string_array([text]))[order]
        assert milliseconds == (expected_time - datetime(1970, 1, 1, tzinfo=UTC)) / timedelta(milliseconds=1)


def test_file_saved_by_weka(tmp_path):
    path = tmp_path / "a.csv"
    run_weka_command_line(tmp_path, "weka.core.converters.CSVSaver", "-i", get_example_path("credit-g"), "-o", path)
    assert convert_to_rows(wb.load(path)) == convert_to_rows(load_example_dataset("credit-g"))


def test_similar_labels_emit_a_warning(write_file):
    with pytest.warns(wb.WekaBridgeWarning, match="'Yes' / 'yes'"):
        wb.load(write_file("x,y\nYes,a\nyes,b\nno,a\n"))


def test_csv_gives_the_explorers_metrics(tmp_path):
    load_example_dataset("iris").save(tmp_path / "iris.csv")
    assert wb.reproduce(read_explorer_output("j48-iris-cv10"), tmp_path / "iris.csv").matches


def test_very_long_field(write_file):
    data = wb.load(write_file("pos," + "word " * 400_000), header=False, target=0)
    assert len(data.to_frame().iloc[0, 1]) == 2_000_000


def test_reading_does_not_import_pandas(write_file):
    path = write_file('x,day,y\n"1,234.5",2021-01-31,b\nNA,2021-02-01,a\n')
    assert run_python(f"import sys; print(len(wb.load({str(path)!r})), 'pandas' in sys.modules)") == "2 False\n"


def test_digits_of_another_script_are_numbers(write_file):
    path = write_file("x,y\n\u0661\u0662,a\n\u0663,b\n")
    assert wb.load(path).to_frame()["x"].tolist() == [12, 3]


PLAIN_NUMBERS = st.from_regex(
    r"[-+]?\d{0,5}[.,]?\d{0,14}(e-?\d)?|NA|nan|\?|inf|-|0x1|", fullmatch=True, alphabet=string.printable
)
PLAIN_DATES = st.from_regex(
    r"(2021|0001|1969)-(01|02|13)-(01|30)([ T](09|24)(:05(:07(\.\d{1,7})?)?)?Z?)?|NA",
    fullmatch=True,
    alphabet=string.printable,
)


@settings(max_examples=400)
@given(
    st.lists(PLAIN_NUMBERS, min_size=1, max_size=3) | st.lists(PLAIN_DATES, min_size=1, max_size=2),
    st.sampled_from(".,"),
)
def test_fast_path_gives_the_values_of_the_general_parser(texts, decimal):
    cells, number_format = create_string_array(texts), text_columns.NumberFormat(inferred_decimal=decimal)
    column = text_columns.convert_plain_column(ColumnSpec("x"), parse_plain_column(cells, decimal))
    if column is not None:
        attribute, values = text_columns._ColumnParser(ColumnSpec("x"), cells, number_format, str).parse()
        assert (column[0], column[0].date_order) == (attribute, attribute.date_order)
        np.testing.assert_array_equal(column[1], values)


@pytest.mark.parametrize(("separator", "decimal"), [(",", "."), (";", ",")])
def test_long_columns_are_read_as_pandas_reads_them(tmp_path, separator, decimal):
    generator = np.random.default_rng(3)
    expected = pd.DataFrame(generator.normal(size=(25_000, 2)), columns=["a", "b"])
    expected.loc[24_000, "a"] = np.nan
    expected["time"] = pd.date_range("1960-01-01", periods=len(expected), freq="98765s", unit="us")
    expected.to_csv(tmp_path / "data.csv", index=False, na_rep="NA", sep=separator, decimal=decimal)
    pd.testing.assert_frame_equal(wb.load(tmp_path / "data.csv", target=False).to_frame(), expected, check_exact=True)
