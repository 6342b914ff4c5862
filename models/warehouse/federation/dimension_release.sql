{{ config(enabled=is_authority(), meta={'access': 'open'}) }}

select
    dimension,
    release,
    major,
    minor,
    release = max(release) over (partition by dimension) as is_latest,
    release_id,
    released_at,
    column_types,
    new_rows,
    back_dated_rows,
    closed_rows,
    altered_rows,
    edition
from {{ source('control', 'dimension_releases') }}
