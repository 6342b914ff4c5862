{{ config(enabled=is_authority(), meta={'access': 'open'}) }}

select
    dimension,
    row_key,
    release,
    superseded_by,
    change,
    changed_attributes,
    attributes
from {{ source('control', 'released_rows') }}
