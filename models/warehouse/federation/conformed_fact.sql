{{ config(enabled=is_authority() or is_member(), meta={'access': 'open'}) }}

select
    attributes ->> 'measure' as measure,
    attributes ->> 'definition' as definition,
    attributes ->> 'unit' as unit,
    attributes ->> 'currency' as currency
from {{ ref('conformed_row') }}
where dimension = 'conformed_fact' and attributes @> '{"is_withdrawn": false}'
