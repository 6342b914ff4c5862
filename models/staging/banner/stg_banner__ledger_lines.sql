{{ config(enabled='banner' in var('systems')) }}

select
    postings.fgbtrnd_surrogate_id::text as line_id,
    postings.fgbtrnd_doc_code as document_number,
    postings.fgbtrnd_rucl_code as document_type,
    postings.fiscal_year,
    postings.fgbtrnd_posting_period::integer as fiscal_period,
    history.fgbtrnh_trans_date::date as transaction_date,
    -- Ledger G has no organisation, so its collector is the fund alone.
    postings.fgbtrnd_coas_code || '-' || postings.fgbtrnd_fund_code
    || coalesce('-' || postings.fgbtrnd_orgn_code, '') as cost_collector_code,
    postings.fgbtrnd_coas_code || '-' || postings.fgbtrnd_acct_code
        as gl_account_code,
    postings.fgbtrnd_coas_code || '-' || postings.fgbtrnd_prog_code
        as program_code,
    postings.fgbtrnd_actv_code as activity_code,
    postings.fgbtrnd_locn_code as location_code,
    postings.fgbtrnd_ledger_ind || '-' || postings.fgbtrnd_field_code
        as balance_type_code,
    history.fgbtrnh_trans_desc as description,
    -- An offset has its salary line's text. An unknown account could be either.
    coalesce(postings.internal_type_code = '60', true)
    or postings.fgbtrnd_rucl_code ~ {{ literal(var('banner_payroll_rules')) }}
    or coalesce((postings.fgbtrnd_coas_code, history.fgbtrnh_acct_code) in (
        select
            labour.chart_code,
            labour.account_code
        from {{ ref('base_banner__accounts') }} as labour
        where labour.internal_type_code = '60'
    ), false) as is_payroll,
    postings.measure,
    postings.fgbtrnd_trans_amt * case
        when postings.fgbtrnd_ledger_ind <> 'G' then postings.debit_sign
        when postings.fgbtrnd_field_code = '02' then -1
        else 1
    end as amount
from {{ ref('base_banner__postings') }} as postings
left join {{ source('banner', 'fgbtrnh') }} as history
    on
        postings.fgbtrnd_doc_code = history.fgbtrnh_doc_code
        and postings.fgbtrnd_doc_seq_code = history.fgbtrnh_doc_seq_code
        and postings.fgbtrnd_submission_number
        = history.fgbtrnh_submission_number
        and postings.fgbtrnd_item_num = history.fgbtrnh_item_num
        and postings.fgbtrnd_seq_num = history.fgbtrnh_seq_num
        and postings.fgbtrnd_serial_num = history.fgbtrnh_serial_num
        and postings.fgbtrnd_reversal_ind = history.fgbtrnh_reversal_ind
        and not history._deleted
where not postings.is_repeat
