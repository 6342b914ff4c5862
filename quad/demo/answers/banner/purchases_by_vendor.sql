-- From the ledger. An invoice is paid once its cheque is off the agenda.
select
    simulator.fiscal_year(fgbtrnh_trans_date::date) as fiscal_year,
    case when ftvvend_entity_ind = 'C' then ftvvend_pidm::text end as vendor_code,
    case when ftvvend_entity_ind = 'C' then spriden_last_name else 'Individuals' end
        as vendor_name,
    'U-' || fgbtrnh_acct_code as gl_account_code,
    count(*) as invoice_count,
    sum(fgbtrnh_trans_amt) as invoiced_amount,
    sum(fgbtrnh_trans_amt - coalesce(unpaid.amount, 0)) as paid_amount,
    sum(fgbtrnh_trans_amt * (fgbtrnh_rucl_code = 'INNI')::integer) as direct_pay_amount
from fimsmgr.fgbtrnh
inner join fimsmgr.ftvvend on ftvvend_pidm = fgbtrnh_vendor_pidm
inner join saturn.spriden
    on spriden_pidm = ftvvend_pidm and spriden_change_ind is null
left join simulator.agenda as unpaid
    on
        fgbtrnh_doc_code = 'I' || simulator.document_number(unpaid.event)
        and unpaid.rule in ('order cheque', 'direct cheque')
where fgbtrnh_rucl_code in ('INEI', 'INNI')
group by 1, 2, 3, 4;
