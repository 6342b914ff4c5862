"""No edit to the SQL can leave old rows in a star, and Quad says what each input costs."""

import re

STAGING = "models/staging/banner/stg_banner__ledger_lines.sql"
STAR = "fct_financial_detail"
PROGRAM_TITLE = """(
    select max(programs.ftvprog_title) from {{ source('banner', 'ftvprog') }} as programs
    where programs.ftvprog_prog_code = postings.fgbtrnd_prog_code and not programs._deleted
)"""
LARGEST_OF_DOCUMENT = """(
    select max(others.fgbtrnd_trans_amt)::text from {{ source('banner', 'fgbtrnd') }} as others
    where others.fgbtrnd_doc_code = postings.fgbtrnd_doc_code and not others._deleted
)"""
OPEN_EVENTS = "select table_name, rule from control.error_events where resolved_at is null"


def outcome(output, model):
    return re.search(rf"\.{model} \.* \[(?!RUN)(.*) in [\d.]+s", output)[1]


def explained(site, model):
    lines = site.quad("explain", model).splitlines()[2:]
    return {line.split()[0]: line for line in lines}


def test_subqueries_added_to_a_staging_view_follow_their_tables(site):
    site.edit(STAGING, "postings.fgbtrnd_actv_code as", f"{PROGRAM_TITLE} as")
    site.edit(STAGING, "postings.fgbtrnd_locn_code as", f"{LARGEST_OF_DOCUMENT} as")
    site.build()
    site.erp("update fimsmgr.ftvprog set ftvprog_title = 'Zoo' where ftvprog_prog_code = '0120'")
    site.quad("demo", "advance")
    output = site.quad("run")

    titles = """select distinct activity_code from warehouse.financial_detail
                join warehouse.program using (program_key) where program_code = 'U-0120'"""
    assert site.rows(titles) == [("Zoo",)]
    assert re.match(r"compared \d+ slices", outcome(output, STAR))
    site.assert_equals_whole_comparison()

    site.rows("update control.raw_tables set live_rows = 1e6")
    inputs = explained(site, STAR)
    assert re.search(
        r"incremental +by line_id.* raw_banner.fgbtrnd \(fgbtrnd_prog_code\)",
        inputs["raw_banner.ftvprog"],
    )
    assert "raw_banner.fgbtrnd (" not in inputs["raw_banner.fgbtrnh"]
    assert re.search("whole +it keeps no record", inputs["seeds.banner_ledger_fields"])
    assert "named 'nothing'" in site.quad("explain", "nothing", fails=True)


def test_a_change_that_comes_through_a_plain_table_is_history(site):
    staging = "models/staging/banner/stg_banner__programs.sql"
    site.write("models/staging/banner/copied.sql", (site.folder / staging).read_text())
    site.edit("models/staging/banner/copied.sql", "config(", "config(materialized='table', ")
    site.write(staging, "select * from {{ ref('copied') }}")
    site.build("--select", "+program_history")
    site.erp("update fimsmgr.ftvprog set ftvprog_title = 'Zoo' where ftvprog_prog_code = '0120'")
    site.quad("load", "banner")
    site.build("--select", "+program_history")
    names = """select program_name = 'Zoo' from snapshots.program_history
               where program_code = 'U-0120' order by dbt_valid_from"""
    assert site.rows(names) == [(False,), (True,)]


UNKNOWN = {
    "by_function": ("public.title_of(fgbgenl_fund_code)", "public.title_of(text)"),
    "by_chance": ("random()", "random()"),
    "by_clock": ("now()", "now()"),
    "by_wall_clock": ("localtimestamp", "LOCALTIMESTAMP"),
    "by_catalog": ("(select count(*) from pg_class)", "pg_class"),
    "by_setting": ("current_setting('work_mem')", "current_setting()"),
}
PER_FUND = """{{{{ config(unique_key='fund') }}}}
    select fgbgenl_fund_code as fund, count(*) as rows, {} as value
    from {{{{ source('banner', 'fgbgenl') }}}} where not _deleted group by 1"""
# It is declared immutable, which is untrue.
TITLE_OF = """
    create table public.titles as select 'Old' as title;
    create function public.title_of(text) returns text immutable
    language plpgsql as 'begin return (table public.titles); end'
"""
REPEATING = """{{ config(unique_key='code') }}
    select fgbgenl_fund_code || coalesce(ftvprog_title, '') as code, ftvprog_prog_code as program
    from (select distinct fgbgenl_fund_code from {{ source('banner', 'fgbgenl') }}) as funds
    join {{ source('banner', 'ftvprog') }} on ftvprog_prog_code in ('0110', '0120')"""


def test_what_is_unknown_or_has_no_plan_is_compared_whole(site):
    site.rows(TITLE_OF)
    values = {name: value for name, (value, _) in UNKNOWN.items()} | {
        "planned": "1",
        "by_subquery": "(select max(ftvprog_title) from {{ source('banner', 'ftvprog') }})",
    }
    (site.folder / "models/stars/own").mkdir()
    for name, value in values.items():
        site.write(f"models/stars/own/{name}.sql", PER_FUND.format(value))
    site.write("models/stars/own/repeating.sql", REPEATING)
    build = ("run", "--select", "stars.own")
    site.dbt(*build)
    site.rows("update public.titles set title = 'New'")
    output = site.dbt(*build)
    for name, (_, piece) in UNKNOWN.items():
        assert outcome(output, name).startswith(f"compared whole (it uses {piece})")
    assert site.rows("select distinct value from stars.by_function") == [("New",)]
    assert outcome(output, "planned") == "unchanged"
    assert "because of random()" in site.quad("explain", "by_chance")
    assert "because of SELECT max(" in explained(site, "by_subquery")["raw_banner.ftvprog"]

    site.erp("update fimsmgr.ftvprog set ftvprog_title = 'Zoology'")
    site.quad("demo", "advance")
    site.quad("load", "banner")
    # As if the load had come from elsewhere, between two plain builds.
    site.rows("update control.plans set plan = null where relation = 'store.planned'")
    output = site.dbt(*build, fails=True)
    assert "its SQL has no plan yet" in outcome(output, "planned")
    assert "whole (raw_banner.ftvprog changed)" in outcome(output, "by_subquery")
    assert "repeating repeats its key" in output


def test_each_night_rechecks_a_share_and_mends_it(site):
    def damage(line):
        # As a failing disk would: nothing records this write.
        site.rows(f"""set quad.writing = on; update store.{STAR} set document_type = 'bad'
                      where line_id = (select {line}(line_id) from store.{STAR})""")

    def next_night():
        site.rows("update control.rechecks set spent_at = spent_at - interval '9 days'")
        output = site.quad("run")
        assert re.findall(r"\.(\w+) \.* \[.*rechecked", output) == [STAR]
        return site.value(
            "select count(*) from warehouse.financial_detail where document_type = 'bad'"
        )

    damage("min")
    damage("max")
    site.rows(f"""update control.rechecks set checked_at = '2020-01-01', whole_seconds = 1.5
                  where relation = 'store.{STAR}'""")
    assert next_night() == 1
    assert site.rows(OPEN_EVENTS) == [(STAR, "model_equals_its_sql")]
    assert next_night() == 0

    site.rows("update control.rechecks set checked_at = '2020-01-01'")
    chosen = "select count(tonights_share) from control.rechecks"
    assert site.value(f"select control.choose_rechecks(1000); {chosen}") > 5
    site.rows("update control.rechecks set spent_seconds = 3000 where spent_at is not null")
    assert site.value(f"select control.choose_rechecks(1000); {chosen}") == 0


def test_before_images_are_kept_until_a_published_build_has_followed_them(site):
    images = "select count(*) from raw_banner._was_fgbtrnd"
    site.quad("demo", "advance", "--changes", 300)
    site.quad("load", "banner")
    kept = site.value(images)
    site.quad("load", "banner")
    assert site.value(images) == kept > 0

    site.rows("drop table raw_banner._was_fgbopal")
    output = site.build()
    assert "whole (raw_banner.fgbopal was edited" in outcome(output, "ledger_differences")
    assert "slices" in outcome(output, STAR)
    site.quad("load", "banner")
    assert site.value(images) == 0
