with line as (
    select
        *,
        fgbtrnd_ledger_ind || fgbtrnd_field_code as bucket,
        fgbtrnd_trans_amt * case
            when fgbtrnd_dr_cr_ind = 'C' or left(fgbtrnd_acct_code, 1) = '5' then -1
            else 1
        end as debit
    from fimsmgr.fgbtrnd
    where left(fgbtrnd_acct_code, 1) <> '3'
)

select
    fgbtrnd_surrogate_id::text as line_id,
    'U-' || fgbtrnd_orgn_code as department_code,
    concat_ws('-', 'U', fgbtrnd_fund_code, fgbtrnd_orgn_code) as cost_collector_code,
    'U-' || fgbtrnd_acct_code as gl_account_code,
    2000 + fgbtrnd_fsyr_code::integer as fiscal_year,
    fgbtrnd_posting_period::integer as fiscal_period,
    fgbtrnh_trans_date::date as transaction_date,
    fgbtrnd_doc_code as document_number,
    fgbtrnh_trans_desc as description,
    debit * (bucket in ('O01', 'O02'))::integer as budget_amount,
    debit * (bucket in ('O04', 'O05'))::integer as committed_amount,
    debit * (bucket in ('O03', 'G01', 'G02') and fgbtrnd_posting_period > '00')::integer
        as actual_amount,
    debit * (bucket in ('O03', 'G01', 'G02') and fgbtrnd_posting_period = '00')::integer
        as brought_forward_amount
from line
left join fimsmgr.fgbtrnh on (
    fgbtrnh_doc_code, fgbtrnh_doc_seq_code, fgbtrnh_submission_number, fgbtrnh_item_num,
    fgbtrnh_seq_num, fgbtrnh_serial_num, fgbtrnh_reversal_ind
) = (
    fgbtrnd_doc_code, fgbtrnd_doc_seq_code, fgbtrnd_submission_number, fgbtrnd_item_num,
    fgbtrnd_seq_num, fgbtrnd_serial_num, fgbtrnd_reversal_ind
)
where bucket in ('O01', 'O02', 'O03', 'O04', 'O05', 'G01', 'G02');
