create table simulator.personnel as select today from simulator.state;

create schema posnctl;
create schema payroll;

create table payroll.pebempl (
    pebempl_pidm integer primary key,
    pebempl_empl_status varchar(1) not null,
    pebempl_coas_code_home varchar(1) not null default 'U',
    pebempl_orgn_code_home varchar(6) not null,
    pebempl_first_hire_date timestamp(0) not null,
    pebempl_term_date timestamp(0)
);

create table posnctl.nbbposn (
    nbbposn_posn varchar(6) primary key,
    nbbposn_status varchar(1) not null,
    nbbposn_title varchar(30) not null,
    nbbposn_begin_date timestamp(0) not null,
    nbbposn_end_date timestamp(0),
    nbbposn_type varchar(1) not null,
    nbbposn_pcls_code varchar(5)
);

create table posnctl.nbrbjob (
    nbrbjob_surrogate_id bigint not null unique,
    nbrbjob_pidm integer,
    nbrbjob_posn varchar(6),
    nbrbjob_suff varchar(2),
    nbrbjob_begin_date timestamp(0) not null,
    nbrbjob_end_date timestamp(0),
    nbrbjob_contract_type varchar(1) not null,
    primary key (nbrbjob_pidm, nbrbjob_posn, nbrbjob_suff)
);

create table posnctl.nbrjobs (
    nbrjobs_surrogate_id bigint generated always as identity unique,
    nbrjobs_pidm integer,
    nbrjobs_posn varchar(6),
    nbrjobs_suff varchar(2),
    nbrjobs_effective_date timestamp(0),
    nbrjobs_status varchar(1) not null,
    nbrjobs_desc varchar(30),
    nbrjobs_ecls_code varchar(2),
    nbrjobs_coas_code_ts varchar(1) default 'U',
    nbrjobs_orgn_code_ts varchar(6),
    nbrjobs_fte numeric(7, 3),
    nbrjobs_reg_rate numeric(13, 6) generated always as (
        nbrjobs_ann_salary / 2080 / nullif(nbrjobs_fte, 0)
    ) stored,
    nbrjobs_ann_salary numeric(11, 2),
    nbrjobs_activity_date timestamp(0) not null,
    primary key (
        nbrjobs_pidm, nbrjobs_posn, nbrjobs_suff, nbrjobs_effective_date
    )
);
