-- Even numbers are falls, and odd ones springs.
create table simulator.term as
select
    (year - %(first_year)s) * 2 + half as term_number,
    (year + 1)::text || (half + 1) * 10 as term_code,
    season || ' ' || year + half as title,
    starts_on,
    starts_on + 110 as ends_on,
    starts_on - notice as opens_on
from generate_series(%(first_year)s, %(last_year)s) as year
cross join lateral (
    values
    (0, 'Fall', date_trunc('week', make_date(year, 8, 28))::date, 175),
    (1, 'Spring', date_trunc('week', make_date(year + 1, 1, 16))::date, 80)
) as halves (half, season, starts_on, notice);

-- No real CIP code starts with 99.
create table simulator.discipline as
select
    row_number() over (order by orgn)::integer - 1 as place,
    upper(left(title, 4)) as code,
    '99' || substr(orgn, 2, 1) || substr(orgn, 3, 2) || '0' as cip,
    orgn,
    title
from simulator.unit
where kind = 'academic';

-- A CRN means another course each term. Physics takes over ASTR 301.
create table simulator.section as
select
    term.term_number,
    term.term_code,
    (10000 + discipline.place * 10 + stage + term.term_number)::text as crn,
    discipline.place,
    stage,
    discipline.code as subject,
    stage || '01' as course_number,
    case
        when (discipline.code, stage) = ('ASTR', 3) and term.term_number >= 10
            then '210100'
        else discipline.orgn
    end as orgn,
    case stage when 1 then 4 else 3 end as hours,
    least(9999, (
        select count(*) / 45 from simulator.person where is_student
    ) + 2 * (3 - stage)) as seats,
    stage = 4 as is_cancelled
from simulator.term
cross join simulator.discipline
cross join generate_series(1, 4) as stage
where stage < 4 or discipline.place = term.term_number;

insert into saturn.stvterm
select term_code, title, starts_on, ends_on, left(term_code, 4)
from simulator.term
union all
values
('000000', 'The Beginning of Time', date '1900-01-01', date '1900-01-01', null),
('999999', 'The End of Time', date '2099-01-01', date '2099-12-31', null);

insert into saturn.stvrsts
values
('RE', 'Registered', 'Y', 'N', 'N'),
('RW', 'Web registered', 'Y', null, null),
('DD', 'Dropped', 'N', 'N', 'N'),
('WC', 'Withdrew from course', 'N', 'Y', 'N'),
('WL', 'Waiting', 'N', 'N', 'Y');

insert into saturn.stvmajr
select code, title, cip from simulator.discipline;

insert into saturn.scbcrse
select code, stage || '01', '000000', title || ' ' || stage, code, cip
from simulator.discipline, generate_series(1, 4) as stage
union all
select code, '301', term_code, 'Astrophysics', 'PHYS', cip
from simulator.discipline, simulator.term
where code = 'ASTR' and term_number = 10;
