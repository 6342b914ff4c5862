{{ config(enabled=supplies('sap', 'purchasing')) }}

{% set cost_objects = [
    ('aufk', 'objects.aufnr', 'lines.aufnr', 'lines.aufnr', 12),
    ('prps', 'objects.pspnr', 'lines.ps_psp_pnr', 'lines.projk', 8),
] %}

with orders as not materialized (
    {% for table in ['ekko', 'ekpo', 'ekkn'] %}
        select
            ebeln,
            _tick
        from {{ source('sap', table) }}
        union all
    {% endfor %}
    {% for table, key, on_order, on_line, width in cost_objects %}
        select
            lines.ebeln,
            objects._tick
        from {{ source('sap', table) }} as objects
        inner join {{ source('sap', 'ekkn') }} as lines
            on {{ sap_is_spelling_of(on_order, key, width) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

documents as not materialized (
    {% for table in ['bkpf', 'bseg'] %}
        select
            mandt,
            bukrs,
            gjahr,
            belnr,
            _tick
        from {{ source('sap', table) }}
        union all
    {% endfor %}
    {% for table, key, on_order, on_line, width in cost_objects %}
        select
            lines.mandt,
            lines.bukrs,
            lines.gjahr,
            lines.belnr,
            objects._tick
        from {{ source('sap', table) }} as objects
        inner join {{ source('sap', 'bseg') }} as lines
            on {{ sap_is_spelling_of(on_line, key, width) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    ebeln as document_number,
    _tick
from orders

union all

-- An invoice is charged as its order is.
select
    history.belnr as document_number,
    orders._tick
from orders
inner join {{ source('sap', 'ekbe') }} as history
    on orders.ebeln = history.ebeln

union all

select
    belnr as document_number,
    _tick
from {{ source('sap', 'ekbe') }}

union all

select
    case
        when headers.awtyp = 'RMRP'
            then coalesce(left(headers.awkey, 10), headers.belnr)
        else headers.belnr
    end as document_number,
    documents._tick
from documents
inner join {{ source('sap', 'bkpf') }} as headers
    on {{ sap_same_document('documents', 'headers') }}
