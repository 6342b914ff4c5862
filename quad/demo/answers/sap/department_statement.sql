with converted as (
    select
        *,
        round(euros * dollars_to_a_euro, 2) as dollars
    from simulator.movement
    inner join simulator.rate on month = date_trunc('month', posted_on)
)

select
    department.code as department_code,
    department.name as department_name,
    simulator.fiscal_year(posted_on) as fiscal_year,
    'UNIV-' || account as gl_account_code,
    account.name as gl_account_name,
    sum(case when belnr is null then dollars else 0 end) as budget,
    sum(case when belnr is null then 0 else dollars end) as spent,
    sum(case when belnr is null then dollars else -dollars end) as available
from converted
inner join simulator.account using (account)
inner join simulator.assignment using (assignment)
inner join simulator.department on assignment.department = department.code
where account.kind in ('supplies', 'salaries')
group by 1, 2, 3, 4, 5
