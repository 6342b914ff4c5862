"""An office's own files, from `quad init` to a reader's query."""

import shutil
from datetime import date
from decimal import Decimal

import openpyxl
import psycopg2
import pytest
from harness import Site, outside_data

pytestmark = pytest.mark.xdist_group("spending")

# By a pattern for its files' names: its rows, and their total.
PUBLISHED = {
    "oxford-city-spend": ("expenditure-%", 61_528, Decimal("228210155.40")),
    "uk-national-college-spend": ("%national-college%", 2_504, Decimal("127721424.35")),
    "wvu-purchase-orders": ("FOIA%", 8_625, Decimal("426369218.21")),
}
CARDS = """\
Card statement

Trans Date,Dept,Category,Merchant,Amount ($)
1/15/2024,Physics,0071,Acme,"1,200.00"
1/15/2024,Physics,0071,Acme,"1,200.00"
2/3/2024,Physics,0072,Bolt,(5.25)
2/4/2024,Law,0071,Acme,#REF!
2/5/2024,,0071,Acme,1
"""
GRANTS = "ann,finance,spending,department,Physics,,\nbob,payroll,,all,,,\n"
LINES = """
    select day, department_name, gl_account_name, vendor_name, amount from warehouse.spending
    join warehouse.calendar_date using (date_key)
    join warehouse.department using (department_key)
    join warehouse.gl_account using (gl_account_key)
    join warehouse.vendor using (vendor_key)
    order by line_id
"""
FLAGGED = """
    select split_part(line_id, '|', 1), value_status, count(*) from warehouse.spending
    join warehouse.audit using (audit_key) where value_status <> 'Normal' group by 1, 2 order by 1
"""
EVENTS = """
    select split_part(record_key, '|', 1), rule, count(*) from control.error_events
    where resolved_at is null group by 1, 2 order by 1
"""


def new_site(server, folder, database):
    site = Site.on_server(folder, server, database, ["spending", "roles"], ())
    site.rows(f"create database {database}", database="quad")
    site.write("feeds/spending/cards.csv", CARDS)
    site.edit("feeds/roles/authorizations.csv", "\n", "\n" + GRANTS)
    return site


@pytest.fixture(scope="module")
def site(server, tmp_path_factory):
    site = new_site(server, tmp_path_factory.mktemp("spending") / "project", "spending")
    for name in PUBLISHED:
        for path in outside_data(name).iterdir():
            shutil.copyfile(path, site.folder / "feeds/spending" / path.name)
    # One quarter's header is misspelt.
    sources = "models/staging/spending/_spending__sources.yml"
    site.edit(sources, "- dept\n", "- dept\n                  - organisatonal unit\n")
    site.quad("run")
    return site


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_spending_adds_up_to_the_cent(site, name):
    files, *expected = PUBLISHED[name]
    query = "select count(*), sum(amount) from warehouse.spending where line_id like %s"
    assert site.rows(query, files) == [tuple(expected)]


def test_a_bad_value_is_present_flagged_and_reported(site):
    quarter = "expenditure-over-500-apr-jun-2014.csv"
    lines = len((outside_data("oxford-city-spend") / quarter).read_text().splitlines()) - 1
    assert site.rows(FLAGGED) == [("cards.csv", "Corrupted", 1), (quarter, "Unknown", lines)]
    assert site.rows(EVENTS) == [
        ("cards.csv", "spending_is_readable", 1),
        (quarter, "spending_has_a_date", lines),
    ]


def test_a_reader_sees_their_departments_lines_by_name(site):
    assert site.rows(LINES, user="ann") == [
        *[(date(2024, 1, 15), "Physics", "0071", "Acme", 1200)] * 2,
        (date(2024, 2, 3), "Physics", "0072", "Bolt", Decimal("-5.25")),
    ]
    assert site.rows(LINES, user="bob") == []


def test_a_supplier_is_named_only_to_a_reader_of_its_lines(site):
    named = """
        select vendor_code, vendor_name from warehouse.vendor
        where source_system = 'spending' and (vendor_name is not null or vendor_code ~ '\\D')
        order by 1
    """
    assert site.rows(named, user="ann") == [("Acme", "Acme"), ("Bolt", "Bolt")]
    assert site.rows(named, user="bob") == []
    assert len(site.rows(named)) > 1000


def test_an_upload_is_its_readers_own_and_joins_the_warehouse(site):
    plan = "Plan\n\nAccount;Limit (£);Due;\n0071;2.500,00;30.06.2024;\n0072;1;01.07.2024;\n"
    site.write("My plan.csv", plan + "Total;2.501,00;;\n")
    assert "--as USER" in site.quad("upload", "My plan.csv", fails=True)
    assert "ann.my_plan has 2 rows" in site.quad("upload", "My plan.csv", "--as", "ann")
    left = """
        create view remaining as
        select due, "limit" - sum(amount) from my_plan
        join warehouse.gl_account on account = gl_account_code
        join warehouse.spending using (gl_account_key) group by due, "limit";
        table remaining order by 1
    """
    expected = [(date(2024, 6, 30), 100), (date(2024, 7, 1), Decimal("6.25"))]
    assert site.rows(left, user="ann") == expected
    assert site.value("select tableowner from pg_tables where tablename = 'my_plan'") == "ann"
    with pytest.raises(psycopg2.errors.InsufficientPrivilege):
        site.rows("table ann.my_plan", user="bob")
    assert "--replace" in site.quad("upload", "My plan.csv", "--as", "ann", fails=True)
    site.quad("upload", "My plan.csv", "--as", "ann", "--replace")
    assert site.rows("table remaining order by 1", user="ann") == expected


def test_an_upload_is_told_what_its_file_cannot_show(site):
    (site.folder / "told.csv").write_text("Who;Due;Limit\nŁucja;01/02/2024;1,500\n", "cp1250")
    told = ["--encoding", "cp1250", "--date-order", "day_first", "--decimal-mark", ","]
    site.quad("upload", "told.csv", "--as", "ann", "--table", "limits", *told)
    assert site.rows("table limits", user="ann") == [("Łucja", date(2024, 2, 1), Decimal("1.5"))]

    book = openpyxl.Workbook()
    for name in ("Plan", "Actual"):
        sheet = book.create_sheet(name)
        sheet.append(["Kind", "Amount"])
        sheet.append([name, 1])
    book.save(site.folder / "book.xlsx")
    site.quad("upload", "book.xlsx", "--as", "ann", "--sheet", "Actual")
    assert site.rows("table book", user="ann") == [("Actual", 1)]


def test_a_preview_needs_no_project_and_prints_nothing_of_a_refused_file(tmp_path):
    folder = Site(tmp_path)
    folder.write("cards.csv", CARDS)
    output = folder.quad("preview", "spending.transactions", "cards.csv")
    assert (
        "date,department,account,supplier,amount\n2024-01-15,Physics,0071,Acme,1200.00\n" in output
    )
    assert "2024-02-04,Law,0071,Acme,NaN\n2024-02-05,,0071,Acme,1.00\n" in output
    folder.write("cards.csv", CARDS + "Total,,,,1\n")
    output = folder.quad("preview", "spending.transactions", "cards.csv", fails=True)
    assert "cards.csv: row 9 gives a total" in output
    assert "Acme" not in output


def test_a_corrected_file_replaces_its_lines_and_nothing_else_is_worked_on(server, tmp_path):
    site = new_site(server, tmp_path / "project", "corrected_spending")
    site.quad("run")
    site.write("feeds/spending/cards.csv", CARDS.replace("#REF!", "4").replace("Law", "Physics"))
    shutil.copyfile(site.folder / "feeds/spending/cards.csv", site.folder / "feeds/spending/2.csv")
    output = site.quad("run")
    assert "0 added, 1 changed, 0 deleted" in output
    [outcome] = [line for line in output.splitlines() if "OK" in line and "fct_spending" in line]
    assert "whole" not in outcome
    assert site.value("select sum(amount) from warehouse.spending", user="ann") == Decimal(
        "2398.75"
    )
    assert site.rows(FLAGGED) == site.rows(EVENTS) == []
    site.assert_equals_whole_comparison()
