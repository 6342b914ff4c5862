"""Files that could be misread with no sign of it: each is read right, or refused."""

import io
import tarfile
import zipfile
from datetime import date
from decimal import Decimal

import pyarrow as pa
import pytest
from file_reading import read_rows, workbook
from loading_site import counts, table
from pyarrow import parquet

from loaders.declarations import FileFormat, Table
from loaders.errors import LoadError
from loaders.files import arrivals
from loaders.files.inference import infer
from loaders.files.reading import read_files
from loaders.sources_yaml import read_systems
from quad.scaffold import TEMPLATE

HEADER = "date,department,account,supplier,amount\n"
ART = "2024-01-15,Art,71,Acme,10\n2024-01-16,Art,71,Bolt,20\n"
LAW = "2024-01-17,Law,72,Cog,5\n"
GRANT = "bob,finance,,all,,,\n"
GRANTS = "username,subject,source_system,scope,code,starts_on,ends_on\n"


def shipped(system):
    return read_systems(TEMPLATE / "models/staging" / system)[system].tables[0]


SPENDING, ROLES = shipped("spending"), shipped("roles")


@pytest.fixture
def read(tmp_path):
    def rows(content, **files):
        form = FileFormat.model_validate(dict(SPENDING.files) | files)
        found = read_rows(tmp_path, content, SPENDING.model_copy(update={"files": form}))
        return [(*row[1:-1], row[-1] and Decimal(row[-1])) for row in found]

    return rows


def dated(*dates):
    return "date;amount\n" + "".join(f"{each};1\n" for each in dates)


def as_parquet(**columns):
    file = io.BytesIO()
    parquet.write_table(pa.table(columns), file)
    return file.getvalue()


def as_tar():
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("a.csv"))
    return file.getvalue()


SAME_LINES = {
    "total in another language": HEADER + LAW + ART + ",,,Gesamt,35\n",
    "label among the dates": HEADER + LAW + ART + "3 payments,,,,35\n",
    "total beside a count": HEADER + LAW + ART + "Total,all,all,3 items,35\n",
    "total first": HEADER + "Total,,,,35\n" + LAW + ART,
    "subtotal of one line": HEADER + LAW + ",Law,,Law total,5\n" + ART + ",Art,,Art total,30\n",
    "dated subtotal": HEADER + LAW + "2024-01-31,Law,,Subtotal,5\n" + ART,
    "header respelt": HEADER + LAW + "Paid Date,DEPT,Account,Vendor,Amount ($)\n" + ART,
    "header underlined": HEADER + "----,---,---,---,---\n" + LAW + ART,
    "page number": HEADER + LAW + ",,,,Page 1 of 2\n" + ART,
    "summary above": "Date,Total\n2024-01-31,35\n\n" + HEADER + LAW + ART,
    "figures above": "31/01/2024,,,,35\n" + HEADER + LAW + ART,
    "supplier's number": "Supplier #,"
    + HEADER.replace("supplier", "Supplier Name")
    + "".join(f"9,{line}\n" for line in (LAW + ART).splitlines()),
    "codes as formulas": HEADER + LAW.replace("72", '="72"') + ART,
    "utf-32": (HEADER + LAW + ART).encode("utf-32"),
}


@pytest.mark.parametrize("way", SAME_LINES)
def test_only_the_lines_are_loaded(read, way):
    assert read(SAME_LINES[way]) == [
        (date(2024, 1, 17), "Law", "72", "Cog", 5),
        (date(2024, 1, 15), "Art", "71", "Acme", 10),
        (date(2024, 1, 16), "Art", "71", "Bolt", 20),
    ]


HALF_CONVERTED = workbook(a=[["date", "amount"], [date(2024, 3, 1), 1], ["15/01/2024", 2]])
REFUSED = {
    "row 4 gives a total amount of 31.00": HEADER + ART + ",Art,,Total,31\n",
    "row 4 gives a total amount of 32.00": HEADER + ART + "2024-01-31,,,Total,32\n",
    "row 2 gives a total .* lines below": HEADER + "Total,,,,31\n" + ART,
    "row 2: no date, and as much": HEADER + ",,,,30\n" + ART,
    "row 2 and 1 more: no date": HEADER + ",Art,,,30\n" + ART + ",Law,,,5\n" + LAW,
    "row 6: no date, and as much": HEADER + ART + ",,,Cog,1\n" + LAW + ",,,Summe,36\n",
    "row 2 looks like a line": ART + HEADER + LAW,
    "row 1 looks like a line": workbook(a=[[date(2024, 1, 2), 5], ["date", "amount"]]),
    "rows 1 and 4 are different": "date,amount\n2024-01-01,1\n2024-01-02,2\n" + HEADER + LAW,
    "rows 1 and 3 are different": HEADER + LAW + "date,supplier,account,department,amount\n",
    "row 2 has a quote that is closed only": HEADER + ART.replace("Art", '"'),
    "line 2: a quote is not closed": HEADER + LAW.replace("Cog", r'"12\" cog"'),
    "row 3 seems to have a number": "date,amount,supplier,note\n2024-01-01,5,A\n"
    "2024-01-01,1,234.50,B\n",
    "row 2, .* year first or last": dated("24/01/15", "24/01/16", "24/02/28"),
    "'15-01-24' may have its year": dated("15-01-24"),
    "row 3, .* swapped": HALF_CONVERTED,
    "another currency": "date,amount\n2024-01-01,A$5\n2024-01-01,$5\n",
    "is a PDF": b"%PDF-1.4\n%\xe2\xe3\n",
    "is HTML": "\n<HTML><table><tr><td>date</td></tr></table></HTML>",
    "is a tar": as_tar(),
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_would_be_misread_is_refused(read, message):
    with pytest.raises(LoadError, match=message):
        read(REFUSED[message])


@pytest.mark.parametrize(
    ("lines", "amounts"),
    [
        (ART + ",Art,71,Cog,30\n", [10, 20, 30]),
        (LAW + ",,,Cog,5\n", [5, 5]),
        (LAW + "2024-01-31,,,Total,7\n" + LAW, [5, 7, 5]),
        (LAW + "2024-01-31,Art,,Total,7\n", [5, 7]),
        (ART + ",,,Cog,7\n" + LAW + ",,,Cog,42\n" + LAW, [10, 20, 7, 5, 42, 5]),
        (LAW.replace("Cog", '"Cog, 1,\n2, High St, Ely"'), [5]),
        ("2024-01-17,,,Total Gas,about 5\n", ["NaN"]),
    ],
)
def test_a_line_that_is_only_odd_is_kept(read, lines, amounts):
    assert [str(row[-1]) for row in read(HEADER + lines)] == list(map(str, amounts))


@pytest.mark.parametrize(
    ("content", "files"),
    [
        (dated("15-01-24", "16-01-24"), {}),
        (dated("15-01-24"), {"date_order": "day_first"}),
        (dated("24/01/15"), {"timestamp_format": "%y/%m/%d"}),
        (dated("15-JAN-24 02.30.00.000000 PM"), {}),
        (dated("15JAN2024:14:30:00"), {}),
        (dated("20240115143000"), {}),
        (dated("Mon 15/01/2024"), {}),
        (HALF_CONVERTED, {"date_order": "day_first"}),
    ],
    ids=range(8),
)
def test_a_date_is_read_as_programs_write_it(read, content, files):
    assert date(2024, 1, 15) in [row[0] for row in read(content, **files)]


@pytest.mark.parametrize(
    ("written", "amount"), [(" $ -  ", 0), ("5.00+", 5), ("R$ 5", 5), ("5 kr", 5), ("₩5", 5)]
)
def test_an_amount_is_read_in_any_dress(read, written, amount):
    assert read(f"date,amount\n2024-01-01,{written}\n")[0][-1] == amount


def test_a_declared_decimal_comma_is_about_text_and_not_true_numbers(read):
    files = [
        as_parquet(date=["2024-01-01"] * 2, amount=["1.250", "1,25"]),
        as_parquet(date=["2024-01-01"] * 2, amount=[1250.0, 1.25]),
        '\ufeff{ "date": "2024-01-01", "amount": "1.250"}\n{"date": "2024-01-01", "amount": 1.250}',
    ]
    for content in files:
        assert [row[-1] for row in read(content, decimal_mark=",")] == [1250, Decimal("1.25")]


def test_a_total_that_might_be_a_line_is_warned_of(read, caplog):
    read(SAME_LINES["total in another language"])
    assert "t.csv: row 5: a total that agrees" in caplog.text


def test_a_column_that_qualifies_the_amounts_is_not_passed_over(read):
    first = "date,amount,Dr/Cr,Currency\n2024-01-01,5,D,USD\n"
    assert len(read(first + "2024-01-01,-5,C,usd\n")) == 2
    assert len(read(first + "2024-01-01,5,C,EUR\n", qualifiers="ignore")) == 2
    with pytest.raises(LoadError, match=r"row 3: the column 'Dr/Cr' .* lack their signs"):
        read(first + "2024-01-01,5,C,USD\n")
    with pytest.raises(LoadError, match=r"row 3: the column 'Currency' .* several currencies"):
        read(first + "2024-01-01,-5,C,EUR\n")


def test_a_table_of_text_has_one_header_at_its_top(tmp_path):
    with pytest.raises(LoadError, match="row 2 looks like a line"):
        read_rows(tmp_path, GRANT * 2 + GRANTS + GRANT, ROLES)
    with pytest.raises(LoadError, match="different headers"):
        read_rows(tmp_path, GRANTS + GRANT + GRANTS.replace("scope,code", "code,scope"), ROLES)
    assert len(read_rows(tmp_path, "Who,What,Where,,,When,\n" + GRANTS + GRANT, ROLES)) == 1


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_an_archive_loses_no_file_and_counts_none_twice(tmp_path):
    def read_zip(*members):
        with zipfile.ZipFile(tmp_path / "t.zip", "w") as archive:
            for name, amounts in members:
                archive.writestr(name, "date,amount" + "".join(f"\n20240101,{n}" for n in amounts))
        list(read_files({"t.zip": tmp_path / "t.zip"}, SPENDING, tmp_path))

    with pytest.raises(LoadError, match="2 files called a"):
        read_zip(("a", [1]), ("a", [2]))
    with pytest.raises(LoadError, match="d: 3 of its 3 rows are in"):
        read_zip(("a", range(4)), ("b", range(4, 8)), ("c", range(8, 12)), ("d", [0, 4, 8]))


def test_windows_note_of_a_download_is_no_delivery():
    assert not arrivals.is_data("cards.csv:Zone.Identifier")


@pytest.mark.parametrize(
    "content",
    [
        "Plan\n,2024,2025\nArt,1,2\nLaw,3,4\n",
        "Made,2023\nUnit,2024,2025\nArt,1,2\nLaw,3,4\n",
        "Unit,2024,2025,,Sum\nArt,1,2,new,3\nLaw,3,4,,7\n",
    ],
)
def test_an_uploads_titles_may_be_years(tmp_path, content):
    (tmp_path / "t.csv").write_text(content)
    sheet, inferred = infer(tmp_path / "t.csv", "t", FileFormat(), tmp_path)
    assert inferred.column_names[1:3] == ["column_2024", "column_2025"]
    assert sum(map(len, sheet.rows())) == 2


AWKWARD = {
    "text": [
        *("\\.", "\\N", "\\", "\\\\n", "a\\", "\\042", '"', '""', "'", ",", " ", " a ", "NULL"),
        *("a\tb", "a\nb", "a\r\nb", "\r", "a\n\\.\nb", "\b\f\v\x01\x1a\x7f", "é😀\u2028\ufeff", ""),
    ],
    "smallint": ["-32768", "32767", "007", "1.0"],
    "integer": ["-2147483648", "+5", "-0"],
    "bigint": ["-9223372036854775808", "9223372036854775807"],
    "numeric": ["1.50", "-0.0", ".5", "5.", "1e-30", "9" * 60 + ".10"],
    "numeric(9,2)": ["1.5", "(1,234.50)", "0.30000000000000004", "1e-17"],
    "boolean": ["Y", "false", "0"],
    "date": ["0001-01-01", "9999-12-31", "29-Feb-24"],
    "timestamp": ["0001-01-01 00:00:00", "9999-12-31 23:59:59.999999", "1969-12-31 23:59:59.5"],
    "timestamptz": ["2024-03-10 02:30:00-05:00", "1883-01-01T00:00:00.000001Z"],
}


@pytest.mark.parametrize("types", [list(AWKWARD), ["text"]], ids=["all", "one"])
def test_a_first_load_and_a_later_one_give_the_same_rows(site, monkeypatch, types):
    """The first is copied in as text, and a later one lands as CSV."""
    monkeypatch.setattr(arrivals, "QUIET_SECONDS", 0)
    site.warehouse(
        "do $$ begin execute format('alter database %I set timezone = ''Asia/Kolkata''',"
        " current_database()); end $$"
    )
    length = len(AWKWARD["text"])
    columns = {
        f"c{n}": (AWKWARD[t] * length)[: length - bool(n)] + [None] * bool(n)
        for n, t in enumerate(types)
    }
    declared = table(key=(), **dict(zip(columns, types, strict=True)))
    rows = len(read_rows(site.folder, as_parquet(**columns), Table.model_validate(declared)))
    written = f"select row({', '.join(columns)})::text from raw.t where not _deleted order by 1"

    assert counts(site.load(declared, source_url=str(site.folder))) == (rows, 0, 0)
    first = site.warehouse(written)
    texts = {text for text in AWKWARD["text"] if text.strip() or (text and len(types) > 1)}
    assert {text for (text,) in site.live("c0")} - {None} == texts
    assert counts(site.load(declared, source_url=str(site.folder), exact=True)) == (0, 0, 0)
    # Equal values may still be written differently, as 1.5 and 1.50 are.
    site.warehouse("delete from raw.t where ctid <> (select min(ctid) from raw.t)")
    assert counts(site.load(declared, source_url=str(site.folder))) == (rows - 1, 0, 0)
    assert site.warehouse(written) == first
