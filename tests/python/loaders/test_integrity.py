"""Raw's counts and sums against the source's, and the error events of loads."""

import pytest
from loading_site import LARGE, counts, table
from random_changes import LEDGER, ledger

EVENTS = "select table_name, rule, resolved_at is not null from control.error_events order by 1, 2"


def corrupt(site, statement):
    """As a failing disk would: nothing records it, and the row keeps its hash."""
    site.warehouse(f"set quad.writing = on; {statement}")


@pytest.mark.parametrize("amount", ["amount + 0.01", "null"])
def test_a_fault_in_raw_is_found_named_and_mended(site, amount):
    site.source(LEDGER, LARGE)
    site.load(ledger({}))
    corrupt(site, f"update raw.t set amount = {amount} where id = 7")
    result = site.load(ledger({}), exact=True)
    assert (counts(result), result.tables[0].fault) == ((0, 1, 0), "the sum of amount")
    assert site.warehouse(EVENTS) == [("t", "raw_equals_source", False)]
    assert site.load(ledger({}), exact=True).tables[0].fault is None
    assert site.warehouse(EVENTS) == [("t", "raw_equals_source", True)]


def test_each_night_checks_just_the_rows_that_it_wrote(site):
    site.source(LEDGER, LARGE)
    checked = "select rows_checked, is_whole from control.load_checks"
    site.load(ledger({}))
    assert site.warehouse(checked) == [(LARGE, True)]
    site.source("update t set amount = 0 where id < 4; delete from t where id = 9")
    site.load(ledger({}))
    assert site.warehouse(checked) == [(3, False)]


def test_a_value_that_is_altered_on_its_way_stops_the_load(site):
    site.source(LEDGER, LARGE)
    site.load(ledger({}))
    site.warehouse(
        """create function rounding() returns trigger language plpgsql
           as 'begin new.amount = round(new.amount); return new; end';
           create trigger rounding before update on raw.t
           for each row execute function rounding()"""
    )
    site.source("update t set amount = 1.5 where id = 7")
    assert "t: in raw, the sum of amount is not the source's" in site.load(ledger({})).error


def test_a_refusal_is_an_event_without_the_value_until_a_load_is_whole(site):
    declared = table(id="integer", settings={"owner": "Bursar"})
    for _ in range(2):
        assert "Ada Example" in site.load_file(b"id\nAda Example\n", declared).error
    [(event, owner)] = site.warehouse("select events::text, owner from control.error_events events")
    assert ("Ada" in event, owner) == (False, "Bursar")
    site.load_file(b"id\n1\n", declared)
    assert site.warehouse(EVENTS) == [("t", "source_can_be_loaded", True)]


def test_an_unreadable_amount_is_kept_only_where_that_is_declared(site):
    content = b"id,amount\n1,####\n2,\n3, 1.50\n"
    declared = table(id="integer", amount="numeric(9,2)")
    assert "'####' does not fit" in site.load_file(content, declared).error
    declared["columns"][1]["unreadable"] = "keep"
    assert counts(site.load_file(content, declared)) == (3, 0, 0)
    assert site.live("id, amount::text") == [(1, "NaN"), (2, None), (3, "1.50")]
    counts(site.load_file(b'id,amount\n1,"1,234.00"\n2,(5.00)\n3,$5\n', declared))
    assert site.live("id, amount::text") == [(1, "1234.00"), (2, "-5.00"), (3, "5.00")]
    for misread in (b"1.23457E+11", b"0.001"):
        assert misread.decode() in site.load_file(b"id,amount\n1," + misread, declared).error
