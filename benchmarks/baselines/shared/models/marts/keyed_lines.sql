{{ config(materialized='view') }}

select
    postings.line_id,
    coalesce(collectors.cost_collector_key, 0) as cost_collector_key,
    coalesce(accounts.gl_account_key, 0) as gl_account_key,
    case
        when postings.program_code is null then -1
        else coalesce(programs.program_key, 0)
    end as program_key,
    {% if var('has_activity_dates') %}
        postings.fgbtrnd_activity_date as posting_activity_date,
        history.fgbtrnh_activity_date as history_activity_date,
    {% endif %}
    coalesce(postings.time_month_key, 0) as time_month_key,
    history.fgbtrnh_trans_date::date as transaction_date,
    postings.fgbtrnd_doc_code as document_number,
    postings.fgbtrnd_rucl_code as document_type,
    history.fgbtrnh_trans_desc as description,
    postings.fgbtrnd_actv_code as activity_code,
    postings.fgbtrnd_locn_code as location_code,
    {% for measure in measures() %}
        case
            when postings.measure = '{{ measure }}' then postings.amount
            else 0.00
        end as {{ measure }}_amount,
    {% endfor %}
    postings.fgbtrnd_ledger_ind || '-' || postings.fgbtrnd_field_code
        as balance_type_code
from {{ ref('stg_postings') }} as postings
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
left join {{ ref('dim_cost_collector') }} as collectors
    on
        postings.cost_collector_code = collectors.cost_collector_code
        and history.fgbtrnh_trans_date::date
        between collectors.valid_from and collectors.valid_to
left join {{ ref('dim_gl_account') }} as accounts
    on postings.gl_account_code = accounts.gl_account_code
left join {{ ref('dim_program') }} as programs
    on postings.program_code = programs.program_code
