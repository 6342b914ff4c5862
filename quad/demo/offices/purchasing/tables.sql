-- The last FGBTRNH row whose document has been entered.
create table simulator.purchasing as select 0::bigint as last_header_id;

create table fimsmgr.fpbpohd (
    fpbpohd_code varchar(8) not null,
    fpbpohd_change_seq_num integer,
    fpbpohd_po_date timestamp(0) not null,
    fpbpohd_vend_pidm integer,
    fpbpohd_buyr_code varchar(4),
    fpbpohd_po_type_ind varchar(1) not null,
    fpbpohd_complete_ind varchar(1),
    fpbpohd_appr_ind varchar(1),
    fpbpohd_cancel_ind varchar(1),
    fpbpohd_closed_ind varchar(1),
    fpbpohd_single_acctg_ind varchar(1) not null,
    unique (fpbpohd_code, fpbpohd_change_seq_num)
);

create table fimsmgr.fprpodt (
    fprpodt_pohd_code varchar(8) not null,
    fprpodt_change_seq_num integer,
    fprpodt_item integer not null,
    fprpodt_comm_code varchar(10),
    fprpodt_comm_desc varchar(50),
    fprpodt_qty numeric(8, 2),
    fprpodt_unit_price numeric(14, 4),
    unique (fprpodt_pohd_code, fprpodt_change_seq_num, fprpodt_item)
);

create table fimsmgr.fprpoda (
    fprpoda_pohd_code varchar(8) not null,
    fprpoda_change_seq_num integer,
    fprpoda_item integer not null,
    fprpoda_seq_num integer not null,
    fprpoda_coas_code varchar(1),
    fprpoda_fund_code varchar(6),
    fprpoda_orgn_code varchar(6),
    fprpoda_acct_code varchar(6),
    fprpoda_prog_code varchar(6),
    fprpoda_amt numeric(17, 2),
    fprpoda_disc_amt numeric(17, 2),
    fprpoda_tax_amt numeric(17, 2),
    fprpoda_addl_chrg_amt numeric(17, 2),
    unique (
        fprpoda_pohd_code, fprpoda_change_seq_num, fprpoda_item, fprpoda_seq_num
    )
);

create table fimsmgr.fabinvh (
    fabinvh_code varchar(8) primary key,
    fabinvh_pohd_code varchar(8),
    fabinvh_vend_pidm integer,
    fabinvh_one_time_vend_name varchar(60),
    fabinvh_trans_date timestamp(0) not null,
    fabinvh_pmt_due_date timestamp(0),
    fabinvh_cr_memo_ind varchar(1),
    fabinvh_open_paid_ind varchar(1),
    fabinvh_complete_ind varchar(1),
    fabinvh_appr_ind varchar(1),
    fabinvh_cancel_ind varchar(1),
    fabinvh_single_acctg_ind varchar(1) not null
);

create table fimsmgr.farinva (
    farinva_invh_code varchar(8),
    farinva_item integer,
    farinva_seq_num integer,
    farinva_pohd_code varchar(8),
    farinva_po_item integer,
    farinva_fsyr_code varchar(2),
    farinva_period varchar(2),
    farinva_coas_code varchar(1),
    farinva_fund_code varchar(6),
    farinva_orgn_code varchar(6),
    farinva_acct_code varchar(6),
    farinva_prog_code varchar(6),
    farinva_appr_amt numeric(17, 2),
    farinva_disc_amt numeric(17, 2),
    farinva_tax_amt numeric(17, 2),
    farinva_addl_chrg_amt numeric(17, 2),
    primary key (farinva_invh_code, farinva_item, farinva_seq_num)
);

create table fimsmgr.fabinck (
    fabinck_invh_code varchar(8) not null,
    fabinck_check_num varchar(8) not null,
    fabinck_net_amt numeric(17, 2) not null
);

create table fimsmgr.fabchks (
    fabchks_check_num varchar(8),
    fabchks_bank_code varchar(2),
    fabchks_check_date timestamp(0) not null,
    fabchks_cancel_ind varchar(1),
    primary key (fabchks_check_num, fabchks_bank_code)
);

-- Some vendors are sole traders.
update fimsmgr.ftvvend set ftvvend_entity_ind = 'P'
where mod(ftvvend_pidm, 9) = 0;

-- How a purchase's amount is entered: in two items, of which the first bears
-- the tax, freight and discount; or under item 0, for the whole document.
create function simulator.purchase_shares(amount numeric, is_whole boolean)
returns table (
    item integer, goods numeric, discount numeric, tax numeric, freight numeric
)
immutable
language sql as $$
    select
        item, share + discount - tax - freight,
        nullif(discount, 0), nullif(tax, 0), nullif(freight, 0)
    from (
        values
        (0, amount), (1, round(amount * 0.7, 2)),
        (2, amount - round(amount * 0.7, 2))
    ) as shares (item, share)
    cross join lateral (
        select
            round(share * 0.02 * (item < 2)::integer, 2) as discount,
            round(share * 0.05 * (item < 2)::integer, 2) as tax,
            round(share * 0.01 * (item < 2)::integer, 2) as freight
    ) as extras
    where (item = 0) = is_whole
$$;
