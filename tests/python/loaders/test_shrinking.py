"""A table that loses a tenth of its rows is refused, however its changes are found."""

import pytest
from loading_site import LARGE, counts, table

from loaders.control import take_writer_token
from loaders.load import load_system
from loaders.sources_yaml import read_systems

WAYS = {
    "exact": {},
    "sequence": {"sequence": {"column": "id"}},
    "activity_date": {"activity_date": {"column": "at"}},
    "open_periods": {"open_periods": {"columns": ["period"], "calendar": "select 1"}},
}
FEED = """
sources:
  - name: feed
    tables:
      - name: t
        config: {meta: %s}
        columns: [{name: id, data_type: integer}]
"""


def numbered(rows):
    return "".join(f"{line}\n" for line in ["id", *range(rows)]).encode()


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("lost", ["mod(id, 10) = 0", "id between 2301 and 2900"])
def test_a_tenth_is_refused_before_raw_loses_any_of_it(site, way, lost):
    site.source(f"""
        create table t as select id, id / 100 as period, date '2000-01-01' + id as at
        from generate_series(1, {LARGE}) as id
    """)
    changes = WAYS[way] and WAYS[way] | {"heal_nights": 2}
    declared = table(id="integer", period="integer", at="date", settings={"changes": changes})
    site.load(declared)
    site.source(f"delete from t where {lost}")
    error = site.load(declared).error or site.load(declared).error
    assert "it had 6,000 rows and the source now has 5,400" in error
    assert len(site.live("id")) == LARGE
    assert counts(site.load(declared, confirmed=["t"])) == (0, 0, LARGE // 10)


def test_a_confirmed_loss_arrives_whole_and_not_a_share_a_night(site):
    declared = site.fill_source(LARGE) | {"changes": WAYS["sequence"]}
    site.load(declared)
    site.source("delete from t where id between 3001 and 4000")
    assert counts(site.load(declared, confirmed=["t"])) == (0, 0, 1000)


@pytest.mark.parametrize("key", [("id",), ()])
def test_a_file_may_lose_just_under_a_tenth(site, key):
    declared = table(id="integer", key=key)
    site.load_file(numbered(290), declared)
    assert "--confirm erp.t" in site.load_file(numbered(261), declared).error
    assert counts(site.load_file(numbered(262), declared)) == (0, 0, 28)


@pytest.fixture
def load_feed(site, tmp_path):
    def load(content, subjects, settings="{}"):
        (tmp_path / "sources.yml").write_text(FEED % settings)
        (site.folder / "t.csv").unlink(missing_ok=True)
        if content is not None:
            (site.folder / "t.csv").write_bytes(content)
        return load_system(
            read_systems(tmp_path, {"subjects": {name: ["feed"] for name in subjects}})["feed"],
            warehouse_url=site.warehouse_url,
            token=take_writer_token(site.warehouse_url),
            work_folder=site.work_folder,
            source_url=str(site.folder),
        )

    return load


@pytest.mark.parametrize("settings", ["{}", "{optional: true}", "{shrink_limit: 0.1}"])
def test_a_feed_of_grants_may_shrink_to_nothing_but_not_go_missing(load_feed, settings):
    load_feed(numbered(100), ["access"], settings)
    assert counts(load_feed(numbered(30), ["access"], settings)) == (0, 0, 70)
    for damaged in (None, b"", b'id\n"1\n'):
        assert load_feed(damaged, ["access"], settings).error
    assert counts(load_feed(numbered(0), ["access"], settings)) == (0, 0, 30)


def test_a_system_that_also_has_a_ledger_may_shrink_only_its_grants(load_feed):
    both = ["access", "finance"]
    load_feed(numbered(100), both)
    assert "--confirm feed.t" in load_feed(numbered(80), both).error
    assert counts(load_feed(numbered(0), both, "{subjects: [access]}")) == (0, 0, 100)
