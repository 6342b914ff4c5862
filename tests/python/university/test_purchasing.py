"""Orders and invoices against the simulated ledger, and who may see them."""

import re

import pytest
from harness import Site

FACTS = ("purchase_order_line", "purchase_invoice_line")


@pytest.fixture
def site(university):
    if not university.value("select to_regclass('warehouse.purchase_order_line')"):
        pytest.skip("QUAD_TEST_SUBJECTS leaves it out")
    return university


def test_each_order_has_the_ledgers_amounts_and_milestones(site):
    def day_of(rule_class):
        day = f"max(fgbtrnh_trans_date) filter (where fgbtrnh_rucl_code = '{rule_class}')"
        return f"coalesce(to_char({day}, 'YYYYMMDD')::integer, -1)"

    def amount_of(rule_class):
        return f"sum(fgbtrnh_trans_amt * (fgbtrnh_rucl_code = '{rule_class}')::integer)"

    steps = ("PORD", "INEI", "DNEI")
    expected = site.erp(f"""
        select 'P' || substr(fgbtrnh_doc_code, 2),
            {", ".join(map(day_of, steps))}, {", ".join(map(amount_of, steps))}
        from fimsmgr.fgbtrnh where fgbtrnh_rucl_code in {steps} group by 1
    """)
    found = site.rows("""
        select order_number, max(date_key), max(last_invoice_date_key), max(last_paid_date_key),
            sum(ordered_amount), sum(invoiced_amount), sum(paid_amount)
        from warehouse.purchase_order_line where source_system = 'banner' group by 1
    """)
    assert sorted(found) == sorted(expected)
    statuses = site.rows("select distinct order_status from warehouse.purchase_order_line")
    assert {"Open", "Invoiced", "Paid"} <= {status for (status,) in statuses}


def test_invoices_drill_across_to_the_ledger(site):
    query = """
        select time_month_key, cost_collector_key, gl_account_key, sum({}) from warehouse.{}
        inner join warehouse.gl_account using (gl_account_key, source_system)
        where source_system = 'banner' and account_category = 'Expense' {}
        group by 1, 2, 3 order by 1, 2, 3
    """
    invoices = site.rows(query.format("invoiced_amount", "purchase_invoice_line", ""))
    only_invoices = "and document_type in ('INEI', 'INNI')"
    assert invoices
    assert invoices == site.rows(query.format("actual_amount", "financial_detail", only_invoices))


@pytest.mark.parametrize("fact", FACTS)
def test_a_reader_sees_the_purchases_of_the_collectors_whose_ledger_they_see(site, fact):
    query = "select distinct current_cost_collector_key from warehouse.{}"
    everyones = set(site.rows(query.format(fact)))
    granted = set(site.rows(query.format("financial_detail"), user="demo_science_dean"))
    seen = set(site.rows(query.format(fact), user="demo_science_dean"))
    assert set() < seen == everyones & granted < everyones
    assert site.rows(query.format(fact), user="demo_former_staff") == []


def test_a_payee_who_is_a_person_is_named_only_to_payroll(site):
    query = """
        select vendor_code, vendor_name from warehouse.vendor
        where source_system = 'banner' and is_person
    """
    named = dict(site.rows(query, user="demo_provost"))
    masked = dict(site.rows(query, user="demo_controller"))
    assert set(masked.values()) == {None}
    assert len(masked) == len(named)
    paid = """select distinct vendor_code from warehouse.vendor
        where source_system = 'banner' and is_person and vendor_key in (
            select vendor_key from warehouse.purchase_order_line
            union select vendor_key from warehouse.purchase_invoice_line
        )"""
    paid = {code for (code,) in site.rows(paid)}
    assert set() < paid == {code for code, name in named.items() if name} < named.keys()
    assert not masked.keys() & paid


def test_the_checks_work_only_on_the_documents_that_changed(site):
    for model in ("order_differences", "invoice_differences"):
        [outcome] = re.findall(rf"purchase_{model} \.* \[(?!RUN)(.*)", site.second_night)
        assert "slices" in outcome


def test_an_invoice_that_leaves_the_ledger_behind_stops_publishing(server, tmp_path):
    site = Site.on_server(
        tmp_path / "project", server, "purchasing", ["banner", "roles"], ["purchasing"]
    )
    site.rows("create database purchasing", database="quad")
    site.quad("demo", "--lines", 5_000)
    edition = site.edition
    # This project does not load the flags, so any of them may be confidential.
    named = "select is_person, count(vendor_name) > 0 from warehouse.vendor group by 1 order by 1"
    assert site.rows(named, user="demo_provost") == [(False, True), (True, False)]
    [(invoice, order, amount)] = site.erp("""
        select fabinvh_code, fabinvh_pohd_code, fgbtrnh_trans_amt
        from fimsmgr.fabinvh
        inner join fimsmgr.fpbpohd on fpbpohd_code = fabinvh_pohd_code
        inner join fimsmgr.fgbtrnh on fgbtrnh_doc_code = fabinvh_code
        where fpbpohd_closed_ind is null and fpbpohd_change_seq_num is null
        order by 1 limit 1
    """)
    edit = "update fimsmgr.fabinvh set {} where fabinvh_code = %s"
    differences = "select record_key, difference from quality.purchasing_differences order by 1"

    site.erp(edit.format("fabinvh_cancel_ind = 'Y'"), invoice)
    site.quad("run", fails=True)
    assert site.rows(differences) == [(f"invoice {invoice}", -amount), (f"order {order}", amount)]
    assert site.edition == edition

    # A line that is added to a corrected invoice is not itself corrected.
    site.erp(edit.format("fabinvh_cancel_ind = 'N', fabinvh_pmt_due_date = null"), invoice)
    site.erp("insert into fimsmgr.farinva values (%s, 9, 1)", invoice)
    site.quad("run")
    altered = """
        select distinct invoiced_amount = 0, altered_status
        from warehouse.purchase_invoice_line inner join warehouse.audit using (audit_key)
        where invoice_number = %s order by 1
    """
    assert site.rows(altered, invoice) == [(False, "Corrected at source"), (True, "Not altered")]

    # Raw no longer says which order it drew on, and that order must still be redone.
    site.erp(edit.format("fabinvh_pohd_code = null"), invoice)
    site.quad("run")
    status = (
        "select distinct order_status from stars.fct_purchase_order_line where order_number = %s"
    )
    assert site.value(status, order) == "Open"
