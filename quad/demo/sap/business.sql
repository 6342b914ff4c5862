-- The days' documents, each with a charge and its offset, for purchase.sql
-- and post.sql.
create temp table document on commit drop as
with events as (
    select
        day::date,
        -- Numbers start again each year.
        2 * (documents_a_day * mod(day::date - date '2000-01-01', 366) + turn)
            as number,
        (day::date - date '2000-01-01')::bigint * documents_a_day + turn
            as event
    from generate_series(
        %(first_day)s::timestamp, %(last_day)s, interval '1 day'
    ) as day
    cross join simulator.state
    cross join generate_series(1, documents_a_day) as turn
),

chosen as (
    select
        *,
        simulator.draw_from('kind', event, array[
            'invoice', 'invoice', 'invoice', 'invoice', 'invoice', 'invoice',
            'payroll', 'payroll', 'payroll', 'bonus', 'income', 'income',
            'reversed', 'sample', 'parked'
        ]) as kind,
        (
            select assignment
            from simulator.assignment
            inner join simulator.department on department = code
            where opens_on <= day
            order by simulator.draw('who', event * 100 + assignment, 9999), 1
            limit 1
        ) as assignment,
        simulator.draw('ordered', event, 2) = 0 as is_ordered,
        round(simulator.draw_between('euros', event, 40, 6000), 2) as euros
    from events
)

select
    simulator.padded(100000000 + number + copy, 10) as belnr,
    day as posted_on,
    case
        when to_char(day, 'MMDD') = '0630' then 13
        else simulator.period_code(day)::integer
    end as period,
    case
        when kind = 'invoice' and is_ordered then 'RE'
        when kind in ('invoice', 'reversed') then 'KR'
        else 'SA'
    end as blart,
    case
        when kind in ('invoice', 'reversed', 'sample', 'parked')
            then simulator.padded(7001 + simulator.draw('from', event, 20), 10)
    end as lifnr,
    case
        when kind in ('invoice', 'parked') and is_ordered
            then (4500000000 + event)::text
    end as ebeln,
    (5100000000 + number)::text as receipt_number,
    case kind when 'sample' then 'M' when 'parked' then 'V' else ' ' end
        as bstat,
    case
        when kind = 'payroll' then 'HRPAY'
        when kind = 'invoice' and is_ordered then 'RMRP'
        else 'BKPF'
    end as awtyp,
    assignment,
    case
        when kind = 'income' then '800000'
        when kind in ('payroll', 'bonus')
            then simulator.draw_from('pay', event, '{430000,440000}')
        else simulator.draw_from('buy', event, '{400000,403000,417000,474000}')
    end::integer as account,
    case
        when kind in ('income', 'bonus') then 113100
        when kind = 'payroll' then 176000
        else 160000
    end as offset_account,
    case
        when kind in ('payroll', 'bonus')
            then 'Pay of Demo Employee ' || simulator.draw('staff', event, 200)
        else 'Demo ' || kind || ' ' || event
    end as sgtxt,
    case
        when kind = 'income' then -5 * euros
        when copy = 1 then -euros
        else euros
    end as euros
from chosen
cross join generate_series(0, (kind = 'reversed')::integer) as copy;
