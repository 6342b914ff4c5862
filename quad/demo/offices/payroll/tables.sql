create table posnctl.nbrjlbd (
    nbrjlbd_surrogate_id bigint generated always as identity primary key,
    nbrjlbd_pidm integer not null,
    nbrjlbd_posn varchar(6) not null,
    nbrjlbd_suff varchar(2) not null,
    nbrjlbd_effective_date timestamp(0) not null,
    nbrjlbd_fund_code varchar(6) not null,
    nbrjlbd_orgn_code varchar(6) not null,
    nbrjlbd_acct_code varchar(6) not null,
    nbrjlbd_prog_code varchar(6) not null,
    nbrjlbd_percent numeric(5, 2) not null,
    nbrjlbd_coas_code varchar(1) not null default 'U'
);

create index on posnctl.nbrjlbd (nbrjlbd_fund_code, nbrjlbd_orgn_code);
create index on posnctl.nbrjlbd (nbrjlbd_pidm);

create table posnctl.nhrdist (
    nhrdist_surrogate_id bigint primary key,
    nhrdist_pidm integer not null,
    nhrdist_posn varchar(6),
    nhrdist_suff varchar(2),
    nhrdist_year varchar(4),
    nhrdist_seq_no integer not null,
    nhrdist_fisc_code varchar(4) not null,
    nhrdist_trans_date timestamp(0) not null,
    nhrdist_doc_code varchar(8) collate "C",
    nhrdist_rucl_code varchar(4) not null,
    nhrdist_fund_code varchar(6) not null,
    nhrdist_orgn_code varchar(6),
    nhrdist_acct_code varchar(6) not null,
    nhrdist_prog_code varchar(6),
    nhrdist_actv_code varchar(6),
    nhrdist_locn_code varchar(6),
    nhrdist_earn_code varchar(3),
    nhrdist_bdca_code varchar(3),
    nhrdist_hrs numeric(9, 2),
    nhrdist_amt numeric(17, 2) not null,
    nhrdist_dr_cr_ind varchar(1) not null,
    nhrdist_coas_code varchar(1) not null default 'U'
);

create index on posnctl.nhrdist (nhrdist_doc_code);

create table simulator.payroll as select 0::bigint as last_ledger_line;

-- The rows that one person's part of a ledger line leads to, for one line in
-- `one_in`. Those with an account of their own are not expenses.
create table simulator.pay_effect (
    ordinal, rucl, indicator, factor, seq_no, acct, bdca, one_in
) as
values
(1, 'HGRS', 'D', 1, 0, null, null, 1),
(2, 'HNET', 'C', 0.75, 0, '1110', null, 4),
(3, 'HEEL', 'C', 0.25, 0, '2120', 'GAR', 4),
-- A payment is voided and made again.
(4, 'HGRS', 'C', 1, 1, null, null, 25),
(5, 'HGRS', 'D', 1, 2, null, null, 25),
(6, 'HENC', '+', 3, 0, null, null, 20),
(7, 'HENA', '-', 3, 0, null, null, 20);

-- Where each NHRDIST row came from, so that it can follow a correction.
create table simulator.pay_part (
    id bigint primary key,
    ledger_line bigint not null,
    part bigint not null,
    parts bigint not null,
    factor numeric not null
);

-- The parts add up to the cent.
create function simulator.part_of(amount numeric, part bigint, parts bigint)
returns numeric immutable
return round(amount * part / parts, 2) - round(amount * (part - 1) / parts, 2);
