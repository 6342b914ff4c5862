-- The documents that the ledger has posted since the office last looked. An
-- order, its invoice and its cheque share a number, and so their `chance`.
create temporary table purchase_document on commit drop as
select
    case fgbtrnh_doc_seq_code
        when 2 then 'order' when 3 then 'invoice' else 'cheque'
    end as kind,
    'posted' as fate,
    substr(fgbtrnh_doc_code, 2) as number,
    simulator.draw('purchase', hashtext(substr(fgbtrnh_doc_code, 2)), 4620)
        as chance,
    fgbtrnh_encd_num::text as order_code,
    fgbtrnh_vendor_pidm as vendor_pidm,
    fgbtrnh_trans_date as trans_date,
    fgbtrnh_fund_code as fund,
    fgbtrnh_orgn_code as orgn,
    fgbtrnh_acct_code as acct,
    fgbtrnh_prog_code as prog,
    fgbtrnh_trans_amt as amount,
    false as is_credit
from fimsmgr.fgbtrnh
where
    fgbtrnh_rucl_code in ('PORD', 'INEI', 'INNI', 'DNEI', 'DNNI')
    and fgbtrnh_surrogate_id
    > (select last_header_id from simulator.purchasing);

update simulator.purchasing
set last_header_id = (select last_header_id from simulator.state);
