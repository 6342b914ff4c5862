"""Appointments and month-end staff, against the simulated ERP and as readers see them."""

import pytest

JOBS_AND_RATES = """
    select count(*), count(annual_salary), count(hourly_rate) from warehouse.appointment
"""


@pytest.fixture(autouse=True)
def _is_built(university):
    if not university.value("select to_regclass('warehouse.appointment')"):
        pytest.skip("QUAD_TEST_SUBJECTS leaves it out")


def test_headcount_counts_each_person_once_up_to_the_erps_last_month_end(university):
    months = university.rows("""
        select month_end, sum(headcount), count(distinct person_key), count(*)
        from warehouse.month_end_staff group by 1 order by 1
    """)
    assert all(headcount == people for _, headcount, people, _ in months)
    last_day, _, people, jobs = months[-1]
    assert jobs > people
    assert [(last_day,)] == university.erp(
        "select date_trunc('month', today)::date - 1 from simulator.state"
    )


def test_hires_less_leavers_explain_each_change_in_headcount(university):
    months = university.rows("""
        select sum(headcount), sum(hires), sum(leavers)
        from warehouse.headcount_by_month group by month_end order by month_end
    """)
    before = 0
    for headcount, hires, leavers in months:
        assert headcount == before + hires - leavers
        before = headcount
    assert any(leavers for _, _, leavers in months)


def test_the_simulators_jobs_pass_every_screen(university):
    assert university.rows("select * from quality.personnel_exceptions") == []


def test_a_reader_sees_only_their_departments(university):
    query = """
        select distinct department_code from warehouse.month_end_staff as staff
        join warehouse.department on department.department_key = staff.current_department_key
    """
    physics = university.rows("""
        select department_code from stars.dim_department
        where is_current and (
            select code from control.grants
            where (username, subject) = ('demo_physics_chair', 'personnel')
        ) = any(ancestor_codes)
    """)
    seen = set(university.rows(query, user="demo_physics_chair"))
    assert seen
    assert seen == set(university.rows(query)) & set(physics)
    for view in ("appointment", "month_end_staff", "month_end_vacancy", "headcount_by_month"):
        assert university.rows(f"select * from warehouse.{view}", user="demo_controller") == []


def test_salary_rates_need_a_payroll_grant_on_the_department(university):
    [(jobs, salaries, rates)] = university.rows(JOBS_AND_RATES, user="demo_physics_chair")
    assert jobs == salaries == rates > 0
    # Rolled back, so no other test sees the grant go.
    with university.connect() as cursor:
        cursor.execute(f"""
            begin;
            delete from control.grants
            where (username, subject) = ('demo_physics_chair', 'payroll');
            delete from control.reach where username = 'demo_physics_chair';
            set local role demo_physics_chair;
            {JOBS_AND_RATES}
        """)
        assert cursor.fetchall() == [(jobs, 0, 0)]
        cursor.execute("rollback")
