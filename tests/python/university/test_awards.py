"""Awards, as each reader sees them."""

import pytest


@pytest.fixture(autouse=True)
def _needs_awards(university):
    if not university.value("select to_regclass('warehouse.award') is not null"):
        pytest.skip("QUAD_TEST_SUBJECTS leaves it out")


def test_an_award_with_several_collectors_or_none_is_funded_once(university):
    counts = university.rows("""
        select count(*) filter (where cost_collector_key > 0)
        from warehouse.award_collector group by award_key
    """)
    assert {(0,), (1,), (2,)} <= set(counts)
    assert university.rows(
        "select count(*), sum(funding_amount) from warehouse.award_funding"
    ) == university.erp("select count(*), sum(frbgrnt_cum_funding_amt) from fimsmgr.frbgrnt")


def test_every_award_has_its_investigator_new_ones_too(university):
    found = university.rows("""
        select award_code, person_code::integer from warehouse.award_funding
        join warehouse.award using (award_key) join warehouse.person using (person_key)
    """)
    assert sorted(found) == university.erp(
        "select frbgrnt_code, frbgrnt_pi_pidm from fimsmgr.frbgrnt order by 1"
    )


def test_an_investigator_sees_the_amounts_of_their_own_award_alone(university):
    query = "select award_code, funding, spent, available from warehouse.award_balances"
    assert university.rows(query, user="demo_investigator") == university.rows(
        f"{query} where award_code = 'G00000001'"
    )
    for view in ("award_funding", "award_collector", "award_spending", "award_balances"):
        assert university.rows(f"select from warehouse.{view}", user="demo_former_staff") == []


def test_a_reader_who_sees_part_of_an_award_gets_no_balance(university):
    [(award, lead)] = university.rows("""
        select award_code, cost_collector_code from warehouse.award_collector
        join warehouse.award using (award_key)
        join warehouse.cost_collector using (cost_collector_key)
        where is_lead and collector_count > 1 order by 1 limit 1
    """)
    with university.connect() as cursor:
        cursor.execute("begin")
        cursor.execute(
            "update control.grants set code = %s where username = 'demo_investigator'", [lead]
        )
        cursor.execute("delete from control.reach where username = 'demo_investigator'")
        cursor.execute("set local role demo_investigator")
        cursor.execute("select award_code, available, caveat from warehouse.award_balances")
        seen = cursor.fetchall()
        cursor.execute("rollback")
    assert seen == [(award, None, "Has collectors that you may not see")]


def test_unposted_overhead_is_counted_once(university):
    total = university.value("select sum(calculated_amount) from warehouse.unposted_overhead")
    assert total
    assert total == university.value(
        "select sum(available - available_after_overhead) from warehouse.award_balances"
    )
