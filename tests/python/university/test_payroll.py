"""Pay and job funding, against the simulated ERP and as readers see them."""

import pytest


@pytest.fixture(autouse=True)
def _is_built(university):
    if not university.value("select to_regclass('warehouse.pay_distribution')"):
        pytest.skip("QUAD_TEST_SUBJECTS leaves it out")


def test_pay_equals_the_ledgers_payroll_by_month_collector_and_account(university):
    query = """
        select time_month_key, cost_collector_key, gl_account_key, sum({amount})
        from warehouse.{view} where source_system = 'banner' and {rows}
        group by 1, 2, 3 order by 1, 2, 3
    """
    ledger = query.format(
        amount="actual_amount",
        view="financial_detail",
        rows="document_type = 'HGRS' and balance_type_code = 'O-03'",
    )
    pay = query.format(amount="pay_amount", view="pay_distribution", rows="measure = 'actual'")
    assert university.rows(pay) == university.rows(ledger) != []


def test_pay_has_followed_the_ledgers_corrections_and_deletions(university):
    assert university.value("select count(*) from raw_banner.nhrdist where _deleted")
    assert university.value("""
        select count(*) from warehouse.pay_distribution join warehouse.audit using (audit_key)
        where altered_status = 'Corrected at source'
    """)


def test_pay_with_no_document_is_kept_apart(university):
    [(waiting,)] = university.erp(
        "select sum(nhrdist_amt) from posnctl.nhrdist where nhrdist_doc_code is null"
    )
    assert university.rows("""
        select sum(unposted_pay_amount), sum(pay_amount) from warehouse.pay_distribution
        where document_number = 'Not posted'
    """) == [(waiting, 0)]


def test_deductions_stay_out(university):
    deductions = university.erp(
        "select nhrdist_surrogate_id::text from posnctl.nhrdist where nhrdist_bdca_code is not null"
    )
    assert deductions
    assert not set(deductions) & set(
        university.rows("select line_id from stars.fct_pay_distribution")
    )
    assert university.rows("select attname from pg_attribute where attname ~ 'bdca'") == []


@pytest.mark.parametrize("view", ["pay_distribution", "job_funding"])
def test_a_finance_grant_shows_no_pay_and_a_payroll_grant_only_its_collectors(university, view):
    query = f"select count(*) from warehouse.{view}"
    theirs = university.rows(
        "select distinct cost_collector_key from warehouse.financial_detail",
        user="demo_physics_chair",
    )
    codes = """
        select distinct cost_collector_code from warehouse.cost_collector
        where cost_collector_key = any(%s)
    """
    seen = university.rows(
        f"select distinct cost_collector_key from warehouse.{view}", user="demo_physics_chair"
    )
    assert seen
    assert set(university.rows(codes, [key for (key,) in seen])) <= set(
        university.rows(codes, [key for (key,) in theirs])
    )
    assert university.value(query, user="demo_controller") == 0
    assert university.value(query, user="demo_provost") == university.value(query)
