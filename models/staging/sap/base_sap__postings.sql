{{ config(enabled='sap' in var('systems')) }}

select
    lines.mandt,
    lines.bukrs,
    lines.gjahr,
    lines.belnr,
    {{ sap_line_id('lines') }} as line_id,
    {{ sap_text('headers.blart') }} as document_type,
    {{ sap_text('headers.awtyp') }} as origin,
    -- A special period's posting date is in period 12.
    {{ sap_text('headers.monat') }}::integer as fiscal_period,
    {{ sap_date('headers.budat') }} as posting_date,
    companies.ktopl,
    {{ sap_code('lines.hkont') }} as account,
    {{ sap_code('lines.kostl') }} as cost_centre,
    {{ sap_code('lines.aufnr') }} as order_number,
    {{ sap_code('lines.projk') }} as wbs_number,
    coalesce({{ sap_text('lines.sgtxt') }}, {{ sap_text('headers.bktxt') }})
        as description,
    {{ sap_code('lines.ebeln') }} as purchase_order,
    coalesce(lines.koart = 'K', false) as is_vendors,
    {{ sap_signed('lines') }} * companies.amount_scale as amount
from {{ sap_rows('bseg') }} as lines
inner join {{ sap_rows('bkpf') }} as headers
    on {{ sap_same_document('lines', 'headers') }}
inner join {{ ref('base_sap__companies') }} as companies
    on lines.bukrs = companies.bukrs
where {{ sap_is_posted('headers') }}
