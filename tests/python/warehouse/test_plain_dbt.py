"""The `dbt` program itself, which has none of the shortcuts that `quad` and the harness take."""

import time
from urllib.request import ProxyHandler, build_opener

from benchmarks.servers import free_port

STAR = "fct_financial_detail"


def test_it_builds_what_quad_builds(site):
    site.run("dbt", "debug", "--connection")
    site.quad("demo", "advance")
    site.quad("run")
    before = site.row_versions()
    assert "compared whole (--full-refresh)" in site.run("dbt", "build", "--full-refresh")
    assert site.row_versions() == before


def test_its_partial_commands_only_advance_the_draft(site):
    published = site.front_room()
    site.quad("demo", "advance")
    site.quad("load")
    site.run("dbt", "snapshot")
    site.run("dbt", "run", "--select", f"+{STAR}")
    assert site.rows(f"select count(*) from stars.{STAR}") != site.rows(
        "select count(*) from warehouse.financial_detail"
    )
    site.write("tests/dbt/mended.sql", "select 1 as fault")
    site.run("dbt", "build", "--select", "mended", fails=True)
    site.write("tests/dbt/mended.sql", "select 1 as fault where false")
    assert "PASS mended" in site.run("dbt", "retry")
    assert site.front_room() == published


def test_it_serves_its_docs(site):
    site.run("dbt", "docs", "generate", "--select", "financial_detail")
    port = free_port()
    options = ["--no-browser", "--host", "127.0.0.1", "--port", port]
    with site.start("dbt", "docs", "serve", *options) as server:
        try:
            while True:
                try:
                    page = build_opener(ProxyHandler({})).open(
                        f"http://127.0.0.1:{port}/catalog.json"
                    )
                    break
                except OSError:
                    assert server.poll() is None, server.stdout.read()
                    time.sleep(0.2)
            assert b"actual_amount" in page.read()
        finally:
            server.kill()


def test_the_shortcuts_keep_a_debug_log_that_is_asked_for(site):
    site.dbt("run", "--select", STAR, "--log-level-file", "debug", "--log-path", "asked")
    log = (site.folder / "asked/dbt.log").read_text()
    assert f"On model.quad.{STAR}: " in log
    assert "SQL status: " in log
