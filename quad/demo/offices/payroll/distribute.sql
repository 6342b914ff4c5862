-- Shares each new payroll line of the ledger among up to three jobs that its
-- collector funds. If it funds none, someone who never leaves did extra work.
create temporary table new_pay on commit drop as
with line as materialized (
    select fgbtrnd.*, fgbtrnh_trans_date as paid_on
    from fimsmgr.fgbtrnd
    inner join fimsmgr.fgbtrnh
        on (fgbtrnh_doc_code, fgbtrnh_doc_seq_code, fgbtrnh_seq_num)
        = (fgbtrnd_doc_code, fgbtrnd_doc_seq_code, fgbtrnd_seq_num)
    where
        fgbtrnd_surrogate_id > (select last_ledger_line from simulator.payroll)
        and fgbtrnd_rucl_code = 'HGRS' and fgbtrnd_ledger_ind = 'O'
),

shared as (
    select
        line.*,
        coalesce(nbrbjob_pidm, stand_in) as pidm,
        coalesce(nbrbjob_posn, lpad((stand_in - 1000000)::text, 6, '0')) as posn,
        coalesce(nbrbjob_suff, '00') as suff,
        case when nbrbjob_pidm is null then 'ADD' else 'REG' end as earn,
        row_number() over (of_line order by nbrbjob_pidm, nbrbjob_suff) as part,
        count(*) over of_line as parts
    from line
    cross join lateral (
        select 1000007 + 35 * simulator.draw('extra', fgbtrnd_surrogate_id, 3)
    ) as extra (stand_in)
    left join lateral (
        select distinct nbrbjob_pidm, nbrbjob_posn, nbrbjob_suff
        from posnctl.nbrjlbd
        inner join posnctl.nbrbjob
            on (nbrbjob_pidm, nbrbjob_posn, nbrbjob_suff)
            = (nbrjlbd_pidm, nbrjlbd_posn, nbrjlbd_suff)
        where
            nbrjlbd_fund_code = fgbtrnd_fund_code
            and nbrjlbd_orgn_code = fgbtrnd_orgn_code
            and paid_on between nbrjlbd_effective_date
            and coalesce(nbrbjob_end_date, 'infinity')
        order by 1, 2, 3
        limit 3
    ) as funded on true
    window of_line as (partition by fgbtrnd_surrogate_id)
),

-- Rows that were waiting to be interfaced keep their numbers.
waiting as (
    select array_agg(nhrdist_surrogate_id order by nhrdist_surrogate_id) as ids
    from posnctl.nhrdist
    where nhrdist_doc_code is null
)

select
    shared.*,
    pay_effect.*,
    coalesce(
        ids[row_number() over in_order],
        (select coalesce(max(nhrdist_surrogate_id), 0) from posnctl.nhrdist)
        + row_number() over in_order
    ) as id
from shared
inner join simulator.pay_effect
    on simulator.draw('effect', fgbtrnd_surrogate_id, one_in) = 0
cross join waiting
window in_order as (order by fgbtrnd_surrogate_id, part, ordinal);

delete from posnctl.nhrdist
where nhrdist_doc_code is null
    and nhrdist_surrogate_id in (select id from new_pay);

insert into simulator.pay_part
select id, fgbtrnd_surrogate_id, part, parts, factor from new_pay;

insert into posnctl.nhrdist
select
    id, pidm, posn, suff,
    case when rucl = 'HGRS' then to_char(paid_on, 'YYYY') end,
    seq_no, simulator.fiscal_year(paid_on::date), paid_on, fgbtrnd_doc_code,
    rucl, fgbtrnd_fund_code,
    case when acct is null then fgbtrnd_orgn_code end,
    coalesce(acct, fgbtrnd_acct_code),
    case when acct is null then fgbtrnd_prog_code end,
    case when acct is null then fgbtrnd_actv_code end,
    case when acct is null then fgbtrnd_locn_code end,
    case when rucl = 'HGRS' then earn end,
    bdca,
    case when rucl = 'HGRS' then 80 end,
    factor * simulator.part_of(fgbtrnd_trans_amt, part, parts),
    indicator
from new_pay;

-- Pay that has been worked out, and has no ledger document yet.
insert into posnctl.nhrdist
select
    (select max(nhrdist_surrogate_id) from posnctl.nhrdist)
    + row_number() over (order by id),
    pidm, posn, suff, to_char(today, 'YYYY'), 0, simulator.fiscal_year(today),
    today, null, rucl, fgbtrnd_fund_code, fgbtrnd_orgn_code, fgbtrnd_acct_code,
    fgbtrnd_prog_code, fgbtrnd_actv_code, fgbtrnd_locn_code, earn, null, 80,
    simulator.part_of(fgbtrnd_trans_amt, part, parts), indicator
from (
    select * from new_pay where ordinal = 1 order by id desc limit 3
) as latest
cross join simulator.state;

update simulator.payroll
set last_ledger_line = (select last_line_id from simulator.state);

drop table new_pay;
