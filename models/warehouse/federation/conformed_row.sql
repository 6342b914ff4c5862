{{ config(enabled=is_authority(), meta={'access': 'open'}) }}

select
    dimension,
    row_key,
    attributes
from {{ ref('released_row') }}
where superseded_by is null
