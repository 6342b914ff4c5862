from datetime import UTC, date, datetime

import pytest
from file_reading import read_rows
from loading_site import counts, table

from loaders.declarations import Table
from loaders.errors import LoadError
from loaders.sources import row_files

TERMINATED = {"delimiter": "|", "quoted": False, "terminated": True}


@pytest.fixture
def read(tmp_path):
    def rows(content, data_type="text", **files):
        declared = table(key=(), settings={"files": files}, item_code="text", value=data_type)
        return read_rows(tmp_path, content, Table.model_validate(declared))

    return rows


@pytest.mark.parametrize(
    "content",
    [
        "item_code,value\n007,NA\nA7,\n",
        '\ufeff"item_code","value"\r\n"007","NA"\r\n"A7",""',
        "item_code,value\r007,NA\rA7,\r",
        " VALUE , Item Code ,ssn\nNA,007,1\n,A7,2\n",
        "\n\nitem_code,value\n\n007,NA\n  \n,\n,,,\nA7,\n\n",
        "item_code, value\n007, NA\nA7, \n",
        'item_code, value\n"007", "NA"\nA7, ""\n',
        "item_code,value\n007,NA,\nA7,,\n",
        "item_code,value,\n007,NA,\nA7,\n",
        '"Item\ncode",Value ($)\n007,NA\nA7,\n',
        "sep=;\nitem_code;value\n007;NA\nA7;\n",
        "Codes in use\n\nitem_code\tvalue\t\n007\tNA\t\nA7\t\t\n",
        "item_code,value\n007,NA\nitem_code,value\nA7,\n",
    ],
)
def test_the_ways_a_file_is_saved_do_not_matter(read, content):
    assert read(content) == [("007", "NA"), ("A7", None)]


def test_a_header_alone_is_no_rows(read):
    assert read("item_code,value") == []


def test_quoted_text_may_hold_anything(read):
    assert read('item_code,value\n5" pipe,"a,""b""\r\nc"\n') == [('5" pipe', 'a,"b"\r\nc')]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("plain_rows", [0, 16_380, 16_381])
def test_the_usual_encodings_need_no_declaration(read, encoding, plain_rows):
    content = "item_code,value\n" + "a,b\n" * plain_rows + "€é,£\n"
    assert read(content.encode(encoding))[-1] == ("€é", "£")


def test_a_declared_encoding_holds(read):
    content = "item_code,value\nЖ,я\n".encode("cp1251")
    assert read(content, encoding="cp1251") == [("Ж", "я")]
    with pytest.raises(LoadError, match="not utf-8 text"):
        read(content, encoding="utf-8")


def test_terminated_records_may_hold_bare_line_ends_across_blocks(read):
    text = '"a\r\n\r\nb\x1b\n'
    content = "item_code|value|\r\n" + f"x|{text}|\r\n\r\n" * 400_000
    assert set(read(content, **TERMINATED)) == {("x", text)}


@pytest.mark.parametrize(
    ("content", "files", "message"),
    [
        ("", {}, "the file is empty"),
        ("item_code,worth\n", {}, "the header has no column value"),
        ("item_code,value,Value\n", {}, "the column value twice"),
        ("item_code,value\n\na,b\na\n", {}, "row 4 has 1 fields, but the header has 2"),
        ("item_code,value,\na,1,234\n", {}, "row 2 has more fields"),
        ('item_code,value\na,"b', {}, "line 2: a quote is not closed"),
        ("item_code,value\na,\nb,c,\n", {}, "row 3 has 3 fields"),
        ('item_code,value\na,b\nc,"d\ne,f\n', {}, "line 3: a quote is not closed"),
        ('item_code,value\na,"b\nc,"d"\n', {}, "line 2: a quote is not closed"),
        ("item_code,value\n \n,\na,b\0\n", {}, "row 4, column value: .* NUL"),
        ("item_code|value|\na|b|\nc|d", TERMINATED, "row 3 has 2 fields"),
        ("item_code|value|\njunk\na|b|\n", TERMINATED, "row 2 starts with a line"),
    ],
)
def test_a_malformed_file_is_refused(read, content, files, message):
    with pytest.raises(LoadError, match=message):
        read(content, **files)


@pytest.mark.parametrize(
    ("text", "data_type", "timestamp_format", "value"),
    [
        ("2009.0", "integer", None, 2009),
        (" +7 ", "smallint", None, 7),
        (" ", "integer", None, None),
        (" ", "text", None, " "),
        ("9223372036854775807", "bigint", None, 2**63 - 1),
        ("-1.500", "numeric(3,2)", None, "-1.500"),
        ("1.25000001E7", "numeric(17,2)", None, "12500000.1"),
        ("Yes", "boolean", None, True),
        ("2024-02-29 00:00:00", "date", None, date(2024, 2, 29)),
        ("1/2/2024", "date", "%d/%m/%Y", date(2024, 2, 1)),
        ("20240229101500", "timestamp", "%Y%m%d%H%M%S", datetime(2024, 2, 29, 10, 15)),
        ("2024-01-01 01:00:00+01", "timestamptz", None, datetime(2024, 1, 1, tzinfo=UTC)),
    ],
)
def test_a_value_that_fits_is_typed(read, text, data_type, timestamp_format, value):
    content = f"item_code,value\na,{text}\n"
    assert read(content, data_type, timestamp_format=timestamp_format) == [("a", value)]


@pytest.mark.parametrize(
    ("text", "data_type", "timestamp_format"),
    [
        ("1.5", "integer", None),
        ("0x10", "integer", None),
        ("40000", "smallint", None),
        ("1.23457E+11", "bigint", None),
        ("1.005", "numeric(17,2)", None),
        ("10.00", "numeric(3,2)", None),
        ("-", "numeric", None),
        ("NaN", "numeric", None),
        ("maybe", "boolean", None),
        ("2024-02-30", "date", None),
        ("2024-01-01 10:00", "date", None),
        ("20230230", "date", "%Y%m%d"),
        ("1/2/24", "date", "%d/%m/%Y"),
        ("2024-01-01 10:00+02", "timestamp", None),
        ("2024-01-01 10:00", "timestamptz", None),
    ],
)
def test_a_value_that_does_not_fit_is_named(read, text, data_type, timestamp_format):
    content = f"item_code,value\na,\n\nb,{text}\nc,\n"
    with pytest.raises(LoadError) as refusal:
        read(content, data_type, timestamp_format=timestamp_format)
    assert f"row 4, column value: {text!r} does not fit {data_type}" in str(refusal.value)


def test_all_matching_files_make_up_a_table(site, monkeypatch):
    monkeypatch.setattr(row_files, "BYTES_PER_FILE", 1)
    declared = table(id="integer", day="date", settings={"files": {"name": "*{table}-*.csv"}})
    (site.folder / "t-1.csv").write_text("id,day\n1,2024-01-01\n")
    (site.folder / "t-2.csv").write_text("day,id\n,2\n")
    (site.folder / "~$t-2.csv").write_text("Excel's lock")
    assert counts(site.load(declared, source_url=str(site.folder))) == (2, 0, 0)
    assert site.live("id, day") == [(1, date(2024, 1, 1)), (2, None)]

    (site.folder / "t-3.csv").write_text("id,day\nthree,\n")
    assert "t-3.csv: row 2, column id" in site.load(declared, source_url=str(site.folder)).error


def test_only_an_optional_file_may_be_absent(site):
    declared, folder = table(id="integer"), str(site.folder)
    assert f"there is no file {folder}/t.csv" in site.load(declared, source_url=folder).error
    assert counts(site.load(declared | {"optional": True}, source_url=folder)) == (0, 0, 0)
