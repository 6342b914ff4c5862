"""Awkward days and sizes, which the simulator does not make by itself."""

from datetime import datetime, time, timedelta

from benchmarks.erp import Erp
from quad import demo, demo_setup
from quad.demo import books, offices
from quad.demo.database import transaction
from quad.demo.offices.people import STUDENTS_PER_EMPLOYEE
from quad.project import Project

UNIVERSITY, ADMINISTRATION, SCIENCE = "100000", "700000", "210000"
# Either way a school moves, so a shape can be played again.
OTHER_PARENT = f"""
    case ftvorgn_orgn_code_pred when '{UNIVERSITY}' then '{ADMINISTRATION}' else '{UNIVERSITY}' end
"""
SCHOOLS = f"""
    select orgn, {OTHER_PARENT} from simulator.unit join fimsmgr.ftvorgn on ftvorgn_orgn_code = orgn
    where kind = 'school' and ftvorgn_nchg_date = '2099-12-31'
"""
BACK_DATE = f"""
    update fimsmgr.ftvorgn set ftvorgn_nchg_date = %(day)s
    where ftvorgn_orgn_code = '{SCIENCE}'
        and %(day)s between ftvorgn_eff_date and ftvorgn_nchg_date;

    insert into fimsmgr.ftvorgn (
        ftvorgn_orgn_code, ftvorgn_title, ftvorgn_orgn_code_pred, ftvorgn_data_entry_ind,
        ftvorgn_eff_date, ftvorgn_nchg_date, ftvorgn_activity_date
    )
    select
        ftvorgn_orgn_code, ftvorgn_title, {OTHER_PARENT}, ftvorgn_data_entry_ind, %(day)s,
        coalesce((
            select min(ftvorgn_eff_date) from fimsmgr.ftvorgn
            where ftvorgn_orgn_code = '{SCIENCE}' and ftvorgn_eff_date > %(day)s
        ), '2099-12-31'),
        (select today from simulator.state)
    from fimsmgr.ftvorgn where ftvorgn_orgn_code = '{SCIENCE}' and ftvorgn_nchg_date = %(day)s
"""
# Retires some facts and adds them again as they were, and publishes that.
REWRITE_AND_PUBLISH = """
    select control.become_writer('benchmark');
    create temp table rewritten on commit drop as
    select control.begin_write('benchmark') as tick;

    create temp table copied on commit drop as
    select * from store.fct_financial_detail
    where _retired is null and line_id = any(array(
        select ceil(random() * %(last_line)s)::bigint::text from generate_series(1, %(lines)s)
    ));
    update store.fct_financial_detail set _retired = (select tick from rewritten)
    where _retired is null and line_id = any(array(select line_id from copied));
    update copied set _added = (select tick from rewritten);
    insert into store.fct_financial_detail select * from copied;

    insert into control.writes (relation, tick, rows_changed)
    select 'store.fct_financial_detail', tick, (select count(*) from copied) from rewritten;
    select control.publish('benchmark')
"""


def reorganise_the_top(erp: Erp) -> None:
    """Every school moves, from today."""
    day = erp.play_day()
    with transaction(erp.url) as database:
        for school, parent in database.query(SCHOOLS):
            database.run(
                "university/revise_organisation",
                orgn=school,
                effective=datetime.combine(day.date, time()),
                title=None,
                parent=parent,
            )


def back_date(erp: Erp) -> None:
    """The School of Science turns out to have moved in the history's first days."""
    erp.play_day()
    with transaction(erp.url) as database:
        count = f"select count(*) from fimsmgr.ftvorgn where ftvorgn_orgn_code = '{SCIENCE}'"
        [(versions,)] = database.query(count)
        database.query(BACK_DATE, day=database.state().first_day + timedelta(days=versions))


def close_the_year(erp: Erp) -> None:
    """Skips to 1 July, which changes 5% of the ledger beside its opening entries."""
    with transaction(erp.url) as database:
        state = database.state()
        new_year = books.year_start(books.fiscal_year(state.today) + 1)
        database.query("update simulator.state set today = %(day)s - 1", day=new_year)
    erp.play_day(state.ledger_lines // 20)


def add_editions(project: Project, erp: Erp, editions: int) -> None:
    """Each rewrites 0.01% of the facts. None has the load, or archive entry, of a real night."""
    with transaction(erp.url) as database:
        [(last_line,)] = database.query("select last_line_id from simulator.state")
    sizes = {"last_line": last_line, "lines": max(10, last_line // 10_000)}
    for _ in range(editions):
        with project.transaction() as cursor:
            cursor.execute(REWRITE_AND_PUBLISH, sizes)


def set_up_crowded_demo(project: Project, lines: int, people: int) -> None:
    """The simulator would need 40 ledger lines for each person."""
    demo_setup._create_database(project)
    url = demo_setup._source_url(project)
    demo.build(url, lines=lines)
    offices.open_offices(url, [], project.folder / offices.FEEDS_FOLDER, print)
    employees = people // (1 + STUDENTS_PER_EMPLOYEE)
    with transaction(url) as database:
        database.run("offices/people/people", employees=employees, students=people - employees)
        database.query("insert into simulator.office values ('people')")
    demo_setup.set_up(project, None, None)
