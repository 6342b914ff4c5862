"""The dictionary, as a reader and their BI tool find it."""

import json

import pytest

READER = "demo_physics_admin"
COMMENTS = """
    select table_name::text, column_name::text, ordinal_position, col_description(
        format('warehouse.%I', table_name)::regclass, ordinal_position
    )
    from information_schema.columns where table_schema = 'warehouse'
"""


def entry(site, table, *columns):
    query = f"select {', '.join(columns)} from dictionary_table where table_name = %s"
    rows = site.rows(query, table, user=READER)
    return rows[0] if rows else pytest.skip("QUAD_TEST_SUBJECTS leaves it out")


def test_every_column_has_its_yamls_definition_in_the_dictionary_and_as_a_comment(university):
    nodes = json.loads((university.folder / "target/manifest.json").read_text())["nodes"]
    listed = university.rows(
        "select table_name, column_name, column_number, meaning from dictionary_column", user=READER
    )
    commented = university.rows(COMMENTS, user=READER)
    assert len(listed) > 300
    assert sorted(listed) == sorted((*row[:3], row[3].split("\n")[0]) for row in commented)
    for table, column, _, meaning in listed:
        written = nodes[f"model.quad.{table}"]["columns"][column]["description"]
        assert meaning.split() == written.split()


def test_every_table_has_its_whole_entry_as_a_comment(university):
    entries = university.rows(
        """select obj_description(table_name::regclass), meaning, grain, sensitivity, owner,
            corrections, coalesce(source_tables, ''),
            coalesce(to_char(last_loaded_at at time zone 'UTC', 'YYYY-MM-DD HH24:MI'), '')
        from dictionary_table""",
        user=READER,
    )
    assert len(entries) == len({row[0] for row in university.rows(COMMENTS)})
    for comment, *parts in entries:
        assert all(part is not None and part in comment for part in parts), comment


def test_a_table_is_open_only_if_a_reader_with_no_grant_has_all_its_rows(university):
    # The reports add nothing to the views under them, and are slow.
    tables = university.rows("""
        select table_name, sensitivity ~ '^open' from warehouse.dictionary_table
        where table_name not in ('news', 'my_access') and exists (
            select from control.view_reads
            where view = ('warehouse.' || table_name)::regclass and relation::text ~ '^store'
        )
    """)
    assert {is_open for _, is_open in tables} == {True, False}
    for table, is_open in tables:
        count = f"select count(*) from warehouse.{table}"
        expected = university.value(count) if is_open else 0
        assert university.value(count, user="demo_former_staff") == expected, table


@pytest.mark.parametrize(
    ("table", "source", "not_source", "owner", "sensitivity"),
    [
        ("gl_account", "banner.ftvacct", "fgbtrnd", "Controller's office", "open"),
        ("financial_balance", "fgbtrnd", "sfrstcr", "Controller's office", "secured by finance"),
        ("degree", "banner.shrdgmr", "sap.", "Registrar", "secured by student"),
        ("person", "banner.spriden", "sfrstcr", "Registrar", "open; has masked columns; has p"),
    ],
)
def test_source_owner_and_sensitivity(university, table, source, not_source, owner, sensitivity):
    found = entry(university, table, "source_tables", "owner", "sensitivity")
    assert source in found[0] and not_source not in found[0]
    assert found[1] == owner
    assert found[2].startswith(sensitivity)


def test_a_tables_last_load_is_that_of_its_system(university):
    last = "select max(finished_at) from control.loads where source_system = 'banner'"
    assert entry(university, "program", "last_loaded_at") == university.rows(last)[0]


def test_masks_are_followed_into_reports_and_through_a_change_of_name(university):
    query = """select column_name, sensitivity from dictionary_column
        where table_name = %s and (is_masked or is_personal)"""
    masked = "secured by finance; masked on some rows without a grant on payroll"
    assert dict(university.rows(query, "ledger_transactions", user=READER)) == dict.fromkeys(
        ["line_id", "document_number", "description"], masked
    )
    entry(university, "award_balances", "owner")
    masked = "secured by finance; masked on some rows for every reader; "
    masked += "masked on some rows unless you can see one of their facts; personal"
    assert university.rows(query, "award_balances", user=READER) == [("investigator_name", masked)]
