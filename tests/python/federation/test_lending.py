"""Nothing that one reader shares shows another what a member shows only the first."""

from contextlib import closing, contextmanager

import psycopg2
import pytest
from psycopg2 import errors

from quad import query
from quad.demo.federation.sites import CONTROLLER, HOST, PHYSICIST

pytestmark = pytest.mark.xdist_group("federation")
FACTS = "select count(*) from federation.press__shared_fact"
SHARED = f"""
    grant usage on schema {CONTROLLER} to public;
    create view facts as {FACTS};
    create view drilled as
        select * from federation.drill_across('{{}}', '{{expense}}', members => '{{press}}')
        as (expense numeric, notes text);
    grant select on facts, drilled to public;
    create function counted() returns bigint language plpgsql as $$ begin return ({FACTS}); end $$;
    create function in_sql() returns bigint language sql as '{FACTS}';
    create function by_sql() returns bigint language plpgsql
        as $$ begin return {CONTROLLER}.in_sql(); end $$;
    create function opened() returns refcursor language plpgsql
        as $$ declare facts refcursor; begin open facts for {FACTS}; return facts; end $$;
    create function as_owner(question text, out answer text) language plpgsql security definer
        as $$ begin execute question into answer; end $$
"""
UNSHARE = f"""
    drop view if exists facts, drilled;
    drop function if exists counted, in_sql, by_sql, opened, as_owner;
    revoke usage on schema {CONTROLLER} from public
"""


@contextmanager
def logged_in(world, reader):
    campus = world.campus
    login = {"user": reader, "password": campus.new_password(reader), "dbname": "quad"}
    place = {"host": HOST, "port": campus.port, "sslrootcert": str(campus.certificate)}
    with closing(psycopg2.connect(sslmode="verify-full", **login, **place)) as connection:
        connection.autocommit = True
        yield connection.cursor()


def answer(cursor, question, *parameters):
    cursor.execute(question, parameters or None)
    return cursor.fetchall()[0][0]


@pytest.fixture(scope="module")
def readers(world):
    with logged_in(world, CONTROLLER) as lender, logged_in(world, PHYSICIST) as borrower:
        lender.execute(SHARED)
        yield lender, borrower
        lender.execute(UNSHARE)


def test_a_shared_view_shows_each_reader_their_own_rows(readers):
    lender, borrower = readers
    assert 0 < answer(borrower, f"table {CONTROLLER}.facts") == answer(borrower, FACTS)
    assert answer(borrower, FACTS) < answer(lender, "table facts")
    assert answer(borrower, f"table {CONTROLLER}.drilled") != answer(lender, "table drilled")


@pytest.mark.parametrize(
    "question",
    [
        FACTS,
        f"select expense from {CONTROLLER}.drilled",
        *(f"select {CONTROLLER}.{name}()" for name in ("counted", "by_sql", "opened")),
    ],
)
def test_a_security_definer_function_asks_no_member_for_another(world, readers, question):
    lender, borrower = readers
    as_owner = f"select {CONTROLLER}.as_owner(%s)"
    assert answer(lender, as_owner, question)
    # Asked first as oneself, which leaves a plan behind.
    with pytest.raises(psycopg2.Error, match="own login"):
        borrower.execute(f"{question}; {as_owner}", [question])
    with (
        query.session(world.campus.project, PHYSICIST) as cursor,
        pytest.raises(psycopg2.Error, match="own login"),
    ):
        cursor.execute(as_owner, [question])


def test_a_reader_can_neither_make_a_foreign_table_nor_name_one(world, readers):
    lender, _ = readers
    linked = "select control.name_of(ftrelid) from pg_foreign_table"
    for statement in (
        "create foreign table own (amount numeric) server press",
        *(f"create view lent as table {name}" for (name,) in world.campus.project.rows(linked)),
    ):
        with pytest.raises(errors.InsufficientPrivilege):
            lender.execute(statement)


def test_a_reader_gives_and_withdraws_their_own_login_in_sql(world, readers):
    _, reader = readers
    own = answer(reader, FACTS)
    reader.execute("select federation.log_out('press')")
    with pytest.raises(psycopg2.Error, match=r"(?s)no login for the member.*federation\.log_in"):
        reader.execute("select from federation.versions('{press}')")
    log_in = "select federation.log_in(%s, %s, %s)"
    with pytest.raises(psycopg2.Error, match='no member "library"'):
        reader.execute(log_in, ["library", PHYSICIST, "x"])
    with pytest.raises(psycopg2.Error, match="press did not answer"):
        reader.execute(log_in, ["press", PHYSICIST, "it's wrong"])
    reader.execute(log_in, ["press", PHYSICIST, world.members["press"].new_password(PHYSICIST)])
    assert answer(reader, FACTS) == own


def test_the_first_releases_links_are_closed_and_readers_views_kept(world, readers):
    lender, borrower = readers
    project = world.campus.project
    # As the first release left them.
    project.rows("""
        drop foreign table control.hospital__shared_fact, control.hospital__unreleased_code cascade;
        create foreign table federation.hospital__shared_fact (measure text, amount numeric)
            server hospital options (schema_name 'warehouse', table_name 'shared_fact');
        create foreign table federation.hospital__unreleased_code (code text)
            server hospital options (schema_name 'warehouse', table_name 'unreleased_code');
        grant select on all tables in schema federation to quad_reader;
        grant usage on foreign server hospital to quad_reader; select
    """)
    lender.execute("""
        create view old as select count(*) from federation.hospital__shared_fact;
        grant select on old to public;
        create materialized view copied as table federation.hospital__unreleased_code;
        create foreign table own (amount numeric) server hospital
    """)
    assert answer(borrower, f"table {CONTROLLER}.old") == answer(lender, "table old")
    faults = "select place from control.access_faults"
    assert ("server hospital",) in project.rows(faults)

    project.rows("select control.link_members()")
    own = answer(borrower, FACTS.replace("press", "hospital"))
    assert answer(borrower, f"table {CONTROLLER}.old") == own < answer(lender, "table old")
    lender.execute("table copied; table federation.hospital__unreleased_code")
    with pytest.raises(errors.InsufficientPrivilege):
        lender.execute("refresh materialized view copied")
    assert project.rows(faults) == [(f"{CONTROLLER}.own",)]
    lender.execute("drop view old; drop materialized view copied; drop foreign table own")
    assert project.rows(faults) == []
