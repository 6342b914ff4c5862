"""`quad demo`: sets a project up on the demo university, runs it, and shows the result."""

import os
import sys
from pathlib import Path

from quad import demo, nightly, query
from quad.demo_setup import set_up
from quad.display import print_table
from quad.project import Project

READERS = ("demo_physics_admin", "demo_history_admin", "demo_science_dean", "demo_former_staff")
STATEMENT = """
    select
        coalesce(gl_account_name, 'Total'),
        round(sum(budget)), round(sum(spent)), round(sum(committed)), round(sum(available))
    from department_statement
    where department_code = %s and fiscal_year = %s
    group by rollup ((gl_account_code, gl_account_name))
    order by gl_account_code
"""
WHAT_A_READER_SEES = """
    select count(distinct department_code), sum(line_count), round(sum(actual_amount) filter (
        where account_category = 'Expense' and fiscal_year = %s
    ))
    from financial_balance as balances
    inner join cost_collector
        on balances.current_cost_collector_key = cost_collector.cost_collector_key
    inner join gl_account using (gl_account_key)
    inner join time_month using (time_month_key)
"""
NEXT_STEPS = """\
Try next{activate}:
  quad sql "select count(*) from financial_detail" --as demo_physics_admin
  quad demo advance && quad run    play a day in the ERP; load and publish only the changes
  quad edition list                every edition that readers can go back to
  dbt build                        after editing any SQL in models/
  quad db stop                     when you have finished"""


def run(project: Project, lines: int | None, seed: int | None) -> bool:
    set_up(project, lines, seed)
    if not nightly.load(project):
        return False
    print("Building, testing and publishing with dbt", flush=True)
    if not (nightly.build(project, "--quiet") and nightly.archive_history(project)):
        return False
    _show(project)
    return True


def _show(project: Project) -> None:
    year = project.rows("select max(time_month_key) / 100 from warehouse.financial_balance")[0][0]
    print(f"\nPhysics: statement for fiscal {year} (all data is synthetic)\n")
    with query.session(project, reader=READERS[0]) as cursor:
        cursor.execute(STATEMENT, [demo.PHYSICS_DEPARTMENT, year])
        print_table(["Account", "Budget", "Spent", "Committed", "Available"], cursor)

    print("\nOne query, asked by four readers\n")
    answers = []
    for reader in READERS:
        with query.session(project, reader=reader) as cursor:
            cursor.execute(WHAT_A_READER_SEES, [year])
            answers.append([reader, *(figure or 0 for figure in cursor.fetchall()[0])])
    print_table(["Reader", "Departments", "Ledger lines", f"Spent in {year}"], answers)

    activate = Path(sys.prefix, "bin/activate")
    needs_activating = activate.exists() and "VIRTUAL_ENV" not in os.environ
    hint = f", after `source {os.path.relpath(activate)}`" if needs_activating else ""
    print("\n" + NEXT_STEPS.format(activate=hint))
