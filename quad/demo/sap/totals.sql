-- FAGLFLEXT, from what is true and not from BSEG. It has the cost centre that
-- a line names, even where an order bears the cost, and a second ledger.
delete from faglflext;

with amounts as (
    select
        simulator.fiscal_year(posted_on) as year,
        (belnr is null)::integer as rrcty,
        period,
        account,
        coalesce(kostl, ' ') as kostl,
        euros
    from simulator.movement
    left join simulator.assignment using (assignment)

    union all

    -- Income and expenses are brought forward as surplus.
    select
        year,
        0,
        0,
        case kind when 'balance' then account else 330000 end,
        ' ',
        euros
    from simulator.movement
    inner join simulator.account using (account)
    cross join simulator.state
    cross join generate_series(
        simulator.fiscal_year(posted_on) + 1, simulator.fiscal_year(today)
    ) as year
    where belnr is not null
)

insert into faglflext (
    ryear, objnr00, objnr01, objnr02, objnr03, drcrk, rldnr, rrcty, racct,
    rcntr, hslvt, hsl01, hsl02, hsl03, hsl04, hsl05, hsl06, hsl07, hsl08,
    hsl09, hsl10, hsl11, hsl12, hsl13
)
select
    year,
    ledger,
    rrcty,
    account,
    ('0' || btrim(kostl))::integer,
    case when euros < 0 then 'H' else 'S' end as drcrk,
    ledger || 'L',
    rrcty,
    simulator.padded(account, 10),
    kostl,
    coalesce(sum(euros) filter (where period = 0), 0),
    coalesce(sum(euros) filter (where period = 1), 0),
    coalesce(sum(euros) filter (where period = 2), 0),
    coalesce(sum(euros) filter (where period = 3), 0),
    coalesce(sum(euros) filter (where period = 4), 0),
    coalesce(sum(euros) filter (where period = 5), 0),
    coalesce(sum(euros) filter (where period = 6), 0),
    coalesce(sum(euros) filter (where period = 7), 0),
    coalesce(sum(euros) filter (where period = 8), 0),
    coalesce(sum(euros) filter (where period = 9), 0),
    coalesce(sum(euros) filter (where period = 10), 0),
    coalesce(sum(euros) filter (where period = 11), 0),
    coalesce(sum(euros) filter (where period = 12), 0),
    coalesce(sum(euros) filter (where period = 13), 0)
from amounts
cross join unnest(array[0, 2]) as ledger
group by year, ledger, rrcty, account, kostl, drcrk;
