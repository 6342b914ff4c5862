"""A field gives every digit, or a refusal that names the record, the field and the cause."""

import random
from decimal import Decimal

import pytest
from mainframe_reading import ebcdic, hexed
from pydantic import ValidationError

from loaders.errors import LoadError
from loaders.mainframe.layout import Layout


@pytest.mark.parametrize(
    ("clauses", "data", "expected"),
    [
        ("9(4)", "0042", "0042"),
        ("9(3)V99", "00105", "1.05"),
        ("V99", "05", "0.05"),
        ("S999", "01K", "-12"),
        ("S999", "01B", "12"),
        ("S999", "012", "12"),
        ("S9V9", "0}", "0.0"),
        ("S999 SIGN IS LEADING", "J23", "-123"),
        ("S99V9 LEADING SEPARATE CHARACTER", "-123", "-12.3"),
        ("S999 SIGN TRAILING SEPARATE", "123+", "123"),
        ("999", "   ", None),
        ("999 BLANK WHEN ZERO", "   ", "000"),
        ("S9(3)V99 COMP-3", hexed("12345D"), "-123.45"),
        ("9(4) USAGE IS PACKED-DECIMAL", hexed("00123F"), "0123"),
        ("S9(29)V99 COMPUTATIONAL-3", hexed("9" * 31 + "C"), "9" * 29 + ".99"),
        ("S999 COMP-3", hexed("4040"), None),
        ("S999 COMP-3", hexed("0000"), None),
        ("S9(4) COMP", hexed("FFFE"), "-2"),
        ("S9(4) COMP", hexed("0000"), "0"),
        ("S9(5)V99 BINARY", hexed("FFFFFFFB"), "-0.05"),
        ("9(4) COMP-5", hexed("FFFF"), "65535"),
        ("9(18) COMP-5", hexed("FF" * 8), str(2**64 - 1)),
        ("S9(18) COMP-5", hexed("80" + "00" * 7), str(-(2**63))),
        ("9(3).99", "012.50", "12.50"),
        ("ZZ,ZZ9.99-", " 1,234.50-", "-1234.50"),
        ("$$$9.99CR", " $12.00CR", "-12.00"),
        ("----9", "  -17", "-17"),
        ("+999", "+017", "17"),
        ("***.99", "***.07", "0.07"),
        ("ZZZ", "   ", "0"),
        ("99/99", "03/04", "03/04"),
        ("X(6)", " café ", " café"),
        ("X(4)", "ab\0\0", "ab"),
        ("X(2) VALUE 'A. B'", "  ", ""),
    ],
)
def test_each_kind_of_field(read, clauses, data, expected):
    assert read(f"01 A PIC {clauses}.", data * 3) == [(expected,)] * 3


def test_random_numbers_keep_every_digit(read):
    draw = random.Random(1)
    for digits in range(1, 19):
        scale = draw.randint(1, digits)
        picture = "S" + "9" * (digits - scale) + "V" + "9" * scale
        values = [draw.randint(1 - 10**digits, 10**digits - 1) for _ in range(50)]
        data = b""
        for value in values:
            text, sign = str(abs(value)).zfill(digits), "D" if value < 0 else "C"
            data += (
                ebcdic(text[:-1]) + hexed(sign + text[-1]) + hexed(text.zfill(digits | 1) + sign)
            )
            data += value.to_bytes(2 if digits < 5 else 4 if digits < 10 else 8, "big", signed=True)
        copybook = f"05 A PIC {picture}. 05 B PIC {picture} COMP-3. 05 C PIC {picture} COMP."
        assert read(copybook, data) == [(f"{Decimal(v).scaleb(-scale):f}",) * 3 for v in values]


@pytest.mark.parametrize(
    ("clauses", "good", "bad", "cause"),
    [
        ("999", "123", "1 3", "bad digit"),
        ("999", "123", "12C", "bad digit"),
        ("S999", "123", "12T", "bad sign"),
        ("S99 LEADING SEPARATE", "+12", " 12", "bad sign"),
        ("S999 COMP-3", hexed("123C"), hexed("1A3C"), "bad digit"),
        ("S999 COMP-3", hexed("123C"), hexed("1234"), "bad sign"),
        ("999 COMP-3", hexed("123F"), hexed("123D"), "bad sign"),
        ("S99 COMP-3", hexed("023C"), hexed("123C"), "too many digits"),
        ("S9(4) COMP", hexed("270F"), hexed("4040"), "too many digits"),
        ("99.99", "12.34", "01234", "not a number"),
        ("99.99", "12.34", "-1.23", "not a number"),
        ("-99.99", "-12.34", "-1.23-", "not a number"),
        ("X(3)", ebcdic("A 1"), b"A 1", "control character"),
    ],
)
def test_a_bad_value_is_refused(read, clauses, good, bad, cause):
    with pytest.raises(LoadError, match=f"f.dat, record 2, field the_field .*{cause}"):
        read(f"01 THE-FIELD PIC {clauses}.", good + bad + good)


def test_what_a_layout_may_allow(read):
    assert read("01 A PIC 99.", "1x12", invalid_as_null="a") == [(None,), ("12",)]
    assert read("01 A PIC 9V9.", "  12", blank_as_zero="A") == [("0.0",), ("1.2",)]
    assert read("01 A PIC 99 COMP.", hexed("4040"), binary_beyond_picture=True) == [("16448",)]
    assert read("01 A PIC XXX.", "a\0b", control_characters="keep") == [("a\u2400b",)]
    assert read("01 A PIC XXX.", "a\0b", control_characters="blank") == [("a b",)]
    assert read("01 A PIC X.", "a.b.", record_length=2) == [("a",), ("b",)]
    assert read("01 A PIC XX.", hexed("9FC1C2C3"), code_page="cp1140") == [("€A",), ("BC",)]
    assert read("01 A PIC XXX.", hexed("AD5FBD"), code_page="cp1047") == [("[^]",)]
    assert read("01 A PIC X.", "") == []


@pytest.mark.parametrize(
    "settings",
    [{"code_page": "utf-8"}, {"codepage": "cp037"}, {"records": "variable", "record_length": 9}],
)
def test_a_mistaken_layout_is_refused(settings):
    with pytest.raises(ValidationError):
        Layout(copybook="f.cpy", **settings)


def test_a_copybook_in_card_columns(read):
    lines = [
        "000100 01  REC.".ljust(72) + "REC00010",
        "000200*    05 GONE PIC X.",
        "CHG001     05  KIND pic x(2) value 'A",
        "000400-        'B'.  *> a remark",
        "000500         88 IS-OPEN VALUES 'A', 'B' THRU 'D'.",
        "000600     EJECT",
        "000700     05  SUMS COMP-3.",
        "000800         10 NET PIC S9 OCCURS 2 INDEXED BY I.",
        "000900     05  PIC X.",
        "001000     05  MORE SIGN LEADING SEPARATE.",
        "001100         10 NET PIC S9.",
    ]
    data = ebcdic("AB") + hexed("1C2D") + ebcdic(".-3")
    assert read("\r\n".join(lines), data) == [("AB", "1", "-2", "-3")]


@pytest.mark.parametrize(
    ("copybook", "cause"),
    [
        ("01 A COMP-1.", "line 1, 01 A: COMP-1 is not supported"),
        ("01 R.\n05 A PIC S9(4) COMP SYNC.", "line 2, 05 A: SYNC is not supported"),
        ("01 A PIC 9PP.", "PICTURE 9PP is not supported"),
        ("01 A PIC N(2).", "is not supported"),
        ("01 A PIC X COMP-3.", "not supported for a packed number"),
        ("01 A PIC 9(19) COMP.", "too many digits"),
        ("01 A PIC 9 SIGN LEADING.", "SIGN needs"),
        ("01 R. COPY OTHER.", "COPY is not supported"),
        ("01 A PIC X. 66 B RENAMES A.", "level 66 is not supported"),
        ("05 A PIC X 05 B PIC X.", "full stop missing"),
        ("05 A PIC X. 88 Y VALUE 'Y' 05 B PIC X.", "full stop missing"),
        ("01 A PIC X", "no full stop"),
        ("01 A PIC X. 05 B PIC X.", "within a"),
        ("01 A.", "neither a PICTURE nor fields"),
        ("", "no field"),
        ("01 A PIC X(999999) OCCURS 9.", "limit"),
        ("05 A PIC X. 05 B PIC X. 05 C REDEFINES A PIC X.", "not the item before"),
        ("05 A PIC X OCCURS 1 TO 2.", "needs DEPENDING ON"),
        ("05 A PIC X OCCURS 2 DEPENDING ON N.", "no item is n"),
        ("05 A PIC X OCCURS 2 DEPENDING ON N. 05 N PIC 9.", "number before it"),
        ("05 N PIC 9. 05 G OCCURS 2. 10 A PIC X OCCURS 2 DEPENDING N.", "within another OCCURS"),
        ("05 A PIC X. 05 B REDEFINES A PIC 9.", "name a in record_types"),
    ],
)
def test_a_copybook_that_could_be_misread_is_refused(read, copybook, cause):
    with pytest.raises(LoadError, match=f"f.cpy.*{cause}"):
        read(copybook, "1")


def test_names(read):
    copybook = "05 G OCCURS 2. 10 A PIC X. 10 B PIC X OCCURS 2. 05 H. 10 C PIC X. 05 I. 10 C PIC X."
    assert read(copybook, "abcdefgh", "b_2_1 a_2 i_c b_1_2") == [("e", "d", "h", "c")]
    assert read(copybook, "abcdefgh", "a b_2 h_c", rows="g") == [("a", "c", "g"), ("d", "f", "g")]
    for name, cause in {"c": "may be h.c or i.c", "a_3": "no field is", "a": "no field"}.items():
        with pytest.raises(LoadError, match=cause):
            read(copybook, "abcdefgh", name)


@pytest.mark.parametrize(
    ("picture", "data", "point", "value"),
    [
        ("ZZ9,999", " 12,345", ",", "12.345"),
        ("ZZ9,999", " 12,345", ".", "12345"),
        ("ZZ9.999-", " 12.345-", ",", "-12345"),
        ("Z.ZZ9,99CR", "1.234,50CR", ",", "-1234.50"),
        ("ZZ,ZZ9", "12,345", None, "12345"),
        ("9,999,999", "0,012,345", None, "12345"),
        ("Z(4)9.999", "   12.345", None, "12.345"),
        ("--9.99", " -1.50", None, "-1.50"),
    ],
)
def test_an_edited_number_has_the_programs_decimal_point(read, picture, data, point, value):
    assert read(f"01 A PIC {picture}.", data, decimal_point=point) == [(value,)]


@pytest.mark.parametrize(
    "picture", ["ZZ9,999", "ZZ9.9(3)-", "$$$,$$$", "--9.999", "ZZZ.ZZ9", "ZZ9,99-", "Z.ZZ9,99"]
)
def test_a_decimal_point_is_never_guessed(read, picture):
    with pytest.raises(LoadError, match="`decimal_point"):
        read(f"01 A PIC {picture}.", "")


def test_another_picture_may_show_the_point_and_an_unread_field_needs_none(read):
    copybook = "01 R.\n 05 A PIC 9,999.\n 05 B PIC {}."
    assert read(copybook.format("9.99"), "1,2341.50") == [("1234", "1.50")]
    assert read(copybook.format("X"), "1,234x", "b") == [("x",)]
