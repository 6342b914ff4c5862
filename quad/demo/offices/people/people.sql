-- One in twenty employees is a student too. PIDMs start above any vendor's.
create table simulator.person as
select
    1000000 + number as pidm,
    number <= %(employees)s as is_employee,
    number > %(employees)s or mod(number, 20) = 0 as is_student,
    simulator.draw_from('home unit', number, array(
        select orgn from simulator.unit
        where kind = 'academic' or (kind = 'office' and number <= %(employees)s)
        order by orgn
    )) as orgn
from generate_series(1, %(employees)s + %(students)s) as number;

alter table simulator.person add primary key (pidm);

create table saturn.spbpers (
    spbpers_pidm integer primary key,
    spbpers_ssn varchar(15),
    spbpers_confid_ind varchar(1),
    spbpers_sex varchar(1),
    spbpers_ethn_cde varchar(1),
    spbpers_citz_code varchar(2)
);

create schema general;

create table general.gobtpac (
    gobtpac_pidm integer primary key,
    gobtpac_external_user varchar(30),
    gobtpac_pin varchar(40)
);

insert into saturn.spriden (
    spriden_pidm, spriden_id, spriden_last_name, spriden_first_name,
    spriden_entity_ind, spriden_activity_date
)
select pidm, 'P0' || pidm, 'Person ' || pidm, 'Synthetic', 'P', first_day
from simulator.person, simulator.state
order by pidm;

-- Some people have no row. No real SSN starts with 000.
insert into saturn.spbpers
select
    pidm,
    '000' || right(pidm::text, 6),
    case mod(pidm, 25) when 0 then 'Y' when 1 then 'N' end,
    simulator.draw_from('sex', pidm, '{F,F,F,F,F,M,M,M,M,M,N}'),
    simulator.draw_from('ethnicity', pidm, '{1,1,1,1,2}'),
    simulator.draw_from('citizenship', pidm, '{Y,Y,Y,Y,Y,Y,N}')
from simulator.person
where mod(pidm, 47) <> 3;

insert into general.gobtpac
select pidm, 'synthetic' || pidm, md5(pidm::text)
from simulator.person;

analyze simulator.person, saturn.spriden;
