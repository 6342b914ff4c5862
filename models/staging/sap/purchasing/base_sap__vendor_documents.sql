{{ config(enabled=supplies('sap', 'purchasing')) }}

select
    headers.mandt,
    headers.bukrs,
    headers.gjahr,
    headers.belnr,
    headers.awkey,
    coalesce(headers.awtyp = 'RMRP', false) as is_invoice_receipt,
    headers.gjahr::integer + {{ var('sap_fiscal_year_offset') }} as fiscal_year,
    {{ sap_text('headers.monat') }}::integer as fiscal_period,
    owed.vendor_code,
    owed.amount * companies.amount_scale as amount,
    owed.is_paid,
    case when owed.is_paid then owed.cleared_on end as paid_on,
    owed.due_on
from {{ sap_rows('bkpf') }} as headers
inner join {{ ref('base_sap__companies') }} as companies
    on headers.bukrs = companies.bukrs
cross join
    lateral (
        select
            min({{ sap_vendor_code('lines.lifnr') }}) as vendor_code,
            -sum({{ sap_signed('lines') }}) as amount,
            bool_and({{ sap_date('lines.augdt') }} is not null) as is_paid,
            max({{ sap_date('lines.augdt') }}) as cleared_on,
            max(
                {{ sap_date('lines.zfbdt') }}
                + greatest(lines.zbd1t, lines.zbd2t, lines.zbd3t, 0)::integer
            ) as due_on
        from {{ sap_rows('bseg') }} as lines
        where
            {{ sap_same_document('lines', 'headers') }}
            and lines.koart = 'K'
            and lines.bschl
            = any({{ text_array(var('sap_invoice_posting_keys')) }})
        having count(*) > 0
    ) as owed
where
    {{ sap_is_posted('headers') }}
    and coalesce(headers.awtyp, '')
    <> all({{ text_array(var('sap_payroll_origins')) }})
