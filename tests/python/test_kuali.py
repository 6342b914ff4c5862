"""A real university's ledger: the demo database of Kuali Financial System."""

import shutil
from collections import Counter
from decimal import Decimal

import kuali_awards
import kuali_payroll
import pytest
from harness import Site, kuali_records, outside_data

CELL = [
    "univ_fiscal_yr",
    "fin_coa_cd",
    "account_nbr",
    "sub_acct_nbr",
    "fin_object_cd",
    "fin_sub_obj_cd",
    "fin_balance_typ_cd",
    "fin_obj_typ_cd",
]
BALANCE_COLUMNS = {"BB": "fin_beg_bal_ln_amt", "CB": "contr_gr_bb_ac_amt"} | {
    f"{month:02}": f"mo{month}_acct_ln_amt" for month in range(1, 14)
}
WAREHOUSE_CELLS = """
    select
        fiscal_year || '.0', split_part(cost_collector_code, '-', 1),
        split_part(cost_collector_code, '-', 2), coalesce(sub_collector_code, '-----'),
        split_part(gl_account_code, '-', 2), coalesce(sub_account_code, '---'),
        balance_type_code, object_type_code,
        case
            when fiscal_period > 0 then to_char(fiscal_period, 'fm00')
            when inception_actual_amount + inception_budget_amount <> 0 then 'CB'
            else 'BB'
        end,
        sum(
            actual_amount + budget_amount + commitment_amount + opening_actual_amount
            + opening_commitment_amount + inception_actual_amount + inception_budget_amount
            + base_budget_amount + memo_amount
        )
    from warehouse.financial_detail
    join warehouse.time_month using (time_month_key)
    join warehouse.cost_collector using (cost_collector_key)
    join warehouse.gl_account using (gl_account_key)
    group by 1, 2, 3, 4, 5, 6, 7, 8, 9
"""
GRANTS = """\
psychology,finance,kuali,department,BL-PSY,,
arts_and_sciences,finance,kuali,department,BL-ARSC,,
president,finance,kuali,department,IU-UNIV,,
auxiliaries,finance,kuali,department,BL-AXSV,,
ungranted,student,kuali,all,,,
"""
SYSTEMS = ("kuali", "roles", "kuali_security")
COUNT = "select count(*) from warehouse.financial_detail"


@pytest.fixture
def site(tmp_path):
    """As a new user would set it up: `quad init`, and the project's private server."""
    export = shutil.copytree(
        outside_data("kuali"), tmp_path / "export", copy_function=shutil.copyfile
    )
    Site(tmp_path).quad("init", "w", *(f"--system={name}" for name in SYSTEMS))
    site = Site(tmp_path / "w")
    site.environment = {"SOURCES__KUALI__URL": str(export)}
    with (site.folder / "feeds/roles/authorizations.csv").open("a") as feed:
        feed.write(GRANTS)
    yield site
    site.quad("db", "stop")


def replace_once(path, old, new):
    text = path.read_bytes()
    assert old in text
    path.write_bytes(text.replace(old, new, 1))


def test_the_star_equals_kualis_balances_and_readers_see_their_departments(site):
    site.quad("run")

    assert site.value(COUNT) == 22_264
    credit_types = {
        t["fin_obj_typ_cd"]
        for t in kuali_records("ca_obj_type_t")
        if t["fin_objtyp_dbcr_cd"] == "C"
    }
    expected = Counter()
    for balance in kuali_records("gl_balance_t"):
        sign = -1 if balance["fin_obj_typ_cd"] in credit_types else 1
        for period, column in BALANCE_COLUMNS.items():
            expected[(*(balance[name] for name in CELL), period)] = sign * Decimal(balance[column])
    cells = Counter({tuple(key): amount for *key, amount in site.rows(WAREHOUSE_CELLS)})
    assert len(cells) == 15_977
    assert cells == expected

    readers = [line.split(",")[0] for line in GRANTS.splitlines()]
    assert [site.value(COUNT, user=name) for name in readers] == [17_140, 17_140, 22_264, 5_124, 0]
    assert site.value(
        "select bool_and(is_inferred) from warehouse.gl_account where gl_account_key > 0"
    )

    duties = ("acct_fsc_ofc_uid", "acct_spvsr_unvl_id", "acct_mgr_unvl_id")
    held = [
        (account[duty], account) for account in kuali_records("ca_account_t") for duty in duties
    ]
    held += [
        (delegate["acct_dlgt_unvl_id"], delegate)
        for delegate in kuali_records("ca_acct_delegate_t")
        if delegate["acct_dlgt_actv_cd"] == "Y"
    ]
    lines = Counter(
        (line["fin_coa_cd"], line["account_nbr"]) for line in kuali_records("gl_entry_t")
    )
    visible = Counter()
    for person, *account in {(p, row["fin_coa_cd"], row["account_nbr"]) for p, row in held}:
        visible[person] += lines[tuple(account)]
    people = [person for person, _ in visible.most_common(30)]
    assert [site.value(COUNT, user=person) for person in people] == [visible[p] for p in people]
    assert visible[people[0]] > visible[people[-1]]

    kuali_awards.check(site)
    kuali_payroll.check(site)

    before = site.row_versions()
    site.quad("run")
    assert site.row_versions() == before


def test_plain_dbt_publishes_and_refuses_a_wrong_amount_and_keeps_a_moves_history(site):
    shutil.copyfile(site.folder / "profiles.example.yml", site.folder / "profiles.yml")
    site.quad("load")
    assert "Published: readers see edition 1" in site.dbt("build")
    published = site.front_room()

    site.rows("""
        update raw_kuali.gl_entry_t set trn_ldgr_entr_amt = trn_ldgr_entr_amt + 1
        where ctid = (select min(ctid) from raw_kuali.gl_entry_t)
    """)
    assert "Failure in test star_equals_summary_ledgers" in site.dbt("build", fails=True)
    assert site.front_room() == published

    # Kuali keeps no dates, so the move holds from the day that it is loaded.
    [psychology] = (
        o for o in kuali_records("ca_org_t") if (o["fin_coa_cd"], o["org_cd"]) == ("BL", "PSY")
    )
    old, new = (
        "|".join(o.values()).encode() for o in (psychology, psychology | {"rpts_to_org_cd": "AXSV"})
    )
    replace_once(site.folder.parent / "export/ca_org_t.txt", old, new)
    site.quad("run")
    parents = """
        select distinct was.parent_department_code, now.parent_department_code
        from warehouse.financial_detail as detail
        join warehouse.cost_collector as was using (cost_collector_key)
        join warehouse.cost_collector as now
            on now.cost_collector_key = detail.current_cost_collector_key
        where was.department_code = 'BL-PSY'
    """
    assert site.rows(parents) == [("BL-ARSC", "BL-AXSV")]
    assert [site.value(COUNT, user=name) for name in ("arts_and_sciences", "auxiliaries")] == [
        0,
        22_264,
    ]
