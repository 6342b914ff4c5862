-- Posts the temporary table `document`, and drops it.
create temp view line as
select
    document.belnr,
    posted_on,
    period,
    bstat,
    sgtxt,
    sides.*
from document
cross join lateral (
    values
    ('001', account, assignment, euros),
    ('002', offset_account, null, -euros)
) as sides (buzei, account, assignment, euros);

-- The template client has documents with the same numbers.
insert into bkpf (mandt, belnr, gjahr, blart, budat, monat, bstat, awtyp)
select
    mandt,
    belnr,
    simulator.fiscal_year(posted_on),
    blart,
    simulator.dats(posted_on),
    simulator.padded(period, 2),
    bstat,
    awtyp
from document
inner join unnest(array['100', '000']) as mandt
    on mandt = '100' or right(belnr, 2) = '00';

insert into bseg (
    mandt, belnr, gjahr, buzei, shkzg, dmbtr, hkont, kostl, aufnr, projk, sgtxt
)
select
    mandt,
    belnr,
    simulator.fiscal_year(posted_on),
    buzei,
    case when euros < 0 then 'H' else 'S' end,
    abs(euros),
    simulator.padded(account, 10),
    coalesce(kostl, ' '),
    coalesce(aufnr, ' '),
    coalesce(projk, '00000000'),
    sgtxt
from line
left join simulator.assignment using (assignment)
inner join unnest(array['100', '000']) as mandt
    on mandt = '100' or right(belnr, 2) = '00'
where bstat <> 'V';

insert into simulator.movement
select
    belnr,
    posted_on,
    period,
    account,
    assignment,
    euros
from line
where bstat = ' ';

drop view line;
drop table document;
