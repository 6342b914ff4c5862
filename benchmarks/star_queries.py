"""The star queries of the access benchmark, and the three ways to secure their tables."""

QUERIES = {
    "One month by account": """
        select gl_account_code, sum(actual_amount) from {lines}
        join {accounts} using (gl_account_key) join {months} using (time_month_key)
        where fiscal_year = 2025 and fiscal_period = 4 group by 1
    """,
    "One year by department": """
        select department_code, sum(actual_amount) from {lines}
        join {collectors} using (cost_collector_key) join {months} using (time_month_key)
        where fiscal_year = 2025 group by 1
    """,
    "One collector by month": """
        select time_month_key, sum(actual_amount) from {lines}
        join {collectors} using (cost_collector_key)
        where cost_collector_code = 'U-500001-210100' group by 1
    """,
    "One account by year": """
        select fiscal_year, sum(actual_amount) from {lines}
        join {accounts} using (gl_account_key) join {months} using (time_month_key)
        where gl_account_code = 'U-7310' group by 1
    """,
    "A department's lines for a month": """
        select document_number, transaction_date, description, actual_amount from {lines}
        join {collectors} using (cost_collector_key) join {accounts} using (gl_account_key)
        where department_code = 'U-210100' and time_month_key = 202504 and gl_account_code >= 'U-7'
    """,
    "Everything": "select count(*), sum(actual_amount) from {lines}",
}
GRADUATES = """
    select time_month_key, count(*), min(person_name) from {degrees}
    join {people} using (person_key) group by 1
"""
FRONT_ROOM = {
    "lines": "warehouse.financial_detail",
    "accounts": "warehouse.gl_account",
    "months": "warehouse.time_month",
    "collectors": "warehouse.cost_collector",
    "degrees": "warehouse.degree",
    "people": "warehouse.person",
}
# As their owner reads them: no policy, and after one build no retired rows to filter out.
STORED = {
    "lines": "store.fct_financial_detail",
    "accounts": "store.dim_gl_account",
    "months": "store.dim_time_month",
    "collectors": "store.dim_cost_collector",
    "degrees": "store.fct_degree",
    "people": """(
        select person_key, case when not is_confidential then person_name end as person_name
        from store.dim_person
    ) as people""",
}
BARRIER = STORED | {"lines": "benchmark.lines"}
CREATE_BARRIER = """
    drop schema if exists benchmark cascade;
    create schema benchmark;
    create table benchmark.access as
    select distinct username, key from control.grants, control.collectors_under(grants) as key;
    create unique index on benchmark.access (username, key);
    analyze benchmark.access;
    create view benchmark.lines with (security_barrier) as
    select * from store.fct_financial_detail
    where _retired is null and cost_collector_key in (
        select key from benchmark.access where username = current_setting('benchmark.reader')
    );
    select count(*) from benchmark.access
"""


def unsecured(facts: str, key: str, keys: list[int] | None) -> dict[str, str]:
    """The query itself names the reader's keys, unless they see all."""
    picked = f"where {key} = any(array{keys})" if keys else ""
    return STORED | {facts: f"(select * from {STORED[facts]} {picked}) as {facts}"}
