"""How changes to Banner's pay arrive, and what happens when they leave the ledger behind."""

import pytest
from harness import Site

from quad import demo
from quad.demo import offices

PAY = "select nhrdist_surrogate_id, nhrdist_pidm, nhrdist_doc_code, nhrdist_amt from {} order by 1"
MISSED = "select sum(rows_missed) from control.writes where relation ~ 'nhrdist'"


@pytest.fixture
def site(server, new_database, tmp_path):
    """A project on the simulated ERP, with nothing loaded or built."""
    erp_url, warehouse_url = new_database(), new_database()
    erp, warehouse = (url.split("/")[3].partition("?")[0] for url in (erp_url, warehouse_url))
    demo.build(erp_url, lines=8_000)
    offices.open_offices(erp_url, ["payroll"], tmp_path, print)
    site = Site.on_server(tmp_path / "project", server, warehouse, ["banner"], ["payroll"])
    site.environment = {"SOURCES__BANNER__URL": erp_url}
    site.erp = lambda query, *parameters: site.rows(query, *parameters, database=erp)
    site.advance = lambda: demo.advance(erp_url, changes=300)
    return site


def mirrors_erp(site):
    in_raw = site.rows(PAY.format("raw_banner.nhrdist where not _deleted"))
    return in_raw == site.erp(PAY.format("posnctl.nhrdist"))


def test_the_sequence_waits_for_pay_that_is_not_yet_interfaced(site):
    site.edit("dbt_project.yml", "banner_cheap_changes: false", "banner_cheap_changes: true")
    # No overlap, and so little healing that it reaches only the first rows.
    site.edit(
        "models/staging/banner/payroll/_payroll__sources.yml",
        "is null}",
        "is null, overlap_hours: 0}\n              heal_nights: 300",
    )
    [(rows,)] = site.erp("select count(*) from posnctl.nhrdist")
    assert rows > 1_000, "a smaller table is compared whole"
    settled, waiting = (
        site.erp("select nhrdist_surrogate_id from posnctl.nhrdist order by 1 offset %s", place)[0]
        for place in (500, 600)
    )
    change = "update posnctl.nhrdist set {} where nhrdist_surrogate_id = %s"
    site.erp(change.format("nhrdist_doc_code = null"), *waiting)
    for _ in range(2):
        site.quad("load")

    # Neither change moves a control total, so only the sequence can find one.
    site.erp(change.format("nhrdist_doc_code = 'LATE'"), *waiting)
    site.erp(change.format("nhrdist_pidm = 1"), *settled)
    site.quad("load")
    found = "select nhrdist_surrogate_id from raw_banner.nhrdist where {}"
    assert site.rows(found.format("nhrdist_doc_code = 'LATE'")) == [waiting]
    assert site.rows(found.format("nhrdist_pidm = 1")) == []

    # The ledger's corrections to old documents do move one.
    site.erp(change.format("nhrdist_amt = nhrdist_amt + 1"), *settled)
    site.advance()
    site.quad("load")
    assert mirrors_erp(site)
    assert site.value(MISSED) > 0


def test_pay_and_funding_that_do_not_add_up_stop_publishing(site):
    site.quad("run")
    old_pay = """(
        select min(nhrdist_doc_code) from posnctl.nhrdist where nhrdist_surrogate_id {}
    )"""
    [(moved, unposted)] = site.erp(f"select {old_pay.format('= 1')}, {old_pay.format('= 100')}")
    site.erp(
        "update posnctl.nhrdist set nhrdist_prog_code = 'X' where nhrdist_doc_code = %s", moved
    )
    site.erp(
        "update posnctl.nhrdist set nhrdist_doc_code = 'LOST' where nhrdist_doc_code = %s", unposted
    )
    # The newest pay may still be on its way to the ledger.
    site.erp("update posnctl.nhrdist set nhrdist_doc_code = 'SOON' where nhrdist_doc_code is null")
    site.erp("update posnctl.nbrjlbd set nbrjlbd_percent = 90 where nbrjlbd_surrogate_id = 1")

    site.quad("run", fails=True)

    assert site.edition == 1
    found = site.rows("""
        select split_part(record_key, ' ', 2), sign(difference) from quality.reconciled_differences
        where check_name = 'payroll_reconciles' and record_key ~ '^document'
            and status = 'Unexplained'
    """)
    assert sorted(found) == sorted([(moved, 1), (moved, -1), (unposted, -1), ("LOST", 1)])
    assert site.rows(
        "select difference from quality.reconciled_differences where record_key ~ '^shares'"
    ) == [(-10,)]
