"""What `quad profile` finds in a table, and what it advises."""

import sqlite3
from contextlib import closing

import pytest
import yaml
from loading_site import counts

from loaders.profiling import advice, survey
from loaders.profiling.activity import judge
from loaders.sources.engines import open_engine
from loaders.sources_yaml import read_systems


@pytest.fixture
def profile(site, tmp_path):
    def profile(url=site.source_url):
        with open_engine(url) as engine, engine.connect() as connection:
            found = survey.survey(connection, "t", None)
            activity = judge(connection, found, tmp_path / "memory.json")
            return found, activity, advice.advise(connection, found, activity)

    return profile


@pytest.fixture
def dated(site, monkeypatch):
    monkeypatch.setattr(advice, "MOST_ROWS_FOR_EXACT", 10)
    site.source(
        """create table t as select id, 'v' as v, timestamp '2020-01-01' as updated_at
           from generate_series(1, 50) as id"""
    )


def test_the_yaml_loads_whatever_the_types(site, profile, tmp_path):
    site.source(
        """create table t as
           select id % 5 as "Part", id / 5 as no, null::text as empty, 0.1::float8 as rate,
               1.5::numeric(9, 2) as amount, '{}'::json as extra, gen_random_uuid() as token,
               true as flag, now() as at, 1 as "odd: name", array[id] as list, 'x' as pin
           from generate_series(1, 50) as id;
           update t set token = null where no = 3"""
    )
    found, _, advised = profile()
    empty, no = found.columns[2], found.columns[1]
    assert (found.rows, empty.nulls, empty.distinct_in_sample) == (50, 50, 0)
    assert (no.distinct_in_sample, no.lowest, no.highest) == (11, 0, 10)

    text = "sources:\n  - name: erp\n    tables:\n" + advice.as_yaml(found, advised, None)
    (tmp_path / "sources.yml").write_text(text)
    [declared] = read_systems(tmp_path)["erp"].tables
    assert counts(site.load(declared)) == (50, 0, 0)
    assert len(declared.columns) == 10
    assert yaml.safe_load(text)["sources"][0]["tables"][0]["config"]["meta"]["key"]


def test_a_key_of_the_sample_alone_is_no_key(site, profile, monkeypatch):
    monkeypatch.setattr(survey, "SAMPLE_ROWS", 20)
    site.source("create table t as select id % 30 as a from generate_series(1, 50) as id")
    assert profile()[0].keys == []


def test_a_key_of_several_columns_is_found(site, profile):
    site.source("create table t as select id % 5 a, id / 5 b, 1 c from generate_series(1, 50) id")
    assert profile()[0].keys == [("b", "a")]


def test_an_activity_date_is_trusted_only_once_seen_to_move(site, profile, dated):
    assert profile()[2].changes == {"sequence": {"column": "id"}}
    site.source("update t set v = 'w', updated_at = '2020-01-02' where id = 1")
    assert profile()[2].changes == {"activity_date": {"column": "updated_at"}}
    site.source("update t set v = 'silent' where id = 2")
    for _ in range(2):
        _, activity, advised = profile()
        assert activity.faults == ["1 of 2 changed rows kept their date"]
        assert "activity_date" not in advised.changes


def test_null_and_future_dates_are_faults(site, profile, dated):
    site.source(
        "update t set updated_at = case when id = 1 then date '2999-01-01' end where id < 4"
    )
    nulls, future = profile()[1].faults
    assert "2 rows" in nulls
    assert "future" in future


def test_the_log_is_advised_where_the_source_has_one(site, profile, dated):
    site.source("alter table t add primary key (id); create index on t (v)")
    found, _, advised = profile()
    assert (advised.changes, found.indexes) == ({"log": True}, [("id",), ("v",)])


def test_sqlite(profile, tmp_path):
    with closing(sqlite3.connect(tmp_path / "erp.db")) as database:
        database.executescript(
            """create table t (id integer primary key, modified datetime, loose);
               insert into t values (1, '2020-01-01T10:00', 'a'), (2, null, 5)"""
        )
    found, activity, _ = profile(f"sqlite:///{tmp_path}/erp.db")
    assert (found.key, activity.faults) == (("id",), ["1 rows have none"])
