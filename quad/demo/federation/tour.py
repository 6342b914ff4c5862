"""`quad demo federation`: walks through releases, a refusal and the recovery."""

import random
import re
from datetime import timedelta
from pathlib import Path
from textwrap import indent

from quad import query
from quad.demo.federation.chart import Chart
from quad.demo.federation.sites import CONTROLLER, PHYSICIST, Federation, Site, three_sites
from quad.demo.university import PHYSICS_ORGANISATION
from quad.display import print_table
from quad.federation.drill_across import Question

NEW_DEPARTMENT = "9900"
BY_SCHOOL = Question(["department.school_name"], ["revenue", "expense"], {}, ["hospital", "press"])
BY_ACCOUNT_GROUP = Question(["gl_account.account_group"], ["revenue", "expense"])
BY_MEMBER = Question(["member"], ["revenue", "expense"])
# The lines of a run's output that tell the story.
TELLING = re.compile(r"Released .*|(?:fct|agg)_activity \.* ?\[(?!RUN).* in ")


def run(folder: Path) -> None:
    with three_sites(folder) as federation:
        print("Starting three servers: a campus, a press and a hospital. All data is synthetic.")
        federation.open_campus()
        chart = Chart(federation.erp_url)
        departments, schools = chart.units("academic"), chart.units("school")
        federation.prepare_members()
        for seed, site in enumerate(federation.members.values()):
            site.deliver(chart.lines(random.Random(seed), 2000, [*departments, NEW_DEPARTMENT]))
            site.quad("run")
        federation.link_members([CONTROLLER, PHYSICIST])

        _say("The members have facts for a department that the campus has not released")
        _ask(federation, BY_SCHOOL)
        _say("Each server applies its own row security. Physics asks all three")
        _ask(federation, BY_MEMBER, PHYSICIST)

        _say("A minor release: the campus adds the department. Only the press takes it")
        chart.add_department(NEW_DEPARTMENT, "Book Arts", schools[0])
        _run(federation.campus, federation.press)
        _ask(federation, BY_SCHOOL)

        _say("A back-dated change: Physics moved school 200 days ago. Both members re-key")
        moved_on = chart.today() - timedelta(days=200)
        chart.revise_department(PHYSICS_ORGANISATION, moved_on, school=schools[-1])
        _run(federation.campus, federation.press, federation.hospital)
        _ask(federation, BY_SCHOOL)

        _say("A major release: an account is renamed. The hospital has not taken it")
        chart.rename_account(min(chart.accounts()), "Fees, renamed")
        _run(federation.campus, federation.press)
        asked = ["drill-across", "revenue", "--by=gl_account.account_group", "--as", CONTROLLER]
        print(indent(federation.campus.quad(*asked, fails=True), "  "))

        _say("The recovery: the hospital's next run")
        _run(federation.hospital)
        _ask(federation, BY_ACCOUNT_GROUP)


def _say(heading: str) -> None:
    print(f"\n{heading}.\n", flush=True)


def _run(*sites: Site) -> None:
    for site in sites:
        for line in TELLING.findall(site.quad("run")):
            told = re.sub(r" \.* ?\[(.*) in $", r": \1", line)
            print(f"  {site.folder.name}: {told}", flush=True)
    print()


def _ask(federation: Federation, question: Question, person: str = CONTROLLER) -> None:
    with query.session(federation.campus.project, person) as cursor:
        cursor.execute(question.as_sql(cursor))
        rows = cursor.fetchall()
        print_table([each.name for each in cursor.description or []][:-1], [r[:-1] for r in rows])
    if rows and rows[0][-1]:
        print(f"Note: {rows[0][-1]}")
