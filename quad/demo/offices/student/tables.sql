create table saturn.stvterm (
    stvterm_code varchar(6) primary key,
    stvterm_desc varchar(30) not null,
    stvterm_start_date timestamp(0) not null,
    stvterm_end_date timestamp(0) not null,
    stvterm_acyr_code varchar(4)
);

create table saturn.stvrsts (
    stvrsts_code varchar(2) primary key,
    stvrsts_desc varchar(30) not null,
    stvrsts_incl_sect_enrl varchar(1),
    stvrsts_withdraw_ind varchar(1),
    stvrsts_wait_ind varchar(1)
);

create table saturn.stvmajr (
    stvmajr_code varchar(4) primary key,
    stvmajr_desc varchar(30),
    stvmajr_cipc_code varchar(6)
);

create table saturn.scbcrse (
    scbcrse_subj_code varchar(4),
    scbcrse_crse_numb varchar(5),
    scbcrse_eff_term varchar(6),
    scbcrse_title varchar(30),
    scbcrse_dept_code varchar(4),
    scbcrse_cipc_code varchar(6),
    primary key (scbcrse_subj_code, scbcrse_crse_numb, scbcrse_eff_term)
);

create table saturn.ssbsect (
    ssbsect_term_code varchar(6),
    ssbsect_crn varchar(5),
    ssbsect_subj_code varchar(4) not null,
    ssbsect_crse_numb varchar(5) not null,
    ssbsect_ssts_code varchar(1) not null,
    ssbsect_crse_title varchar(30),
    ssbsect_max_enrl numeric(4) not null,
    ssbsect_enrl numeric(4) not null default 0,
    primary key (ssbsect_term_code, ssbsect_crn)
);

create table saturn.sgbstdn (
    sgbstdn_pidm integer,
    sgbstdn_term_code_eff varchar(6),
    sgbstdn_stst_code varchar(2) not null default 'AS',
    sgbstdn_levl_code varchar(2),
    sgbstdn_styp_code varchar(1),
    sgbstdn_resd_code varchar(1),
    sgbstdn_degc_code_1 varchar(6),
    sgbstdn_majr_code_1 varchar(4),
    sgbstdn_dept_code varchar(4),
    sgbstdn_term_code_admit varchar(6),
    primary key (sgbstdn_pidm, sgbstdn_term_code_eff)
);

create table saturn.sfrstcr (
    sfrstcr_term_code varchar(6),
    sfrstcr_pidm integer,
    sfrstcr_crn varchar(5),
    sfrstcr_rsts_code varchar(2),
    sfrstcr_rsts_date timestamp(0),
    sfrstcr_add_date timestamp(0),
    sfrstcr_credit_hr numeric(7, 3),
    sfrstcr_grde_code varchar(6),
    sfrstcr_activity_date timestamp(0) not null,
    primary key (sfrstcr_term_code, sfrstcr_pidm, sfrstcr_crn)
);

create table saturn.shrdgmr (
    shrdgmr_pidm integer,
    shrdgmr_seq_no integer,
    shrdgmr_degc_code varchar(6) not null,
    shrdgmr_degs_code varchar(2) not null,
    shrdgmr_levl_code varchar(2),
    shrdgmr_majr_code_1 varchar(4),
    shrdgmr_grad_date timestamp(0),
    shrdgmr_term_code_grad varchar(6),
    primary key (shrdgmr_pidm, shrdgmr_seq_no)
);
