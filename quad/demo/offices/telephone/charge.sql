-- 555-0100 to 555-0199 are kept for fiction.
insert into simulator.charge
select
    to_char(day, '"T"YYYY-MM'),
    concat_ws('-', kind, pidm, to_char(day, 'YYYYMMDD')),
    day,
    kind,
    extension,
    case when kind = 'call' then '555-01' || (10 + mod(chance, 90)) end,
    case when kind = 'call' then 1 + mod(chance, 40) end,
    case when kind = 'call' then 0.07 * (1 + mod(chance, 40)) else 18.50 end,
    pidm,
    cost_collector_code
from simulator.telephone_line
cross join generate_series(0, %(last_day)s::date - %(first_day)s::date) as n
cross join lateral (select %(first_day)s::date + n as day) as days
cross join unnest(array['call', 'line']) as kind
cross join
    simulator.draw('call', pidm * 100000::bigint + (day - '1950-01-01'), 100000)
    as chance
where
    case kind when 'line' then date_part('day', day) = 1 else chance < 8000 end;
