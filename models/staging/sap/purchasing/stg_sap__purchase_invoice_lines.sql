{{ config(enabled=supplies('sap', 'purchasing')) }}

-- An invoice that names no account assignment is shared as its item is.
select
    concat_ws(
        '-', history.gjahr, history.belnr, history.buzei, history.vgabe,
        history.zekkn, shares.line_id
    ) as line_id,
    history.belnr as invoice_number,
    history.ebeln as order_number,
    shares.line_id as order_line_id,
    {{ sap_date('history.budat') }} as invoiced_on,
    documents.fiscal_year,
    documents.fiscal_period,
    documents.due_on,
    documents.paid_on,
    coalesce(documents.is_paid, false) as is_paid,
    coalesce(documents.amount < 0, history.shkzg = 'H') as is_credit_memo,
    coalesce(documents.vendor_code, {{ sap_vendor_code('orders.lifnr') }})
        as vendor_code,
    shares.cost_collector_code,
    shares.gl_account_code,
    shares.amount_scale * case
        when history.zekkn = shares.zekkn then {{ sap_signed('history') }}
        else {{ sap_share_of(sap_signed('history'), 'shares') }}
    end as amount
from {{ sap_rows('ekbe') }} as history
inner join {{ sap_rows('ekko') }} as orders on history.ebeln = orders.ebeln
inner join {{ ref('base_sap__order_shares') }} as shares
    on
        history.ebeln = shares.ebeln
        and history.ebelp = shares.ebelp
        and (
            history.zekkn = shares.zekkn
            or {{ sap_code('history.zekkn') }} is null
        )
left join {{ ref('base_sap__vendor_documents') }} as documents
    on
        history.belnr || history.gjahr = documents.awkey
        and orders.bukrs = documents.bukrs
        and documents.is_invoice_receipt
where
    history.vgabe = any({{ text_array(var('sap_invoice_events')) }})
    and history.gjahr >= {{ literal(var('sap_first_year')) }}

union all

-- Whatever else a vendor's document charges was bought with no order.
select
    postings.line_id,
    case
        when documents.is_invoice_receipt then left(documents.awkey, 10)
        else documents.belnr
    end as invoice_number,
    null as order_number,
    null as order_line_id,
    postings.posting_date as invoiced_on,
    documents.fiscal_year,
    documents.fiscal_period,
    documents.due_on,
    documents.paid_on,
    documents.is_paid,
    documents.amount < 0 as is_credit_memo,
    documents.vendor_code,
    {{ sap_real_collector('postings') }} as cost_collector_code,
    postings.ktopl || '-' || postings.account as gl_account_code,
    postings.amount
from {{ ref('base_sap__postings') }} as postings
inner join {{ ref('base_sap__vendor_documents') }} as documents
    on {{ sap_same_document('postings', 'documents') }}
{{ sap_join_cost_objects('postings') }}
where
    not postings.is_vendors
    and (postings.purchase_order is null or not documents.is_invoice_receipt)
