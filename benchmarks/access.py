"""Times secured star queries beside unsecured ones, then has 20 readers query through a night.

python -m benchmarks.access
"""

import random
import statistics
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import cycle
from threading import Event

import psycopg2
import typer
from psycopg2.extensions import cursor as Cursor

from benchmarks import star_queries
from benchmarks.demo_project import demo_project
from benchmarks.measuring import PROGRAMS, measure
from quad import demo_setup, profile
from quad.demo import PHYSICS_DEPARTMENT
from quad.display import print_table
from quad.project import Project

READERS = {
    "Department": "demo_physics_admin",
    "School": "demo_science_dean",
    "Central": "demo_controller",
}
OTHER_READERS, GRANTS_EACH = 1500, 200
READERS_AT_ONCE = 20
TIMINGS = 5
STATEMENT = "select * from department_statement where department_code = %s and fiscal_year = 2026"


@contextmanager
def session(project: Project, user: str) -> Iterator[Cursor]:
    with closing(psycopg2.connect(profile.url_of(project.target | {"user": user}))) as connection:
        connection.autocommit = True
        yield connection.cursor()


def grant_many(project: Project) -> None:
    query = """
        select distinct cost_collector_code from warehouse.cost_collector
        where cost_collector_key > 0
    """
    codes, draw = sorted(code for (code,) in project.rows(query)), random.Random(1)
    with (project.folder / demo_setup.DEMO_ROLES_FOLDER / "authorizations.csv").open("a") as feed:
        for reader in range(OTHER_READERS):
            for code in draw.sample(codes, min(GRANTS_EACH, len(codes))):
                feed.write(f"reader_{reader},finance,banner,cost_collector,{code},,\n")
    seconds = measure([PROGRAMS / "quad", "load", "roles"], project.folder).seconds
    print(f"Loading the grants and making their logins took {seconds:.1f} s.")


def timed(cursor: Cursor, query: str) -> tuple[float, list[str]]:
    """The median milliseconds of a warm session, and the answer."""
    times = []
    for _ in range(1 + TIMINGS):
        started = time.perf_counter()
        cursor.execute(query)
        answer = cursor.fetchall()
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times[1:]), sorted(map(str, answer))


def compare(project: Project) -> None:
    [(facts,)] = project.rows("select count(*) from store.fct_financial_detail")
    [(access_rows,)] = project.rows(star_queries.CREATE_BARRIER)
    rows, to_unsecured, to_barrier, too_slow = [], [], [], 0
    for kind, user in READERS.items():
        [(keys,)] = project.rows(
            "select array_agg(key) from benchmark.access where username = %s", user
        )
        with session(project, user) as reader, session(project, project.target["user"]) as owner:
            owner.execute("set benchmark.reader = %s", [user])
            contenders = [
                (owner, star_queries.unsecured(None if kind == "Central" else keys)),
                (owner, star_queries.BARRIER),
                (reader, star_queries.FRONT_ROOM),
            ]
            for name, query in star_queries.QUERIES.items():
                results = [timed(cursor, query.format(**tables)) for cursor, tables in contenders]
                (plain, barrier, quad), answers = zip(*results, strict=True)
                if not answers[0] or any(answer != answers[0] for answer in answers):
                    sys.exit(f"{kind}, {name}: the answers are empty or differ.")
                times = (f"{each:.1f}" for each in (plain, barrier, quad))
                rows.append([f"{kind} ({len(keys):,})", name, *times])
                to_unsecured.append(quad / plain)
                to_barrier.append(barrier / quad)
                too_slow += quad > 2 * plain + 25
    print_table(["Reader (keys)", "Query", "Unsecured ms", "Barrier ms", "Quad ms"], rows)
    print(
        f"{facts:,} facts and {access_rows:,} access rows. Geometric means: "
        f"{statistics.geometric_mean(to_unsecured):.2f} times the unsecured time, and "
        f"{statistics.geometric_mean(to_barrier):.1f} times as fast as the barrier view. "
        f"{too_slow} queries took over twice the unsecured time plus 25 ms."
    )


def time_statements(project: Project) -> None:
    """Physics' as each reader, and 30 other departments' as the central one."""
    listed = "select distinct department_code from warehouse.department_rollup order by 1"
    codes = [code for (code,) in project.rows(listed)]
    for kind, user in READERS.items():
        wanted = random.Random(1).sample(codes, min(30, len(codes))) if kind == "Central" else []
        with session(project, user) as cursor:
            queries = (
                cursor.mogrify(STATEMENT, [code]).decode() for code in [PHYSICS_DEPARTMENT, *wanted]
            )
            slowest = max(timed(cursor, query)[0] for query in queries)
        print(f"{kind} reader: the slowest department statement took {slowest:.0f} ms.")


def read_until(project: Project, user: str, finished: Event) -> int:
    """Returns how many queries were answered. A wait for any lock is an error."""
    with session(project, user) as cursor:
        cursor.execute("set lock_timeout = '1ms'")
        for answered, query in enumerate(cycle(star_queries.QUERIES.values()), start=1):
            cursor.execute(query.format(**star_queries.FRONT_ROOM))
            if finished.wait(1):
                return answered
    raise AssertionError("cycle() has no end")


def read_through_a_night(project: Project) -> None:
    demo_setup.advance(project, changes=None, reorganise=True)
    others = (f"reader_{number}" for number in range(READERS_AT_ONCE - len(READERS)))
    finished = Event()
    with ThreadPoolExecutor(READERS_AT_ONCE) as threads:
        users = [*READERS.values(), *others]
        readers = [threads.submit(read_until, project, user, finished) for user in users]
        try:
            seconds = measure([PROGRAMS / "quad", "run"], project.folder).seconds
        finally:
            finished.set()
    answered = sum(reader.result() for reader in readers)
    print(
        f"During a run of {seconds:.0f} s, {len(users)} readers had {answered:,} queries "
        "answered. None waited for a lock or failed."
    )


def main(lines: int = 20_500_000, keep: bool = False) -> None:
    """About half of the ERP's lines become facts."""
    with demo_project(lines, keep=keep) as project:
        measure([PROGRAMS / "quad", "run"], project.folder)
        grant_many(project)
        with session(project, project.target["user"]) as owner:
            owner.execute("vacuum analyze")
        compare(project)
        time_statements(project)
        read_through_a_night(project)


if __name__ == "__main__":
    typer.run(main)
