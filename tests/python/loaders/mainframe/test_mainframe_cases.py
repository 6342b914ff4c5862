"""Other projects' mainframe files equal their expected output."""

import json
from decimal import Decimal

import pytest
from harness import outside_data
from mainframe_reading import rows_of

from loaders.mainframe.layout import Layout


def flattened(value, name="", suffix=""):
    if isinstance(value, dict):
        return {k: v for key in value for k, v in flattened(value[key], key, suffix).items()}
    if isinstance(value, list):
        parts = [flattened(each, name, f"{suffix}_{n}") for n, each in enumerate(value, 1)]
        return {k: v for part in parts for k, v in part.items()}
    return {} if name in ("File_Id", "Record_Id") else {name.lower() + suffix: value}


@pytest.mark.parametrize(
    ("case", "data", "count", "settings"),
    [
        (
            "test1",
            "example.bin",
            10,
            {
                "in_every_record": [
                    *("company_id_num", "company_id_str"),
                    *("account_type_n", "account_type_x"),
                ],
                "control_characters": "blank",
            },
        ),
        ("test3", "TRAN2.AUG31.DATA.dat", 1000, {}),
        (
            "test19",
            "data.dat",
            7,
            {
                "invalid_as_null": ["ws_date_num", "ws_amount_numeric", "ws_amount_fraction"],
                "blank_as_zero": "ws_amount_fraction",
            },
        ),
    ],
)
def test_the_cobrix_cases_equal_their_expected_output(case, data, count, settings):
    folder = outside_data(f"mainframe/cobrix-{case}")
    rows = rows_of(folder / data, Layout(copybook=next(folder.glob("*.cob")), **settings))
    lines = (folder / f"{case}.txt").read_text().splitlines()
    assert (len(rows), len(lines)) == (count, min(count, 60))
    for row, line in zip(rows, lines, strict=False):
        expected = flattened(json.loads(line, parse_float=str))
        assert expected == {
            name: int(text) if isinstance(expected.get(name), int) else text
            for name, text in row.items()
            if text is not None
        }


def test_the_carddemo_case_equals_its_expected_output():
    folder = outside_data("mainframe/carddemo-dailytran")
    rows = rows_of(next(folder.glob("*.PS")), Layout(copybook=folder / "CVTRA06Y.cpy"))
    widths = [16, 2, 4, 10, 100, 11, 9, 50, 50, 10, 16, 26, 26]
    lines = []
    for row in rows:
        amount = row["dalytran_amt"]
        digits = amount.lstrip("-").replace(".", "").zfill(11)
        last = ("}JKLMNOPQR" if amount.startswith("-") else "{ABCDEFGHI")[int(digits[-1])]
        texts = (row | {"dalytran_amt": digits[:-1] + last}).values()
        lines.append("".join(map(str.ljust, texts, widths)).ljust(350))
    assert lines == (folder / "dailytran.txt").read_text().splitlines()
    assert sum(Decimal(row["dalytran_amt"]) for row in rows) == Decimal("104801.54")
