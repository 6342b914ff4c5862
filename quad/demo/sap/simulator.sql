-- What is true of the medical school, whatever SAP's tables make of it.
create schema simulator;

create table simulator.state (
    first_day date not null,
    today date not null,
    documents_a_day integer not null
);

insert into simulator.state
values (%(first_day)s, %(today)s, %(documents_a_day)s);

create table simulator.department (
    code text primary key,
    name text not null,
    parent text,
    -- It owns the hundred cost centres from here.
    first_centre integer,
    opens_on date
);

-- What a line names, and who really bears the cost.
create table simulator.assignment (
    assignment integer generated always as identity primary key,
    department text not null,
    collector text not null,
    kostl text not null default ' ',
    aufnr text not null default ' ',
    projk text not null default '00000000'
);

create table simulator.account (
    account integer primary key,
    name text not null,
    kind text not null
);

-- Each amount that has reached a balance. A plan has no document.
create table simulator.movement (
    belnr text,
    posted_on date not null,
    period integer not null,
    account integer not null,
    assignment integer,
    euros numeric not null
);

create table simulator.vendor (
    lifnr text primary key,
    name text not null,
    is_person boolean not null
);

-- An order, an invoice, or an order with its one invoice.
create table simulator.purchase (
    lifnr text not null,
    account integer not null,
    assignment integer not null,
    ebeln text,
    ordered_on date,
    ordered_euros numeric,
    invoiced_on date,
    invoiced_euros numeric,
    is_closed_short boolean not null
);

create table simulator.rate (
    month date primary key,
    dollars_to_a_euro numeric not null
);

create function simulator.padded(number bigint, width integer)
returns text immutable
return lpad(number::text, width, '0');

create function simulator.dats(on_day date)
returns text stable
return to_char(on_day, 'YYYYMMDD');
