{{
    config(unique_key=['dimension', 'row_key'], meta={'readers': 'everyone'})
}}

select
    released.dimension,
    released.row_key,
    released.attributes::jsonb
from {{ source('authority', 'released_row') }} as released
inner join {{ ref('releases_taken') }} as taken
    on
        released.dimension = taken.dimension
        and taken.is_latest
        and released.release <= taken.release
        and coalesce(released.superseded_by > taken.release, true)
where not released._deleted
