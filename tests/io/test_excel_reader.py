import datetime

import pytest
from openpyxl import Workbook
from support import convert_to_rows

import wekabridge as wb
from wekabridge.errors import DataError

pytestmark = pytest.mark.platform

ROWS = [
    ["size", "day", "code", "y"],
    [0.1 + 0.2, datetime.datetime(2021, 3, 4), "a;b", "no"],
    [1234.567, datetime.datetime(2021, 4, 3, 10, 30), 'x "y"', "yes"],
    [None, None, "a;b", "no"],
]
CSV_TEXT = 'size,day,code,y\n0.3,2021-03-04,a;b,no\n1234.567,2021-04-03 10:30,"x ""y""",yes\n,,a;b,no\n'


def write_workbook(path, **rows_by_sheet):
    workbook = Workbook()
    for name, rows in rows_by_sheet.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(path)
    return path


@pytest.mark.parametrize(
    "rows", [ROWS, [["Survey 2021"], [], *ROWS[:2], [], *ROWS[2:], []], [[], *([None, *row] for row in ROWS)]]
)
def test_sheet_gives_the_data_of_the_csv_file(tmp_path, write_file, rows):
    data = wb.load(write_workbook(tmp_path / "data.xlsx", survey=rows))
    expected = wb.load(write_file(CSV_TEXT))
    assert (data.attributes, convert_to_rows(data)) == (expected.attributes, convert_to_rows(expected))


def test_sheet_is_selected_by_name_or_index(tmp_path, run_cli):
    path = write_workbook(tmp_path / "data.xlsx", cover=[["Survey"], ["2021"]], first=ROWS, second=ROWS[:3])
    assert "'first' is read. For 'second', 'cover', set sheet=" in wb.load(path).notes[0]
    assert len(wb.load(path, sheet="second")) == len(wb.load(path, sheet=3)) == 2
    assert "2 rows" in run_cli("info", path, "--sheet", "second")[1]
    with pytest.raises(DataError, match="Did you mean second"):
        wb.load(path, sheet="secnd")


def test_distant_cell_and_damaged_file_raise(tmp_path, write_file):
    workbook = Workbook()
    workbook.active["A1"] = workbook.active["XFD1048576"] = 1
    workbook.save(tmp_path / "sparse.xlsx")
    with pytest.raises(DataError, match="limit of 50,000,000 cells"):
        wb.load(tmp_path / "sparse.xlsx")
    with pytest.raises(DataError, match="not a readable Excel workbook"):
        wb.load(write_file((tmp_path / "sparse.xlsx").read_bytes()[:500], "cut.xlsx"))
