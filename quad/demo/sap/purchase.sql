-- The orders behind the temporary table `document`. One in ten is for twice
-- its invoice, and half of those are closed short. A parked invoice's stays open.
create temp view ordered as
select
    *,
    greatest(posted_on - 7, first_day) as ordered_on,
    euros * case when draw < 2 then 2 else 1 end as ordered_euros,
    draw = 0 and bstat = ' ' as is_closed_short
from document
cross join simulator.state
cross join simulator.draw('short', ebeln::bigint, 20) as draw
where ebeln is not null;

insert into ekko (ebeln, lifnr, bedat)
select
    ebeln,
    lifnr,
    simulator.dats(ordered_on)
from ordered;

-- Some orders keep a deleted item.
insert into ekpo (ebeln, ebelp, txz01, matkl, netwr, loekz, erekz)
select
    ebeln,
    items.ebelp,
    account.name,
    account,
    ordered_euros,
    items.loekz,
    case when is_closed_short then 'X' else ' ' end
from ordered
inner join simulator.account using (account)
inner join (values ('00010', ' '), ('00020', 'L')) as items (ebelp, loekz)
    on items.loekz = ' ' or draw > 16;

insert into ekkn (ebeln, sakto, kostl, aufnr, ps_psp_pnr)
select
    ebeln,
    simulator.padded(account, 10),
    kostl,
    aufnr,
    projk
from ordered
inner join simulator.assignment using (assignment);

-- A goods receipt, and the invoice.
insert into ekbe (ebeln, zekkn, vgabe, gjahr, belnr, budat, dmbtr)
select
    ebeln,
    case when draw < 10 then '00' else '01' end,
    vgabe,
    simulator.fiscal_year(posted_on),
    receipt_number,
    simulator.dats(posted_on),
    euros
from ordered
cross join unnest(array['1', '2']) as vgabe
where bstat = ' ';

insert into simulator.purchase
select
    lifnr,
    account,
    assignment,
    ebeln,
    ordered_on,
    ordered_euros,
    case bstat when ' ' then posted_on end,
    case bstat when ' ' then euros end,
    is_closed_short
from ordered
union all
select
    lifnr,
    account,
    assignment,
    null,
    null,
    null,
    posted_on,
    euros,
    false
from document
where lifnr is not null and ebeln is null and bstat = ' ';

drop view ordered;
