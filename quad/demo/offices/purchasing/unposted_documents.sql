-- Each day has an order and an invoice that never post. The invoice is in turn
-- a credit memo, a one-time vendor's, a student's refund, or none of those.
insert into purchase_document
select
    kind,
    (array['draft', 'unapproved', 'cancelled'])[1 + mod(day_number, 3)],
    '-' || day_number,
    simulator.draw('unposted purchase', day_number, 4620),
    null,
    case
        when kind = 'order' or mod(day_number, 4) in (0, 3) then 1001
        when mod(day_number, 4) = 2
            then (select max(pidm) from simulator.person where is_student)
    end,
    day,
    fund, orgn, acct, prog,
    round(simulator.draw_between('unposted amount', day_number, 50, 5000), 2),
    kind = 'invoice' and mod(day_number, 4) = 0
from generate_series(0, %(last_day)s::date - %(first_day)s::date) as n
cross join lateral (select %(first_day)s::date + n as day) as days
cross join lateral (select day - '1900-01-01' as day_number) as numbers
cross join unnest(array['order', 'invoice']) as kind
cross join (
    select fund, orgn, acct, prog from simulator.slot
    where slot.kind = 'invoice' order by slot_id limit 1
) as payer;

analyze purchase_document;
