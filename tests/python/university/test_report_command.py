"""`quad report`."""

import csv
import shutil

import pytest
from harness import Site

STATEMENT = ("report", "department_statement")


def rows(output):
    return list(csv.DictReader(output.splitlines()))


def test_it_lists_the_reports_with_their_questions(university):
    lines = [line.split(maxsplit=1) for line in university.quad("report").splitlines()[2:]]
    listed = {name: question.strip() for name, question in lines}
    assert listed["ledger_transactions"] == "Which transactions make up this figure?"
    assert "financial_detail" not in listed


def test_filters_narrow_a_report_and_it_prints_as_sql_does(university):
    departments = ("department_code=U-210100", "department_code=U-230100")
    output = university.quad(*STATEMENT, *departments, "fiscal_year<=2025", "spent>=1000.50")
    assert len(rows(output)) > 2
    assert output == university.quad(
        "sql",
        "select * from department_statement where department_code in ('U-210100', 'U-230100') "
        "and fiscal_year <= 2025 and spent >= 1000.50 order by 1, 2, 3, 4, 5, 6",
    )


def test_it_reads_as_a_reader_and_at_an_edition(university):
    lines = ("report", "ledger_transactions", "--as=demo_investigator")
    now, before = (rows(university.quad(*lines, *more)) for more in ([], ["--edition=1"]))
    assert {row["cost_collector_code"] for row in now} == {"U-500001-210100"}
    first = "set quad.edition = '1'; select count(*) from warehouse.financial_detail"
    assert len(before) == university.value(first, user="demo_investigator")
    april = (*lines[:2], "transaction_date>=2026-04-01", "source_system=banner")
    assert rows(university.quad(*april))
    assert not rows(university.quad(*april, "--edition=1"))


def test_a_value_stays_text(university):
    assert rows(university.quad(*STATEMENT, "department_name=x' or true --\\ %s {0};")) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["financial_detail"], "Choose from audit_percentages, audit_totals, "),
        (["department_statement", "year=2026"], "Choose from source_system, department_code, "),
        (["department_statement", "fiscal_year"], "is not a filter"),
        (["department_statement", "fiscal_year=last"], 'type integer: "last"'),
    ],
)
def test_a_mistake_is_explained(university, arguments, message):
    assert message in university.quad("report", *arguments, fails=True)


def test_any_built_file_in_the_folder_is_a_report(university, tmp_path):
    """A second folder on the same warehouse, so that the shared one is only read."""
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(university.folder / name, tmp_path)
    folder = tmp_path / "models/warehouse/reports/ours"
    folder.mkdir(parents=True)
    (folder / "time_month.sql").write_text("-- Which months\n-- are there? All.\nselect 1")
    (folder / "not_built.sql").write_text("select 1")
    listed = Site(tmp_path).quad("report").splitlines()[2:]
    assert [line.split(maxsplit=1)[1].strip() for line in listed] == ["Which months are there?"]
    assert len(rows(Site(tmp_path).quad("report", "time_month", "fiscal_year="))) == 2
