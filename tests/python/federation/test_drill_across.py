"""Drilling across three real servers, over verified TLS."""

import csv
import socket
import threading
from contextlib import closing, contextmanager, suppress
from decimal import Decimal

import psycopg2
import pytest
from federated import MEASURES

from quad import query
from quad.demo import PHYSICS_DEPARTMENT
from quad.demo.federation.sites import CONTROLLER, HOST, PHYSICIST
from quad.federation.drill_across import Question

pytestmark = pytest.mark.xdist_group("federation")
SCHOOL = "department.school_name"
WIDE = [SCHOOL, "department.department_code", "time_month.fiscal_year", "gl_account.account_group"]


def link(world, name, port=None, certificate=None):
    site = world.members[name]
    place = ["--port", port or site.port, "--root-certificate", certificate or site.certificate]
    world.campus.quad("federation", "add", name, "--host", HOST, *place)


@pytest.mark.parametrize("group_by", [[], ["member", SCHOOL], WIDE])
def test_it_equals_one_central_warehouse(world, group_by):
    answer, _ = world.drill(group_by)
    assert answer
    assert answer == world.central(group_by)


def test_each_member_applies_its_own_row_security(world):
    answer, _ = world.drill(["member"], PHYSICIST, members=list(world.members))
    physics = f"department_code = '{PHYSICS_DEPARTMENT}'"
    assert len(answer) == 2
    assert answer == world.central(["member"], physics, list(world.members))


def test_someone_with_no_login_at_a_member_gets_an_error_and_no_total(world):
    with pytest.raises(psycopg2.Error, match="no login for the member hospital"):
        world.drill([], "demo_science_dean")


def test_any_sql_client_can_ask_in_a_read_only_session(world):
    campus = world.campus
    login = {"user": CONTROLLER, "password": campus.new_password(CONTROLLER), "dbname": "quad"}
    place = {"host": HOST, "port": campus.port, "sslrootcert": str(campus.certificate)}
    with closing(psycopg2.connect(sslmode="verify-full", **login, **place)) as connection:
        connection.readonly = True
        cursor = connection.cursor()
        cursor.execute("""
            select * from federation.drill_across(
                '{time_month.fiscal_year}', '{revenue, expense}',
                '{"time_month.fiscal_period": [1, 2]}'
            ) as (fiscal_year integer, revenue numeric, expense numeric, notes text)
        """)
        answer = {(year,): (revenue, expense) for year, revenue, expense, _ in cursor}
    assert answer == world.central(["time_month.fiscal_year"], "fiscal_period in (1, 2)")


def test_the_command_prints_csv_and_keeps_text_as_text(world):
    hostile = f"{SCHOOL}=x'); drop table y; -- %s {{\"\\"
    asked = ["--by", SCHOOL, "--where", f"{SCHOOL}=School of Science", "--where", hostile]
    output = world.campus.quad("drill-across", *MEASURES, *asked, "--as", CONTROLLER)
    header, (school, revenue, expense, _) = csv.reader(output.splitlines())
    assert header == ["school_name", *MEASURES, "notes"]
    assert (Decimal(revenue), Decimal(expense)) == world.central([SCHOOL])[school,]


@pytest.mark.parametrize(
    ("question", "refusal"),
    [
        (Question(["department.colour"], MEASURES), "not a conformed attribute"),
        (Question(["department.is_current"], MEASURES), "differs between minor versions"),
        (Question([], ["profit"]), 'no conformed fact "profit". Choose from expense, revenue'),
        (Question([], MEASURES, members=["library"]), 'no member "library"'),
    ],
)
def test_a_bad_question_is_refused(world, question, refusal):
    with (
        query.session(world.campus.project, CONTROLLER) as cursor,
        pytest.raises(psycopg2.Error, match=refusal),
    ):
        cursor.execute(question.as_sql(cursor))


def test_the_command_asks_one_member_and_explains(world):
    asked = ["revenue", "--member", "press", "--as", CONTROLLER, "--explain"]
    output = world.campus.quad("drill-across", *asked)
    assert output.startswith("press: Foreign Scan, 1 rows crossed")
    assert "hospital" not in output


def test_a_removed_member_is_not_asked_and_its_logins_are_forgotten(world):
    world.campus.quad("federation", "remove", "press")
    assert {name for (name,) in world.drill(["member"])[0]} == {"authority", "hospital"}
    link(world, "press")
    with pytest.raises(psycopg2.Error, match="no login for the member press"):
        world.drill([])
    world.sites.link_members([CONTROLLER, PHYSICIST])
    assert world.drill(["member"])[0] == world.central(["member"])


def test_a_member_that_is_down_is_named(world):
    server = world.members["press"].project.server
    server.stop()
    try:
        with pytest.raises(psycopg2.Error, match="The member press did not answer"):
            world.drill([])
    finally:
        server.start()


def test_a_member_whose_certificate_is_not_trusted_is_not_asked(world):
    link(world, "press", certificate=world.campus.certificate)
    try:
        with pytest.raises(psycopg2.Error, match=r"press did not answer.*certificate verify"):
            world.drill([])
    finally:
        link(world, "press")


@pytest.mark.parametrize("group_by", [[], [SCHOOL], WIDE])
def test_members_do_the_joining_and_grouping(world, group_by):
    question = Question(group_by, MEASURES, {"time_month.period_type": ["Month"]})
    with query.session(world.campus.project, CONTROLLER) as cursor:
        plans = list(question.plans(cursor))
    assert len(plans) == 2
    for member, step, rows, sent in plans:
        groups = world.central(group_by, "period_type = 'Month'", [member]).values()
        assert (step, rows) == ("Foreign Scan", sum(bool(each) for pair in groups for each in pair))
        assert "sum(" in sent
        assert "GROUP BY" in sent


@contextmanager
def counting_relay(port):
    """Passes one connection on to the port, and lists the size of all that goes by."""
    sizes = []

    def copy(source, target):
        with suppress(OSError):
            while data := source.recv(2**16):
                sizes.append(len(data))
                target.sendall(data)

    def relay():
        with listener.accept()[0] as near, socket.create_connection((HOST, port)) as far:
            threading.Thread(target=copy, args=(far, near), daemon=True).start()
            copy(near, far)

    with socket.create_server((HOST, 0)) as listener:
        threading.Thread(target=relay, daemon=True).start()
        yield listener.getsockname()[1], sizes


def bytes_moved(world):
    with counting_relay(world.members["press"].port) as (port, sizes):
        link(world, "press", port)
        try:
            with query.session(world.campus.project, CONTROLLER) as cursor:
                asking = Question([SCHOOL, "time_month.fiscal_year"], MEASURES).as_sql(cursor)
                cursor.execute(asking)
                sizes.clear()  # The handshake's length varies.
                cursor.execute(asking)
                return sum(sizes)
        finally:
            link(world, "press")


def test_ten_times_the_facts_move_the_same_bytes(world):
    lines = world.lines["press"]
    moved = []
    for copies in (1, 10):
        # Shared out, so that the sums have the same digits.
        world.lines["press"] = [
            (f"{line[0]}-{copy}", *line[1:5], f"{line[5] / copies:.3f}", line[6])
            for line in lines
            for copy in range(copies)
        ]
        world.run("press")
        moved.append(bytes_moved(world))
    world.lines["press"] = lines
    world.run("press", "--confirm", "activity")
    print("Bytes moved:", moved)
    assert moved[0] == moved[1] > 0
