"""Rows as CSV, xlsx and Parquet files."""

import csv
import stat
from contextlib import closing
from datetime import UTC, date, datetime
from decimal import Decimal

import openpyxl
import psycopg2
import pytest
from extract_reading import csv_rows, manifest_of, parquet_rows
from python_calamine import CalamineWorkbook

from quad.errors import QuadError
from quad.extracts.file_format import Format
from quad.extracts.files import write_files
from quad.extracts.series import Series

TEXTS = ["=1+1", "'=1+1", "''", "@SUM(A1)", "-x", "+1", "\t=1", "007", "", None, "NULL", "\\."]
TEXTS += ['a,"b"\r\nc', " é😀 ", "{=1+1}", "https://example.edu", "<r>x</r>", "%s {0}"]


@pytest.fixture(scope="module")
def database(new_database):
    return new_database()


@pytest.fixture
def write(database, tmp_path):
    def write(query, file_format, *parameters, **options):
        with closing(psycopg2.connect(database)) as connection:
            cursor = connection.cursor()
            cursor.execute("set datestyle = 'German'; set timezone = 'Asia/Kathmandu'")
            query = cursor.mogrify(query, parameters or None).decode()
            write_files(cursor, {"rows": query}, tmp_path / "out", Format(file_format), **options)
        return tmp_path / "out" / f"rows.{file_format}"

    return write


def test_csv_text_is_no_formula_and_can_be_got_back(write):
    path = write("select unnest(%s) as text", "csv", TEXTS)
    assert csv_rows(path, ["text"]) == [(text,) for text in TEXTS]
    with path.open(newline="") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@\t"))] == ["+1"]


def test_parquet_text_is_as_it_was_however_long(write):
    texts = [*TEXTS, '"' * 5_000_000]
    assert parquet_rows(write("select unnest(%s)", "parquet", texts)) == [(t,) for t in texts]


def test_xlsx_text_is_in_text_cells(write):
    path = write('select unnest(%s) as "=heading", 1 as one', "xlsx", TEXTS)
    cells = [row[0] for row in openpyxl.load_workbook(path).active.iter_rows()]
    assert {cell.data_type for cell in cells if cell.value} == {"s"}
    assert not any(cell.hyperlink for cell in cells)
    read = CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False)
    assert [row[0] for row in read.to_python()] == ["=heading", *(text or "" for text in TEXTS)]


VALUES = """
    select -12.30::numeric(17, 2) as amount, 12345678901234567.89 as large, 1 / 3.0 as ratio,
        9007199254740993 as id, 7 as line_key, 'NaN'::numeric as nan, 1e40 as huge, true as flag,
        date '1900-01-01' as first, date '1899-12-31' as early, date 'infinity' as never,
        timestamptz '2026-03-16 10:00:01+02' as at, array[1, 2] as list, null::numeric as absent
"""


def test_parquet_values_are_exact(write):
    path = write(VALUES, "parquet")
    assert parquet_rows(path)[0] == (
        *(Decimal("-12.30"), Decimal("12345678901234567.89"), Decimal("0." + "3" * 20)),
        *(9007199254740993, 7, "NaN", "1" + "0" * 40, True, date(1900, 1, 1), date(1899, 12, 31)),
        *("infinity", datetime(2026, 3, 16, 8, 0, 1, tzinfo=UTC), "{1,2}", None),
    )
    totals = manifest_of(path.parent)["files"][0]["totals"]
    assert (totals["large"], totals["absent"]) == ("12345678901234567.89", "0")
    assert "line_key" not in totals


def test_xlsx_has_text_for_what_excel_would_spoil(write):
    _, row = openpyxl.load_workbook(write(VALUES, "xlsx")).active.values
    assert row == (
        *(-12.3, "12345678901234567.89", 0.333333333333333, "9007199254740993", 7, "NaN", 1e40),
        *(True, datetime(1900, 1, 1), "1899-12-31", "infinity", datetime(2026, 3, 16, 8, 0, 1)),
        *("{1,2}", None),
    )


@pytest.mark.parametrize(
    ("query", "file_format", "message"),
    [
        ("select generate_series(1, 1048576) as line_key", "xlsx", "holds 1,048,575"),
        ("select repeat('x', 32768) as note", "xlsx", "row 1, note is longer"),
        ("select 1 as a, 2 as a", "parquet", "2 columns named 'a'"),
        ('select 1 as "=a"', "csv", "would run the heading"),
        ("select", "csv", "no column"),
    ],
)
def test_what_is_refused_leaves_nothing(write, tmp_path, query, file_format, message):
    with pytest.raises(QuadError, match=message):
        write(query, file_format)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("file_format", list(Format))
@pytest.mark.parametrize(("shared", "modes"), [(False, (0o700, 0o600)), (True, (0o750, 0o640))])
def test_files_are_private_unless_shared(write, file_format, shared, modes):
    path = write("select 1.5 as amount where false", file_format, group_may_read=shared)
    assert stat.S_IMODE(path.parent.stat().st_mode) == modes[0]
    found = {file.name: stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()}
    assert found == {path.name: modes[1], "manifest.json": modes[1]}
    with pytest.raises(QuadError, match="there already"):
        write("select 1", file_format)


def test_a_series_sweeps_up_and_never_goes_on_from_an_older_extract(tmp_path):
    (tmp_path / ".unfinished-x").mkdir()
    with Series.locked(tmp_path) as series:
        for _ in range(3):
            with series.adding() as path:
                path.mkdir()
                (path / "manifest.json").touch()
        series.keep_newest(2)
        assert sorted(path.name for path in tmp_path.iterdir()) == [".last", "000002", "000003"]
        series.last.rename(tmp_path / "collected")
        assert series.last is None
        with series.adding() as path:
            assert path.name == "000004"
