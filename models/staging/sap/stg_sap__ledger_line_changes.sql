{{ config(enabled='sap' in var('systems')) }}

{% set client = literal(var('sap_client')) %}

-- One line's account can make its whole document payroll's.
{% for table in ['bkpf', 'bseg'] %}
    select
        {{ sap_line_id('lines') }} as line_id,
        lines.belnr as document_number,
        changed._tick
    from {{ source('sap', table) }} as changed
    inner join {{ source('sap', 'bseg') }} as lines
        on {{ sap_same_document('changed', 'lines') }}
    where changed.mandt = {{ client }}
    union all
{% endfor %}

{% for table, key, column, width in [
    ('aufk', 'changed.aufnr', 'lines.aufnr', 12),
    ('prps', 'changed.pspnr', 'lines.projk', 8),
] %}
    select
        {{ sap_line_id('lines') }} as line_id,
        lines.belnr as document_number,
        changed._tick
    from {{ source('sap', table) }} as changed
    inner join {{ source('sap', 'bseg') }} as lines
        on
            changed.mandt = lines.mandt
            and {{ sap_is_spelling_of(column, key, width) }}
    where changed.mandt = {{ client }}
    union all
{% endfor %}

select
    {{ sap_total_id('totals') }} || '-' || periods.fiscal_period as line_id,
    'Totals ' || totals.ryear as document_number,
    totals._tick
from {{ source('sap', 'faglflext') }} as totals
cross join generate_series(0, 16) as periods (fiscal_period)
where
    totals.rclnt = {{ client }}
    and (periods.fiscal_period = 0 or totals.rrcty <> '0')
