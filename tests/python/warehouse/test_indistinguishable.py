"""Two warehouses that differ only in what a reader may not see give that reader one answer."""

import random

import psycopg2
import pytest
from harness import Site
from hidden_values import CLERK, GRANTS, HiddenValues

pytestmark = pytest.mark.also_on_18

NO_GRANT = "demo_former_staff"
VIEWS = """
    select relname, exists (
        select from control.view_reads
        where view = pg_class.oid and control.name_of(relation) ~ '^store'
    )
    from pg_class where relnamespace = 'warehouse'::regnamespace order by 1
"""
QUESTIONS = (
    "select * from {view} where {column} = {value} and {other} = {other_value}",
    "select {other} from {view} where {column} = {value}",
    "select {column} from {view} where {column} > {value} order by 1 limit 3",
    "select count(*) from {view} where {column} is null or {other} < {other_value}",
    "select {other} from {view} where {column}::text::integer = 1",
    "select from {view} where 1 / ({column} is distinct from {value})::integer = 1",
    """select count(*) from unnest(array[{value}]) as guess (text)
        join {view} on {column} = guess.text::{type}""",
    "select count(*) from {view} where {column} in (select {column} from {view} limit 2)",
)
PLANNERS = (
    "",
    "set local enable_seqscan = off;",
    "set local enable_hashjoin = off; set local enable_mergejoin = off;",
)
COUNTS = ("Node Type", "Plan Rows", "Actual Rows", "Actual Loops", "Rows Removed")


@pytest.fixture
def every_subject(server, new_database, tmp_path):
    database = new_database().partition("@/")[2].partition("?")[0]
    site = Site.on_server(tmp_path, server, database, ["banner", "roles", "telephone"], ())
    site.quad("demo", "--lines", 5000)
    with (site.folder / ".quad/demo_roles/authorizations.csv").open("a") as feed:
        feed.write(GRANTS)
    site.quad("load", "roles")
    # Or autovacuum would change the estimates between the two sets of answers.
    site.rows("vacuum analyze")
    return site


def questions_of(site, draw):
    """Each column is asked about, with guesses from the rows that the owner sees."""
    with site.connect() as cursor:
        for view, reads_stars in site.rows(VIEWS):
            cursor.execute(f"select * from warehouse.{view} limit 0")
            columns = {
                each.name: site.value("select %s::regtype::text", each.type_code)
                for each in cursor.description
            }
            texts = ", ".join(f"quote_nullable({name})" for name in columns)
            cursor.execute(f"select {texts} from {view} as v order by md5(v::text) limit 20")
            rows = [dict(zip(columns, row, strict=True)) for row in cursor]
            for column, kind in columns.items() if rows else ():
                # A report reaches a star only through the other views.
                for question in draw.sample(QUESTIONS, 3 if reads_stars else 1):
                    row, other = draw.choice(rows), draw.choice(list(columns))
                    guesses = {"value": row[column], "other_value": row[other]}
                    yield (
                        draw.choice((CLERK, CLERK, NO_GRANT)),
                        draw.choice(PLANNERS),
                        question.format(
                            view=view, column=column, type=kind, other=other, **guesses
                        ),
                    )


def counts(plan):
    own = {name: value for name, value in plan.items() if name.startswith(COUNTS)}
    return [own, *(counts(part) for part in plan.get("Plans", []))]


def answer(cursor, planner, question):
    try:
        cursor.execute(f"{planner} {question}")
        rows = cursor.fetchall()
        cursor.execute(f"{planner} explain (analyze, timing off, format json) {question}")
        return rows, counts(cursor.fetchone()[0][0]["Plan"])
    except psycopg2.DataError as error:
        return str(error)


def answers(site, questions):
    with site.connect(CLERK) as clerk, site.connect(NO_GRANT) as nobody:
        cursors = {CLERK: clerk, NO_GRANT: nobody}
        for cursor in cursors.values():
            # The plans stay parallel, but no workers race for their rows.
            cursor.execute("set max_parallel_workers = 0")
        return [answer(cursors[reader], *question) for reader, *question in questions]


@pytest.mark.long_seeds(2)
def test_no_answer_error_or_plan_tells_them_apart(every_subject, seed):
    site, hidden = every_subject, HiddenValues(every_subject)
    site.rows(f"alter database {site.database} set search_path = warehouse")
    hidden.rewrite(seed)
    questions = list(questions_of(site, random.Random(seed)))
    name = "select person_name from person where person_key = {}"
    questions += [(NO_GRANT, "", name.format(key)) for key in hidden.strangers[:30]]
    first, whole_first = answers(site, questions), site.front_room()
    hidden.rewrite(seed + 1000)
    second, whole_second = answers(site, questions), site.front_room()

    differing = {view for view in whole_first if whole_first[view] != whole_second[view]}
    assert {"registration", "financial_detail", "appointment", "person", "vendor"} < differing
    assert sum(isinstance(each, str) for each in first) > 50
    assert sum(isinstance(each, tuple) and len(each[0]) > 1 for each in first) > 200
    telling = [each for each in zip(questions, first, second, strict=True) if each[1] != each[2]]
    assert not telling, f"{len(telling)} of {len(questions)}: {[each[0] for each in telling[:20]]}"
