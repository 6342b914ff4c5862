"""Records of varying length and of several types are told apart, or refused."""

from decimal import Decimal

import pyarrow as pa
import pytest
from mainframe_reading import ebcdic, with_rdws

from benchmarks.mainframe_records import write_records
from loaders.declarations import Column
from loaders.errors import LoadError
from loaders.mainframe import reader, records
from loaders.mainframe.layout import Layout
from loaders.mainframe.reader import read_mainframe
from loaders.sources.values import typed_batch

VARYING = "01 R. 05 N PIC 9. 05 T PIC 99 OCCURS 0 TO 2 TIMES DEPENDING ON N. 05 Z PIC X."


def test_depending_on(read):
    expected = [("1", "11", None, "a"), ("0", None, None, "b"), ("2", "21", "22", "c")]
    assert read(VARYING, "111??a0????b22122c", unused_occurrences="padded") == expected
    assert read(VARYING, "111a??0b????22122c", unused_occurrences="omitted") == expected
    data = with_rdws("111a", "0b", "22122c")
    assert read(VARYING, data, records="variable") == expected
    names = "record_number occurrence_number t z"
    assert read(VARYING, data, names, records="variable", rows="t") == [
        ("1", "1", "11", "a"),
        ("3", "1", "21", "c"),
        ("3", "2", "22", "c"),
    ]


@pytest.mark.parametrize(
    ("data", "settings", "cause"),
    [
        ("22122c", {}, "say whether unused_occurrences"),
        ("22122c2", {"unused_occurrences": "padded"}, "record 2: .* after 1 of its 6 bytes"),
        ("32122c", {"unused_occurrences": "padded"}, "record 1, field n: .* the count is 3"),
        (" 2122c", {"unused_occurrences": "padded"}, "record 1, field n: .* the count is blank"),
        (with_rdws("0b", "111ab"), {"records": "variable"}, "record 2: it has 5 bytes .* 4"),
        (with_rdws("0b", "111a")[:-1], {"records": "variable"}, "record 2: the file ends"),
        ("22122c", {"records": "variable"}, "record 1: .* not the descriptor word"),
    ],
)
def test_a_record_of_the_wrong_length_is_refused(read, data, settings, cause):
    with pytest.raises(LoadError, match=cause):
        read(VARYING, data, "z", **settings)


TYPED = """
01 R.
   05 KIND PIC X.
   05 PAY. 10 AMOUNT PIC S99V9.
   05 NOTE REDEFINES PAY PIC XX.
"""
TYPES = {"field": "kind", "take": {"P": "pay", "N": "note"}, "skip": "H"}


def test_redefines_are_chosen_by_record_type(read):
    expected = [("P", "-12.3", None), ("N", None, "hi")]
    assert read(TYPED, "H???P12LNhi ", record_types=TYPES) == expected
    data = with_rdws("Header", "P12L", "Nhi")
    assert read(TYPED, data, record_types=TYPES, records="variable") == expected
    with pytest.raises(LoadError, match="record 2, field kind: the record type 'Q'"):
        read(TYPED, "P12LQ123", "amount", record_types=TYPES)
    with pytest.raises(LoadError, match="record 1: it has 3 bytes"):
        read(TYPED, with_rdws("P12"), record_types=TYPES, records="variable")


def test_several_records_with_types_within_types(read):
    copybook = """
01 HEAD. 05 KIND PIC 99. 05 N PIC 9. 05 T PIC X OCCURS 1 TO 3 DEPENDING ON N.
01 BODY. 05 FILLER PIC XX. 05 SUB PIC X. 05 A PIC 99. 05 B REDEFINES A PIC X.
"""
    types = [
        {"field": "kind", "take": {1: "head", "02": "body"}},
        {"field": "sub", "take": {"A": "a", "B": "b"}},
    ]
    data = with_rdws("012xy", "02A12", "02Bz")
    assert read(copybook, data, "t_2 a b", record_types=types, records="variable") == [
        ("y", None, None),
        (None, "12", None),
        (None, None, "z"),
    ]
    with pytest.raises(LoadError, match="must give kind first"):
        read(copybook, data, record_types=types[::-1], records="variable")


def test_a_redefines_that_every_record_holds(read):
    copybook = "05 DAY PIC 9(4). 05 FILLER REDEFINES DAY. 10 MM PIC 99. 10 DD PIC 99."
    assert read(copybook, "0304", in_every_record="day") == [("0304", "03", "04")]


def test_records_are_counted_across_chunks(read, monkeypatch):
    monkeypatch.setattr(records, "CHUNK_BYTES", 7)
    bodies = [f"{n:03}" for n in range(20)]
    assert read("01 A PIC 999.", with_rdws(*bodies), records="variable") == [(b,) for b in bodies]
    with pytest.raises(LoadError, match="record 21, field a"):
        read("01 A PIC 999.", with_rdws(*bodies, "bad"), records="variable")
    with pytest.raises(LoadError, match="record 21, field a"):
        read("01 A PIC 999.", "".join(bodies) + "bad")


def test_batches_stay_small_when_rows_repeat_a_long_field(tmp_path):
    (tmp_path / "f.cpy").write_text("05 A PIC X(2000). 05 T PIC X OCCURS 1000.")
    (tmp_path / "f.dat").write_bytes(ebcdic("a" * 3000) * 20)
    layout = Layout(copybook=tmp_path / "f.cpy", rows="t")
    batches = list(read_mainframe(tmp_path / "f.dat", layout, ["record_number", "a", "t"]))
    assert max(batch.nbytes for batch in batches) <= reader.BATCH_BYTES
    assert sum(map(len, batches)) == 20_000
    assert batches[-1]["record_number"][-1].as_py() == "20"


def test_the_benchmarks_records_are_typed_and_add_up(tmp_path):
    total = write_records(tmp_path / "f.dat", tmp_path / "f.cpy", 50_000)
    types = {"payment_id": "bigint", "paid_on": "date", "amount": "numeric(11,2)"}
    columns = [Column(name=name, data_type=data_type) for name, data_type in types.items()]
    batches = read_mainframe(tmp_path / "f.dat", Layout(copybook=tmp_path / "f.cpy"), list(types))
    typed = [typed_batch(b, columns, name_row=str, timestamp_format="%Y%m%d") for b in batches]
    table = pa.Table.from_batches(typed)
    assert len(typed) > 1
    assert table["payment_id"].to_pylist() == list(range(1, 50_001))
    assert sum(map(Decimal, table["amount"].to_pylist())) == total
