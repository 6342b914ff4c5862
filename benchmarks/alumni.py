"""A warehouse with many people, most of them alumni who have one degree each."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import psycopg2

from benchmarks.demo_project import throwaway_project
from benchmarks.measuring import PROGRAMS, measure
from quad import demo_setup
from quad.project import Project

LEDGER_LINES = 50_000
# Each has the last student record and the degree of one of the demo's graduates.
ADD_ALUMNI = """
    create temp table alumni as
    with graduates as (
        select array_agg(shrdgmr_pidm order by shrdgmr_pidm) as pidms
        from saturn.shrdgmr where shrdgmr_degs_code = 'AW'
    )
    select 2000000 + number as pidm, pidms[1 + mod(number, cardinality(pidms))] as like_pidm
    from graduates, generate_series(1, %s - (select count(*) from simulator.person)) as number;

    insert into saturn.spriden (
        spriden_pidm, spriden_id, spriden_last_name, spriden_first_name,
        spriden_entity_ind, spriden_activity_date
    )
    select pidm, 'P0' || pidm, 'Person ' || pidm, 'Synthetic', 'P', first_day
    from alumni, simulator.state;

    insert into saturn.spbpers (spbpers_pidm, spbpers_confid_ind)
    select pidm, case mod(pidm, 25) when 0 then 'Y' else 'N' end from alumni;

    insert into saturn.sgbstdn
    select distinct on (pidm) (jsonb_populate_record(
        student, jsonb_build_object('sgbstdn_pidm', pidm)
    )).*
    from alumni join saturn.sgbstdn as student on sgbstdn_pidm = like_pidm
    order by pidm, sgbstdn_term_code_eff desc;

    insert into saturn.shrdgmr
    select (jsonb_populate_record(degree, jsonb_build_object('shrdgmr_pidm', pidm))).*
    from alumni join saturn.shrdgmr as degree on shrdgmr_pidm = like_pidm
"""


@contextmanager
def alumni_project(people: int, *, keep: bool = False) -> Iterator[Project]:
    """Its sources are filled, and its first night has run."""
    with throwaway_project(subjects=["student"], keep=keep) as project:
        demo_setup.set_up(project, LEDGER_LINES, 1)
        with closing(psycopg2.connect(demo_setup.built_source_url(project))) as erp, erp:
            erp.cursor().execute(ADD_ALUMNI, [people])
        measure([PROGRAMS / "quad", "run"], project.folder)
        yield project
