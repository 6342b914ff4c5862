-- On 1 July, each office gets a quarterly plan for its whole department.
insert into simulator.movement (posted_on, period, account, assignment, euros)
select
    day,
    period,
    account,
    assignment,
    documents_a_day * case kind when 'salaries' then 10 else 5 end * (
        1000 + simulator.draw('plan', account + first_centre + period, 300)
    )
from generate_series(
    %(first_day)s::timestamp, %(last_day)s, interval '1 day'
) as day
inner join simulator.department on opens_on <= day
inner join simulator.assignment on collector = 'CC-' || first_centre
inner join simulator.account on kind in ('supplies', 'salaries')
cross join generate_series(1, 10, 3) as period
cross join simulator.state
where to_char(day, 'MMDD') = '0701';
