-- Fund and organisation security. The users are synthetic.
create table fimsmgr.fobprof (
    fobprof_user_id varchar(30) primary key,
    fobprof_master_fund_ind varchar(1),
    fobprof_master_orgn_ind varchar(1)
);

create table fimsmgr.forusor (
    forusor_user_id_entered varchar(30) not null,
    forusor_coas_code varchar(1) not null default 'U',
    forusor_orgn_code varchar(6) not null,
    forusor_access_ind varchar(1)
);

create table fimsmgr.forusfn (
    forusfn_user_id_entered varchar(30) not null,
    forusfn_coas_code varchar(1) not null default 'U',
    forusfn_fund_code varchar(6),
    forusfn_ftyp_code varchar(2),
    forusfn_access_ind varchar(1)
);

insert into fimsmgr.fobprof
values ('DEMO_AUDITOR', 'Q', 'Q'), ('DEMO_GRANT_CLERK', null, null);
insert into fimsmgr.forusor values ('DEMO_GRANT_CLERK', 'U', '210000', 'B');
insert into fimsmgr.forusfn
values ('DEMO_GRANT_CLERK', 'U', '500001', null, 'Q');
