"""The site of a warehouse that is edited, broken or full of hostile text."""

import json

import pytest
from browser import browse

HOSTILE = """</script><img src=x onerror=alert(1)>"'&amp;{{7*7}}"""
SECRET = "salary-of-Ada-91234"
OWN_STAR = """
{{ config(unique_key=['booked_month_key', 'ledger_key'], meta={'readers': 'everyone'}) }}
select months.time_month_key as booked_month_key, accounts.gl_account_key as ledger_key, named.title
from {{ ref('dim_time_month') }} as months, {{ ref('dim_gl_account') }} as accounts,
    lateral (select upper(accounts.gl_account_name) as title) as named
where months.time_month_key = 0
"""
OWN_VIEW = """
{{ config(meta={'access': 'open'}) }}
select booked_month_key, ledger_key, title as "<img src=x>" from {{ ref('fct_own') }}
"""


def test_hostile_names_stay_text_and_messages_and_keys_stay_out(site):
    site.rows("select control.name_edition('1', %s)", HOSTILE)
    site.rows(
        """
        insert into control.error_events
        values ('load.x', %s, %s, %s, %s, 'stop', %s, %s);
        insert into control.loads (tick, source_system, software, started_at, error)
        values (nextval('control.ticks'), 'roles', '', now(), %s);
        insert into control.builds (invocation_id, finished_at, failures, warnings)
        values ('x', clock_timestamp(), array[%s], array[%s]);
        insert into control.build_figures values ('x', '{"stars": 1}', %s, '{"raw": 1}');
        insert into control.runs (command, host, pid, finished_at, error)
        values ('quad run', '', 1, now(), %s)
        """,
        *(HOSTILE, HOSTILE, SECRET, HOSTILE, SECRET, HOSTILE),
        *[f"\x1b[2J{HOSTILE} {SECRET}"] * 3,
        json.dumps({HOSTILE: 1}),
        f"\x1b[2J{SECRET}",
    )
    said = site.quad("status", fails=True)
    assert SECRET in said
    assert "\x1b" not in said
    status = json.loads(site.quad("status", "--json", fails=True))
    assert [system["state"] for system in status["systems"]] == ["loaded", "stale"]
    assert status["open_errors"][0]["rule"] == HOSTILE

    # The health page is most needed when the project does not compile.
    site.write("models/broken.sql", "{{ ref('absent') }}")
    site.quad("docs", "--health")
    assert SECRET not in (site.folder / "site/health.html").read_text()
    with browse((site.folder / "site").as_uri() + "/") as tab:
        tab.goto("health.html")
        assert tab.text_content("#verdict") == "Needs attention"
        assert "roles is stale" in tab.text_content(".alert")
        assert "quad run of" in tab.text_content(".alert")
        assert tab.locator("#errors td").all_text_contents().count(HOSTILE) == 4
        assert HOSTILE in tab.text_content(".tiles")
        assert tab.locator("img, script").count() == 0
        assert tab.locator("#freshness i.bad").count() == 2


def test_someone_elses_page_is_not_overwritten(site):
    (site.folder / "site").mkdir()
    site.write("site/index.html", "Mine")
    assert "did not write site/index.html" in site.quad("docs", fails=True)
    assert (site.folder / "site/index.html").read_text() == "Mine"


def test_a_users_own_star_shows_with_its_lineage_and_its_text_as_text(site):
    site.write("models/stars/fct_own.sql", OWN_STAR)
    site.write("models/warehouse/own.sql", OWN_VIEW)
    text = "{% raw %}" + HOSTILE + "{% endraw %}"
    names = ["booked_month_key", "ledger_key", "<img src=x>"]
    columns = [{"name": name, "description": text} for name in names]
    models = [{"name": "own", "description": text, "columns": columns}]
    site.write("models/warehouse/_own.yml", json.dumps({"models": models}))
    site.environment = {"DBT_ENV_CUSTOM_ENV_TOKEN": SECRET}
    site.build("--select", "fct_own+")
    site.quad("docs")

    assert not any(SECRET in path.read_text() for path in (site.folder / "site").iterdir())
    with browse((site.folder / "site").as_uri() + "/") as tab:
        tab.goto("stars.html")
        star = tab.locator("#own")
        assert star.locator(".dimension .title").all_text_contents() == ["time_month", "gl_account"]
        assert star.locator("p").text_content() == HOSTILE
        star.locator("text", has_text="<img src=x>").click()
        tab.locator("#title", has_text="own.<img src=x>").wait_for()
        assert tab.text_content("#meaning") == HOSTILE
        assert tab.locator("#sources a").all_text_contents() == ["ftvacct_title"]
        tab.goto("dbt.html#!/model/model.quad.own")
        tab.get_by_text("onerror=alert(1)").first.wait_for()
        assert tab.locator("img[src=x]").count() == 0


def test_a_project_that_does_not_compile_leaves_the_site_as_it_was(site):
    site.quad("docs")
    before = (site.folder / "site/index.html").read_bytes()
    site.write("models/broken.sql", "{{ ref('absent') }}")
    said = site.quad("docs", fails=True)
    assert "absent" in said
    assert "the site is unchanged" in said
    assert (site.folder / "site/index.html").read_bytes() == before


@pytest.mark.parametrize("page", ["<img src=other.png>", "<script>absent()</script>"])
def test_the_browser_notices_a_request_or_an_error(tmp_path, page):
    (tmp_path / "index.html").write_text(page)
    with (
        pytest.raises(AssertionError, match=r"other|absent"),
        browse(tmp_path.as_uri() + "/") as tab,
    ):
        tab.goto("index.html")
