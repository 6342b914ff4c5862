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
from benchmarks.alumni import alumni_project
from benchmarks.demo_project import demo_project
from benchmarks.measuring import PROGRAMS, measure
from quad import demo_setup, profile
from quad.demo import PHYSICS_DEPARTMENT
from quad.demo.university import SCIENCE_SCHOOL
from quad.display import print_table
from quad.project import Project

READERS = {
    "Department": "demo_physics_admin",
    "School": "demo_science_dean",
    "Central": "demo_controller",
}
# Of degrees, each with the department that their grant is on.
STUDENT_READERS = {"Department": PHYSICS_DEPARTMENT, "School": SCIENCE_SCHOOL, "Central": None}
OTHER_READERS, GRANTS_EACH = 1500, 200
READERS_AT_ONCE = 20
TIMINGS = 5
Contenders = list[tuple[Cursor, dict[str, str]]]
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


def agreed_times(name: str, query: str, contenders: Contenders) -> list[float]:
    results = [timed(cursor, query.format(**tables)) for cursor, tables in contenders]
    answers = [answer for _, answer in results]
    if not answers[0] or any(answer != answers[0] for answer in answers):
        sys.exit(f"{name}: the answers are empty or differ.")
    return [milliseconds for milliseconds, _ in results]


def compare(project: Project) -> list[float]:
    """Returns each query's time as a multiple of its unsecured time."""
    [(facts,)] = project.rows("select count(*) from store.fct_financial_detail")
    [(access_rows,)] = project.rows(star_queries.CREATE_BARRIER)
    rows, to_unsecured, to_barrier = [], [], []
    for kind, user in READERS.items():
        [(keys,)] = project.rows(
            "select array_agg(key) from benchmark.access where username = %s", user
        )
        named = None if kind == "Central" else keys
        with session(project, user) as reader, session(project, project.target["user"]) as owner:
            owner.execute("set benchmark.reader = %s", [user])
            contenders = [
                (owner, star_queries.unsecured("lines", "cost_collector_key", named)),
                (owner, star_queries.BARRIER),
                (reader, star_queries.FRONT_ROOM),
            ]
            for name, query in star_queries.QUERIES.items():
                plain, barrier, quad = agreed_times(f"{kind}, {name}", query, contenders)
                times = (f"{each:.1f}" for each in (plain, barrier, quad))
                rows.append([f"{kind} ({len(keys):,})", name, *times])
                to_unsecured.append(quad / plain)
                to_barrier.append(barrier / quad)
    print_table(["Reader (keys)", "Query", "Unsecured ms", "Barrier ms", "Quad ms"], rows)
    print(
        f"{facts:,} facts and {access_rows:,} access rows. By geometric mean, Quad is "
        f"{statistics.geometric_mean(to_barrier):.1f} times as fast as the barrier view."
    )
    return to_unsecured


def compare_graduates(project: Project) -> list[float]:
    """The same for the query that joins `person`."""
    with (project.folder / demo_setup.DEMO_ROLES_FOLDER / "authorizations.csv").open("a") as feed:
        for kind, code in STUDENT_READERS.items():
            scope = f"banner,department,{code}" if code else ",all,"
            feed.write(f"{kind.lower()},student,{scope},,\n")
    measure([PROGRAMS / "quad", "load", "roles"], project.folder)
    under = "select array_agg(department_key) from store.department_scopes where code = %s"
    rows, to_unsecured = [], []
    for kind, code in STUDENT_READERS.items():
        [(keys,)] = project.rows(under, code)
        with (
            session(project, kind.lower()) as reader,
            session(project, project.target["user"]) as owner,
        ):
            owner.execute("vacuum analyze")
            contenders = [
                (owner, star_queries.unsecured("degrees", "department_key", keys)),
                (reader, star_queries.FRONT_ROOM),
            ]
            plain, quad = agreed_times(kind, star_queries.GRADUATES, contenders)
        rows.append([kind, "Graduates' names", f"{plain:.1f}", f"{quad:.1f}"])
        to_unsecured.append(quad / plain)
    print_table(["Reader", "Query", "Unsecured ms", "Quad ms"], rows)
    return to_unsecured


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


def main(lines: int = 20_500_000, people: int = 500_000, keep: bool = False) -> None:
    """About half of the ERP's lines become facts."""
    with demo_project(lines, keep=keep) as project:
        measure([PROGRAMS / "quad", "run"], project.folder)
        grant_many(project)
        with session(project, project.target["user"]) as owner:
            owner.execute("vacuum analyze")
        ratios = compare(project)
        time_statements(project)
        read_through_a_night(project)
    with alumni_project(people, keep=keep) as project:
        ratios += compare_graduates(project)
    print(
        f"Quad takes {statistics.geometric_mean(ratios):.2f} times the unsecured time by "
        f"geometric mean, and {max(ratios):.2f} times at most."
    )


if __name__ == "__main__":
    typer.run(main)
