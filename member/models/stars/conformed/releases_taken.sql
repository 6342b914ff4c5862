{{
    config(unique_key=['dimension', 'release'], meta={'readers': 'everyone'})
}}

-- Facts that come with keys hold us to the versions that they are stamped with.
select
    releases.dimension,
    releases.release,
    releases.major,
    releases.minor,
    releases.release = max(releases.release) over (
        partition by releases.dimension
    ) as is_latest,
    releases.release_id,
    releases.released_at,
    releases.column_types::jsonb,
    releases.new_rows,
    releases.back_dated_rows,
    releases.closed_rows,
    releases.altered_rows
from {{ source('authority', 'dimension_release') }} as releases
left join {{ source('activity', 'versions') }} as stamps
    on releases.dimension = stamps.dimension and not stamps._deleted
where
    not releases._deleted
    and coalesce(
        (releases.major, releases.minor) <= (stamps.major, stamps.minor), true
    )
