-- Each employee has a line, charged to their unit's first fund.
create table simulator.telephone_line as
select distinct on (pidm)
    pidm,
    'x' || right(pidm::text, 6) as extension,
    concat_ws('-', 'U', fund, orgn) as cost_collector_code
from simulator.person
inner join simulator.collector using (orgn)
where is_employee
order by pidm, fund;

create table simulator.charge (
    invoice_number text not null,
    charge_id text primary key,
    charged_on date not null,
    charge_type text not null,
    extension text not null,
    number_called text,
    minutes numeric,
    amount numeric(17, 2) not null,
    person_code text,
    cost_collector_code text not null
);
