{{ config(enabled='banner' in var('systems')) }}

select
    fgbtrnd_surrogate_id::text as line_id,
    fgbtrnd_doc_code as document_number,
    _tick
from {{ source('banner', 'fgbtrnd') }}

union all

select
    postings.fgbtrnd_surrogate_id::text as line_id,
    postings.fgbtrnd_doc_code as document_number,
    history._tick
from {{ source('banner', 'fgbtrnh') }} as history
inner join {{ source('banner', 'fgbtrnd') }} as postings
    on
        history.fgbtrnh_doc_code = postings.fgbtrnd_doc_code
        and history.fgbtrnh_item_num = postings.fgbtrnd_item_num
        and history.fgbtrnh_seq_num = postings.fgbtrnd_seq_num

union all

select
    postings.fgbtrnd_surrogate_id::text as line_id,
    postings.fgbtrnd_doc_code as document_number,
    accounts._tick
from {{ source('banner', 'ftvacct') }} as accounts
inner join {{ source('banner', 'fgbtrnd') }} as postings
    on
        accounts.ftvacct_coas_code = postings.fgbtrnd_coas_code
        and accounts.ftvacct_acct_code = postings.fgbtrnd_acct_code

union all

-- An offset is payroll's if its document line's account is.
select
    postings.fgbtrnd_surrogate_id::text as line_id,
    postings.fgbtrnd_doc_code as document_number,
    accounts._tick
from {{ source('banner', 'ftvacct') }} as accounts
inner join {{ source('banner', 'fgbtrnh') }} as history
    on accounts.ftvacct_acct_code = history.fgbtrnh_acct_code
inner join {{ source('banner', 'fgbtrnd') }} as postings
    on
        history.fgbtrnh_doc_code = postings.fgbtrnd_doc_code
        and history.fgbtrnh_item_num = postings.fgbtrnd_item_num
        and history.fgbtrnh_seq_num = postings.fgbtrnd_seq_num

union all

select
    postings.fgbtrnd_surrogate_id::text as line_id,
    postings.fgbtrnd_doc_code as document_number,
    years._tick
from {{ source('banner', 'ftvfsyr') }} as years
inner join {{ source('banner', 'fgbtrnd') }} as postings
    on
        years.ftvfsyr_coas_code = postings.fgbtrnd_coas_code
        and years.ftvfsyr_fsyr_code = postings.fgbtrnd_fsyr_code
