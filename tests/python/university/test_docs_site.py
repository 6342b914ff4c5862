"""The docs site of the whole university, as a browser shows it."""

import json
import re
from datetime import datetime
from pathlib import Path

import pytest
from browser import browse, serve

MANUAL = Path(__file__).parents[3] / "docs/site.md"


@pytest.fixture(scope="module")
def docs(university, tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs") / "site"
    said = university.quad("docs", "--to", folder)
    assert "cannot read" not in said
    traced, columns = re.search(r"(\d+) of (\d+) front-room", said.replace(",", "")).groups()
    assert int(traced) > 0.5 * int(columns)
    return folder


def test_an_analyst_goes_from_the_bus_matrix_to_an_erp_column(docs):
    with browse(docs.as_uri() + "/") as tab:
        tab.goto("index.html")
        row = tab.locator(".matrix tr", has_text="financial_detail")
        dimensions = tab.locator(".matrix thead th").all_text_contents()
        joins = {
            dimension: cell.locator(".dot").get_attribute("title")
            for dimension, cell in zip(dimensions, row.locator("td").all(), strict=True)
            if cell.locator(".dot").count()
        }
        assert joins == {
            "time_month": "time_month_key",
            "gl_account": "gl_account_key",
            "cost_collector": "cost_collector_key, current_cost_collector_key",
            "program": "program_key",
            "audit": "audit_key",
            "calendar_date": "date_key",
        }
        facts = set(tab.locator(".matrix [scope=row]").all_text_contents())
        assert not facts & {*dimensions, "department_rollup", "department_statement"}

        row.get_by_role("link").click()
        star = tab.locator("#financial_detail")
        star.wait_for()
        assert set(star.locator(".dimension .title").all_text_contents()) == set(joins)
        assert star.locator(".join").count() == 7

        star.locator("text.measure", has_text=re.compile("^actual_amount$")).click()
        tab.locator("#sources a", has_text="fgbtrnd_trans_amt").click()
        tab.locator("#title", has_text="banner.fgbtrnd.fgbtrnd_trans_amt").wait_for()
        assert "department_statement" in tab.locator("#uses").text_content()
        assert tab.locator("#graph path").count() > 5

        # Through a snapshot, and with nothing that does not feed it.
        tab.fill("#search", "gl_account.gl_account_name")
        tab.locator("#list a[href='#model.quad.gl_account/gl_account_name']").click()
        tab.locator("#graph .title", has_text="gl_account_history").wait_for()
        sources = tab.locator("#sources a").all_text_contents()
        assert "ftvacct_title" in sources
        assert "fgbtrnd_trans_amt" not in sources


def test_on_a_web_server_dbts_docs_lead_from_a_report_to_the_erp(docs):
    with serve(docs) as base, browse(base) as tab:
        tab.goto("dbt.html#!/overview?g_v=1&g_i=%2Bexposure:department_statement")
        tab.wait_for_function("window.graph?.nodes('[id=\"source.quad.banner.fgbtrnd\"]').length")
        tab.goto("dbt.html#!/exposure/exposure.quad.department_statement")
        tab.get_by_text("quad report department_statement").wait_for()
        tab.goto("health.html")
        assert tab.text_content("#verdict") == "Loaded and published"
        heights = tab.eval_on_selector_all(
            "[aria-label='Run time'] .bar rect", "bars => bars.map(bar => bar.getBBox().height)"
        )
        assert len(heights) == 2 * 7
        assert min(heights) > 0
        assert tab.locator("svg.chart").count() == 4
        assert "financial_detail" in tab.text_content("#audit")
        assert "banner ✓" in tab.text_content("#reconciliations")


def test_the_site_holds_no_figure_name_or_secret(university, docs):
    text = "".join(path.read_text() for path in docs.iterdir())
    hidden = university.rows("""
        select sum(actual_amount)::text from warehouse.financial_detail
        group by gl_account_key having sum(actual_amount) % 1 <> 0 and sum(actual_amount) > 10000
        union select department_name from warehouse.department where department_name ~ 'Physics'
        union select token from control.writer
        union select unnest(regexp_matches(salt::text, '[0-9a-f-]{16,}')) from control.salt as salt
    """)
    assert len(hidden) > 5
    secrets = [*(value for (value,) in hidden), university.host, str(university.folder)]
    assert [secret for secret in secrets if secret in text] == []
    assert {path.stat().st_mode & 0o777 for path in docs.iterdir()} == {0o644}
    assert docs.stat().st_mode & 0o777 == 0o755


def test_status_as_json_has_the_nights_figures_and_documented_keys(university):
    status = json.loads(university.quad("status", "--json"))
    assert status["ok"]
    assert status["edition"]["number"] == university.edition
    second, first = status["runs"]
    assert (first["is_first"], second["is_first"]) == (True, False)

    loaded = re.findall(r"([\d,]+) added, ([\d,]+) changed, ([\d,]+) del", university.second_night)
    totals = [sum(int(n.replace(",", "")) for n in kind) for kind in zip(*loaded, strict=True)]
    assert [second["rows"][f"raw_{kind}"] for kind in ("added", "changed", "deleted")] == totals

    began = university.value(
        "select min(started_at) from control.loads where started_at > %s", first["finished_at"]
    )
    on_the_clock = (datetime.fromisoformat(second["finished_at"]) - began).total_seconds()
    assert 0.5 * on_the_clock < sum(second["seconds_by_step"].values()) < on_the_clock + 1
    on_disk = university.value("select pg_database_size(current_database())")
    assert sum(second["bytes_by_part"].values()) == pytest.approx(on_disk, rel=0.25)

    parts = [status, status["edition"], status["systems"][0], status["reconciliations"][0], second]
    parts += [second["rows"], second["seconds_by_step"], second["bytes_by_part"]]
    documented = set(re.findall(r"`(\w+)`", MANUAL.read_text()))
    assert {key for part in parts for key in part} <= documented
