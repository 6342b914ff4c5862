"""Kuali's awards against its files. `check` needs a site that has run with the awards subject."""

from collections import Counter
from decimal import Decimal

from harness import kuali_records

FUNDING = """
    select
        award_code, funding_amount, direct_funding_amount, overhead_funding_amount,
        sponsor_name, department_code, nullif(person_code, 'Unknown')
    from warehouse.award_funding
    join warehouse.award using (award_key)
    join warehouse.sponsor using (sponsor_key)
    join warehouse.department using (department_key)
    join warehouse.person using (person_key)
    where award_funding.source_system = 'kuali'
"""
COLLECTORS = """
    select award_code, cost_collector_code
    from warehouse.award_collector
    join warehouse.award using (award_key)
    join warehouse.cost_collector using (cost_collector_key)
    where award_collector.source_system = 'kuali'
"""


def award_of(record):
    return record["cgprpsl_nbr"].removesuffix(".0")


def in_chart(record, column):
    return f"{record['fin_coa_cd']}-{record[column]}"


def check(site):
    check_funding(site)
    check_spending(site)


def check_funding(site):
    sponsors = {
        row["cg_agency_nbr"]: row["cg_agency_full_nm"] for row in kuali_records("cg_agency_t")
    }
    departments = {
        award_of(row): in_chart(row, "org_cd")
        for row in kuali_records("cg_awd_org_t")
        if row["cgawd_prm_org_ind"] == "Y"
    }
    directors = {
        award_of(row): row["person_unvl_id"]
        for row in kuali_records("cg_awd_prjdr_t")
        if row["cgawd_prmprjdr_ind"] == "Y"
    }
    expected = [
        (
            award_of(row),
            *(Decimal(row[f"cgawd_{part}_amt"]) for part in ("tot", "drct_cst", "indr_cst")),
            sponsors[row["cg_agency_nbr"]],
            departments[award_of(row)],
            directors.get(award_of(row)),
        )
        for row in kuali_records("cg_awd_t")
    ]
    assert len(expected) == 1573
    assert Counter(site.rows(FUNDING)) == Counter(expected)
    assert site.rows(
        "select count(*), sum(funding) from warehouse.award_balances where source_system = 'kuali'"
    ) == [(1573, sum(row[1] for row in expected))]


def check_spending(site):
    """Many accounts serve several awards, and each must be counted once."""
    links = [
        (award_of(row), in_chart(row, "account_nbr")) for row in kuali_records("cg_awd_acct_t")
    ]
    assert Counter(site.rows(COLLECTORS)) == Counter(links)

    collectors = {collector for _, collector in links}
    expenses = {
        code
        for (code,) in site.rows(
            "select gl_account_code from warehouse.gl_account "
            "where source_system = 'kuali' and account_category = 'Expense'"
        )
    }
    signs = {
        row["fin_obj_typ_cd"]: -1 if row["fin_objtyp_dbcr_cd"] == "C" else 1
        for row in kuali_records("ca_obj_type_t")
    }
    totals = Counter()
    for row in kuali_records("gl_balance_t"):
        if (
            row["fin_balance_typ_cd"] == "AC"
            and in_chart(row, "account_nbr") in collectors
            and in_chart(row, "fin_object_cd") in expenses
        ):
            for column in ("acln_annl_bal_amt", "contr_gr_bb_ac_amt", "fin_beg_bal_ln_amt"):
                totals[column] += signs[row["fin_obj_typ_cd"]] * Decimal(row[column])
    assert totals["acln_annl_bal_amt"] and totals["contr_gr_bb_ac_amt"]
    total = "select sum({}) from warehouse.{} where source_system = 'kuali'"
    assert site.value(total.format("spent_amount", "award_spending")) == totals["acln_annl_bal_amt"]
    assert site.value(total.format("spent", "award_balances")) == totals.total()
