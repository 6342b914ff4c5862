"""Banner's cheap settings, and declaring one more of its tables."""

import re

from test_nightly import assert_mirrors_erp

SOURCES = "models/staging/banner/_banner__sources.yml"


def test_the_cheap_settings_publish_the_same_amounts_each_night(site):
    site.edit("dbt_project.yml", "banner_cheap_changes: false", "banner_cheap_changes: true")
    site.quad("load")
    for _ in range(2):
        site.quad("demo", "advance", "--changes", 300)
        output = site.quad("run")
        assert re.search(r"fgbtrnd: the exact check found \d+ that the cheap way had", output)
        assert_mirrors_erp(site)
    site.quad("load", "--exact")
    assert re.search(
        r"banner loaded .* 0 added, 0 changed, 0 deleted", site.quad("load", "--exact")
    )


def test_a_profiled_table_loads_as_printed(site):
    site.erp("alter table fimsmgr.ftvfspd add ftvfspd_ssn text default '078051120'")
    report = site.quad("profile", "banner.ftvfspd")
    assert "ftvfspd_activity_date is unproven" in report
    assert "078051120" not in report
    with (site.folder / SOURCES).open("a") as sources:
        sources.write(report[report.index("      - name:") :])
    site.quad("load", "banner")
    assert site.rows("select count(*) from raw_banner.ftvfspd") == site.erp(
        "select count(*) from fimsmgr.ftvfspd"
    )
    assert "ssn" not in site.value(
        "select to_json(each)::text from raw_banner.ftvfspd each limit 1"
    )
    assert "name: spriden" in site.quad("profile", "banner.spriden", "--schema", "saturn")
    assert "has no table fimsmgr.absent" in site.quad("profile", "banner.absent", fails=True)
    assert "no system or table" in site.quad("load", "--confirm", "banner.absent", fails=True)
