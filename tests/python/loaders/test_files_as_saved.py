"""The shipped tables, from files as people and programs save them."""

import gzip
import io
import json
import zipfile
from datetime import date, datetime
from decimal import Decimal

import pyarrow as pa
import pytest
import xlwt
from file_reading import read_rows, saved, workbook
from pyarrow import parquet

from loaders.declarations import FileFormat
from loaders.errors import LoadError
from loaders.files import delimited, limits
from loaders.sources_yaml import read_systems
from quad.scaffold import TEMPLATE

TITLES = ["date", "department", "account", "supplier", "amount"]
HEADER = ",".join(TITLES) + "\n"
CLEAN = HEADER + "2024-01-15,Art,0071,Café Zoë,1234.50\n2024-02-03,Law,0072,Acme,-0.30\n"
ROWS = [
    (date(2024, 1, 15), "Art", "0071", "Café Zoë", Decimal("1234.5")),
    (date(2024, 2, 3), "Law", "0072", "Acme", Decimal("-0.3")),
]
CELLS = [
    [datetime(2024, 1, 15, 9, 30), "Art", "0071", "Café Zoë", 1234.5],
    [date(2024, 2, 3), "Law", "0072", "Acme", -(0.1 + 0.2)],
]
GRANTS = "username,subject,source_system,scope,code,starts_on,ends_on\n"


@pytest.fixture(scope="module")
def shipped():
    systems = ("spending", "roles")
    return {s: read_systems(TEMPLATE / "models/staging" / s)[s].tables[0] for s in systems}


@pytest.fixture
def read(tmp_path, shipped):
    def rows(content, name="t.csv", **files):
        table = shipped["spending"]
        form = FileFormat.model_validate(dict(table.files) | files)
        found = read_rows(tmp_path, content, table.model_copy(update={"files": form}), name)
        return [(*row[1:-1], row[-1] and Decimal(row[-1])) for row in found]

    return rows


def dated(*dates):
    return "date;amount\n" + "".join(f"{each};1\n" for each in dates)


def priced(*amounts):
    return "date;amount\n" + "".join(f"2024-01-01;{each}\n" for each in amounts)


def zipped(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def as_parquet():
    file = io.BytesIO()
    parquet.write_table(pa.table(list(map(list, zip(*ROWS, strict=True))), TITLES), file)
    return file.getvalue()


def as_xls():
    book = xlwt.Workbook()
    sheet, dates = book.add_sheet("Sheet1"), xlwt.easyxf(num_format_str="D/M/YY")
    for row, cells in enumerate([TITLES, *CELLS]):
        for place, cell in enumerate(cells):
            sheet.write(row, place, cell, *[dates] * isinstance(cell, date))
    return saved(book)


def as_json_lines():
    records = (dict(zip(TITLES, row, strict=True)) | {"more": {"n": [1]}} for row in CELLS)
    return "\n\n".join(json.dumps(record, default=str) for record in records)


SAVED = {
    "aliases": lambda: CLEAN.replace(HEADER, "Paid_Date,DEPT,Expense type,Vendor,Amount (£)\n"),
    "spaces and accents": lambda: CLEAN.replace("é ", "e\u0301\xa0").replace("Law", " Law "),
    "remarks": lambda: "```\n" + CLEAN.replace(HEADER, HEADER + ",,,,$\n") + ",,xxx,,\n```\n",
    "total": lambda: CLEAN + 'Grand total,,143,,"$1,234.20"\n',
    "dated total": lambda: CLEAN + "2024-02-29,,,Total,1234.20\n",
    "total of a year": lambda: CLEAN + "2024 total,,,,1234.20\n",
    "spare delimiters": lambda: CLEAN.replace("-0.30", "-0.30,,"),
    "end-of-file mark": lambda: CLEAN + "\x1a",
    "bare total": lambda: CLEAN + ",,,,\n,,,,1234.2\n",
    "subtotals": lambda: (
        CLEAN.replace("2024-02", ",Art Total,,,1234.5\n2024-02") + ",Law Total,,,-.3\n,,,,1234.2\n"
    ),
    "xlsx": lambda: workbook(notes=[["Hi"]], b=[["Title"], [], TITLES, *CELLS, ["Total"]]),
    "xls": as_xls,
    "parquet": as_parquet,
    "json lines": as_json_lines,
    "json exponent": lambda: as_json_lines().replace("1234.5", "1.2345E+03"),
    "gzip": lambda: gzip.compress(CLEAN.encode()),
    "zip": lambda: zipped(**{"a/b.xlsx": workbook(b=[TITLES, *CELLS]), "__MACOSX/._b": "x"}),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved_the_rows_are_the_same(read, way):
    assert read(SAVED[way]()) == ROWS


@pytest.mark.parametrize(
    "written",
    [
        ("15/01/2024", "03/02/2024"),
        ("1/15/24", "2/3/24"),
        ("15.01.2024 14:05", "3.2.2024 9:00 PM"),
        ("2024/1/15", "20240203"),
        ("15-Jan-24", "Saturday, February 3rd, 2024"),
        ("45306", "45325.75"),
        ("2024-01-15T23:30:00-05:00", " 2024-02-03"),
    ],
)
def test_dates_are_read_by_the_files_own_evidence(read, written):
    assert [row[0] for row in read(dated(*written))] == [row[0] for row in ROWS]


def test_evidence_counts_wherever_it_is_in_the_file(read, monkeypatch):
    monkeypatch.setattr(delimited, "BYTES_PER_BLOCK", 256)
    rows = read("date;amount\n" + "03/02/2024;1.250\n" * 200 + "02/13/2024;0,5\n")
    assert (rows[0][0], rows[0][-1], len(rows)) == (date(2024, 3, 2), 1250, 201)


def test_a_declaration_settles_what_the_file_cannot(read):
    [row] = read("date;amount\n03/02/2024;1.250\n", date_order="day_first", decimal_mark=",")
    assert (row[0], row[-1]) == (date(2024, 2, 3), 1250)


@pytest.mark.parametrize(
    "written",
    [
        "-1,234.50",
        "(1,234.50)",
        "1234.5-",
        "$ (1,234.50)",
        "-£1,234.5",
        "\u22121234.50",
        "1,234.50 CR",
        "-\uff11\uff12\uff13\uff14\uff0e\uff15",
        "-1.234,50 €",
        "-1\xa0234,5",
        "CHF -1'234.50",
        "-1.23450E+03",
        "-1234.4999999999998",
    ],
)
def test_an_amount_is_read_as_an_accountant_writes_it(read, written):
    assert read(priced(written))[0][-1] == Decimal("-1234.5")


@pytest.mark.parametrize(
    ("content", "files", "message"),
    [
        (dated("01/01/2024", "03/02/2024"), {}, "row 3, column date: .*Declare `date_order`"),
        (dated("13/01/2024", "01/13/2024"), {}, "row 3, .* contradicts row 2"),
        (dated("01/13/2024"), {"date_order": "day_first"}, "contradicts the declared day_first"),
        (dated("2024-01-01"), {"timestamp_format": "%d/%m/%Y"}, "row 2, column date"),
        (priced("7", "1.250"), {}, "row 3, column amount: .*Declare `decimal_mark`"),
        (priced("1,5", "2.50"), {}, "row 3, .* no decimal comma, as row 2 has"),
        (priced("2.50"), {"decimal_mark": ","}, "no decimal comma, as the declared"),
        (priced("1.0051"), {}, "does not fit numeric"),
        (priced("1.23457E+11"), {}, "does not fit numeric"),
        (priced("12,34,5.00"), {}, "does not fit numeric"),
        (priced("$1", "€1"), {}, "row 3, .* another currency"),
        (CLEAN + "Total,,,,1234.21\n", {}, "row 4 gives a total amount of 1,234.21, .* 1,234.20"),
        (CLEAN + ",,,,9\n\n", {}, "row 4 gives a total"),
        (CLEAN + "2024-03-01,Art,0071,Acme,1,234.50\n", {}, "row 4 has 6 fields"),
        (CLEAN + "2024-03-01,Art,Acme,12\n", {}, "row 4 has 4 fields"),
        ("date,amount,note\n2024-03-01,1,234,\n", {}, "row 2 has 4 fields"),
        ("date,amount,a,b\n2024-03-01,5,x,y\n2024-03-01,1,234,,\n", {}, "row 3 has 5 fields"),
        (CLEAN + "2024-03", {}, "row 4 has 1 fields"),
        ('{"date": "2024-01-01", "amount": 1}\n\n{"date": \n', {}, "line 3 is not one JSON"),
    ],
)
def test_what_is_in_doubt_is_refused(read, content, files, message):
    with pytest.raises(LoadError, match=f"t.csv: .*{message}"):
        read(content, **files)


@pytest.mark.parametrize("way", ["xlsx", "xls", "parquet", "gzip", "zip"])
def test_a_file_that_is_cut_short_is_refused(read, way):
    whole = SAVED[way]()
    with pytest.raises(LoadError, match="damaged"):
        read(whole[: len(whole) // 2])


def test_a_line_that_only_resembles_a_total_is_kept(read):
    lines = "2024-03-01,Art,1,Total,1234.20\n,Art,,Total Gas,5\n,,,,7\n2024-03-02,,,,1\n"
    assert [row[-1] for row in read(CLEAN + lines)[2:]] == [Decimal("1234.2"), 5, 7, 1]


def test_a_bad_value_is_kept_to_be_flagged(read):
    rows = read("date,amount\n00:00:00,#REF!\n31/02/2024,\n2024-13-01,1\n")
    assert [(row[0], str(row[-1])) for row in rows] == [(None, "NaN"), (None, "None"), (None, "1")]
    assert read(dated("0000-01-01"))[0][0] is None


def test_short_rows_keep_their_order_and_numbers(tmp_path, shipped, monkeypatch):
    monkeypatch.setattr(delimited, "BYTES_PER_BLOCK", 256)
    lines = "".join(f"2024-01-01,{row}{',Acme' * (row % 7 < 3)}\n" for row in range(2, 300))
    rows = read_rows(tmp_path, "date,amount,supplier\n" + lines, shipped["spending"])
    assert [(row[0], row[-1]) for row in rows] == [(f"t.csv|{n}", str(n)) for n in range(2, 300)]


def test_a_workbooks_cells_mean_what_they_show(read):
    cells = [TITLES, ["2024-01-01", "Art", 7100, None, "#DIV/0!"], [45292, None, 7100.0, None, 2]]
    first, second = read(workbook(merged=["B2:B3"], a=cells))
    assert first[:4] == second[:4] == (date(2024, 1, 1), "Art", "7100", None)
    assert first[4].is_nan()
    with pytest.raises(LoadError, match=r"row 3, .* no decimal comma"):
        read(workbook(a=[["date", "amount"], ["", "2,50"], ["", 1.234]]))


def test_several_sheets_with_the_columns_need_a_choice(read):
    book = workbook(Jan=[TITLES, CELLS[0]], Feb=[TITLES, CELLS[1]])
    with pytest.raises(LoadError, match="the sheets Jan, Feb all have the columns"):
        read(book)
    assert (read(book, sheet="feb"), read(book, sheet="*")) == (ROWS[1:], ROWS)


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("FILE_BYTES", CLEAN),
        ("UNPACKED_BYTES", gzip.compress(CLEAN.encode(), mtime=0)),
        ("UNPACKED_BYTES", zipped(a=CLEAN)),
        ("WORKBOOK_BYTES", workbook(a=[TITLES])),
        ("COLUMNS", CLEAN),
        ("CELL_BYTES", CLEAN),
    ],
    ids=["file", "gzip", "zip", "workbook", "columns", "cell"],
)
def test_a_file_beyond_a_limit_is_refused(read, monkeypatch, limit, content):
    monkeypatch.setattr(limits, limit, 4)
    with pytest.raises(LoadError, match="over the limit of 4"):
        read(content)


def test_a_ragged_grant_is_kept_whole_and_named(tmp_path, shipped, caplog):
    [row] = read_rows(tmp_path, GRANTS + "\nann,finance\n", shipped["roles"])
    assert row == ("ann,finance", *[None] * 6)
    assert "t.csv: row 3 is ragged" in caplog.text


def test_a_last_grant_needs_no_line_end(tmp_path, shipped):
    [row] = read_rows(tmp_path, f"{GRANTS}bob,finance,,all,,,", shipped["roles"])
    assert row == ("bob", "finance", None, "all", None, None, None)


def test_a_grant_that_is_cut_short_does_not_lose_its_end(tmp_path, shipped):
    last = "ann,finance,banner,department,U-1,2024-01-01,2030-06-30"
    # A cut just after the last comma leaves a whole row, as an editor would save it.
    for length in set(range(1, len(last))) - {last.rindex(",") + 1}:
        content = f"{GRANTS}bob,finance,,all,,,\n{last[:length]}"
        whole, (_, subject, *_, ends_on) = read_rows(tmp_path, content, shipped["roles"])
        assert whole == ("bob", "finance", None, "all", None, None, None)
        assert subject is None or ends_on is not None, last[:length]


@pytest.mark.parametrize(
    ("written", "loaded"),
    [
        (["6/30/2030", "7/1/2030"], ["2030-06-30", "2030-07-01"]),
        (["7/1/2030", "soon"], ["7/1/2030", "soon"]),
        (["6/30/2030", "30/6/2030", "7/1/2030"], ["6/30/2030", "30/6/2030", "7/1/2030"]),
    ],
)
def test_a_grants_date_is_made_iso_only_if_it_is_certain(tmp_path, shipped, written, loaded):
    content = GRANTS + "".join(f"ann,finance,,all,,,{day}\n" for day in written)
    assert [row[-1] for row in read_rows(tmp_path, content, shipped["roles"])] == loaded
