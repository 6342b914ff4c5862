{{ config(enabled=supplies('banner', 'purchasing')) }}

-- Document type 2 is an order and 3 an invoice. Period 00 repeats open orders.
with postings as not materialized (
    select
        *,
        fgbtrnd_ledger_ind = 'O' and fgbtrnd_field_code
        = {{ literal(var('banner_purchasing').encumbrance_field) }}
            as is_encumbrance
    from {{ ref('base_banner__postings') }}
    where fgbtrnd_posting_period <> '00' and not is_repeat
)

select
    'invoice' as document_kind,
    fgbtrnd_doc_code as document_number,
    fgbtrnd_trans_amt * debit_sign as amount
from postings
where
    fgbtrnd_doc_seq_code = 3 and fgbtrnd_ledger_ind = 'O' and measure = 'actual'

union all

-- On the balance sheet, only the account that was entered. Others are offsets.
select
    'invoice' as document_kind,
    postings.fgbtrnd_doc_code as document_number,
    postings.fgbtrnd_trans_amt
    * case when postings.fgbtrnd_field_code = '02' then -1 else 1 end as amount
from postings
where
    postings.fgbtrnd_doc_seq_code = 3
    and postings.fgbtrnd_ledger_ind = 'G'
    and exists (
        select 1 from {{ source('banner', 'fgbtrnh') }} as history
        where
            history.fgbtrnh_doc_code = postings.fgbtrnd_doc_code
            and history.fgbtrnh_doc_seq_code = 3
            and history.fgbtrnh_acct_code = postings.fgbtrnd_acct_code
            and not history._deleted
    )

union all

select
    'order' as document_kind,
    fgbtrnd_doc_code as document_number,
    fgbtrnd_trans_amt * debit_sign as amount
from postings
where fgbtrnd_doc_seq_code = 2 and is_encumbrance

union all

-- An invoice may relieve a general encumbrance, which is no order.
select
    'order' as document_kind,
    invoices.fabinvh_pohd_code as document_number,
    postings.fgbtrnd_trans_amt * postings.debit_sign as amount
from postings
inner join {{ source('banner', 'fabinvh') }} as invoices
    on postings.fgbtrnd_doc_code = invoices.fabinvh_code
where
    postings.fgbtrnd_doc_seq_code = 3
    and postings.is_encumbrance
    and not invoices._deleted
    and exists (
        select 1 from {{ source('banner', 'fpbpohd') }} as orders
        where
            orders.fpbpohd_code = invoices.fabinvh_pohd_code
            and not orders._deleted
    )
