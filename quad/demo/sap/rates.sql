-- A rate for each month. Every third is quoted indirectly. An odd last digit
-- keeps a converted amount from ever falling on half a cent.
with quotes as (
    select
        month::date,
        case mod(date_part('month', month)::integer, 3)
            when 0 then -0.89001
            else 1.06001
        end + 0.00002 * simulator.draw(
            'rate', month::date - date '2000-01-01', 2000
        ) as ukurs
    from generate_series(
        %(first_day)s::timestamp, %(last_day)s, interval '1 day'
    ) as month
    where date_part('day', month) = 1
),

remembered as (
    insert into simulator.rate
    select
        month,
        case when ukurs > 0 then ukurs else 1 / abs(ukurs) end
    from quotes
)

insert into tcurr (fcurr, tcurr, gdatu, ukurs)
select
    'EUR',
    'USD',
    (99999999 - simulator.dats(month)::integer)::text,
    ukurs
from quotes;
