insert into t001 (mandt, bukrs, butxt, waers)
values
('100', '1000', 'Demo Medical School', 'EUR'),
('100', '2000', 'Demo Tokyo Office', 'JPY'),
('000', '1000', 'Template', 'USD');

insert into tcurx values ('JPY', 0), ('KWD', 3);

insert into tcurf (fcurr, tcurr, gdatu, ffact, tfact)
values ('EUR', 'USD', '79999898', 1, 1);

insert into simulator.account
values
(113100, 'Bank', 'balance'),
(160000, 'Trade payables', 'balance'),
(176000, 'Salaries payable', 'balance'),
(330000, 'Retained surplus', 'balance'),
(400000, 'Laboratory supplies', 'supplies'),
(403000, 'Drugs and reagents', 'supplies'),
(417000, 'Purchased services', 'supplies'),
(430000, 'Salaries', 'salaries'),
(440000, 'Social insurance', 'salaries'),
(474000, 'Travel', 'supplies'),
(800000, 'Clinical income', 'income');

insert into ska1 (saknr, xbilk)
select
    simulator.padded(account, 10),
    case kind when 'balance' then 'X' else ' ' end
from simulator.account;

insert into skat (spras, saknr, txt50)
select
    spras,
    simulator.padded(account, 10),
    case spras when 'E' then name else 'Konto ' || account end
from simulator.account
cross join unnest(array['D', 'E']) as spras;

-- Pharmacy comes over from the campus's Banner with the latest fiscal year.
insert into simulator.department
values
('1000', 'Demo Medical School', null, null, null),
('BASIC', 'Basic Medical Sciences', '1000', null, null),
('CLINICAL', 'Clinical Medicine', '1000', null, null),
('ANATOMY', 'Anatomy', 'BASIC', 4100, %(first_day)s),
('PHYSIOLOGY', 'Physiology', 'BASIC', 4200, %(first_day)s),
('PHARMACY', 'Pharmacy', 'BASIC', 4300, %(pharmacy_moves_on)s),
('SURGERY', 'Surgery', 'CLINICAL', 5100, %(first_day)s),
('PAEDIATRICS', 'Paediatrics', 'CLINICAL', 5200, %(first_day)s),
('ONCOLOGY', 'Oncology', 'CLINICAL', 5300, %(first_day)s);

insert into setheadert (setname, descript)
select
    code,
    name
from simulator.department;

insert into setnode (setname, lineid, subsetname)
select
    parent,
    simulator.padded(row_number() over (order by code), 10),
    code
from simulator.department
where parent is not null;

create temp view unit as
select
    *,
    simulator.padded(first_centre, 10) as office,
    simulator.padded(first_centre + 10, 10) as laboratory
from simulator.department
where first_centre is not null;

insert into setleaf (setname, lineid, valoption, valfrom, valto)
select
    code,
    '0000000001',
    'BT',
    office,
    simulator.padded(first_centre + 99, 10)
from unit
union all
-- Another tree over the same cost centres.
select 'BUILDINGS', '0000000001', 'BT', '0000000001', '0000009999';

-- A laboratory's record is split in two periods, and its text is not.
insert into csks (kostl, datab, datbi)
select periods.*
from unit
cross join lateral (
    values
    (office, simulator.dats(opens_on), '99991231'),
    (laboratory, simulator.dats(opens_on), simulator.dats(opens_on + 183)),
    (laboratory, simulator.dats(opens_on + 184), '99991231')
) as periods;

insert into cskt (kostl, ktext, ltext)
select
    centres.kostl,
    centres.suffix,
    name || ' ' || centres.suffix
from unit
cross join lateral (
    values (office, 'Office'), (laboratory, 'Laboratory')
) as centres (kostl, suffix);

-- Orders and WBS elements reuse the cost centres' numbers.
insert into aufk (aufnr, ktext, kostv, astkz)
select
    simulator.padded(first_centre + orders.place, 12),
    name || orders.suffix,
    office,
    orders.astkz
from unit
cross join (
    values (0, ' seminar series', ' '), (1, ' open day', 'X')
) as orders (place, suffix, astkz);

insert into prps (pspnr, posid, post1, fkstl)
select
    simulator.padded(first_centre, 8),
    'R' || first_centre || '01',
    name || ' research project',
    laboratory
from unit;

-- A real order or element takes the cost from another department's centre.
insert into simulator.assignment (department, collector, kostl, aufnr, projk)
select
    code,
    ways.*
from unit
cross join lateral (
    values
    ('CC-' || first_centre, office, ' ', '00000000'),
    ('CC-' || first_centre + 10, laboratory, ' ', '00000000'),
    (
        'CC-' || first_centre + 10, laboratory,
        simulator.padded(first_centre + 1, 12), '00000000'
    ),
    (
        'OR-' || first_centre, '0000004100',
        simulator.padded(first_centre, 12), '00000000'
    ),
    (
        'WBS-R' || first_centre || '01', ' ',
        ' ', simulator.padded(first_centre, 8)
    )
) as ways (collector, kostl, aufnr, projk)
order by first_centre, ways.collector, ways.aufnr;

insert into simulator.vendor
select
    simulator.padded(7000 + number, 10),
    case when number > 18 then 'Demo Consultant ' else 'Demo Medical Supply ' end
    || number,
    number > 18
from generate_series(1, 20) as number;

insert into lfa1 (lifnr, name1, stkzn)
select
    lifnr,
    name,
    case when is_person then 'X' else ' ' end
from simulator.vendor;
