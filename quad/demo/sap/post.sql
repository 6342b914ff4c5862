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
    ('001', account, assignment, euros, null, ebeln),
    ('002', offset_account, null, -euros, lifnr, null)
) as sides (buzei, account, assignment, euros, lifnr, ebeln);

-- The template client has documents with the same numbers.
insert into bkpf (mandt, belnr, gjahr, blart, budat, monat, bstat, awtyp, awkey)
select
    mandt,
    belnr,
    simulator.fiscal_year(posted_on),
    blart,
    simulator.dats(posted_on),
    simulator.padded(period, 2),
    bstat,
    awtyp,
    case awtyp when 'RMRP' then receipt_number else belnr || '1000' end
    || simulator.fiscal_year(posted_on)
from document
inner join unnest(array['100', '000']) as mandt
    on mandt = '100' or right(belnr, 2) = '00';

insert into bseg (
    mandt, belnr, gjahr, buzei, shkzg, dmbtr, hkont, kostl, aufnr, projk, sgtxt,
    koart, bschl, lifnr, ebeln, zfbdt, zbd1t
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
    sgtxt,
    case when lifnr is null then 'S' else 'K' end,
    case
        when lifnr is null then case when euros < 0 then '50' else '40' end
        when euros < 0 then '31'
        else '22'
    end,
    coalesce(lifnr, ' '),
    coalesce(ebeln, ' '),
    case when lifnr is null then '00000000' else simulator.dats(posted_on) end,
    case when lifnr is null then 0 else 30 end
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

-- Vendors are paid after 30 days. Clearing leaves no stamp on the line.
update bseg set augdt = simulator.dats(zfbdt::date + 30)
from simulator.state
where
    koart = 'K' and augdt = '00000000' and zfbdt <= simulator.dats(today - 30);
