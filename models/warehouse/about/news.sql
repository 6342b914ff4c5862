{{ config(meta={'access': 'secured'}) }}

select
    edition,
    edition_name,
    published_at,
    status,
    is_published,
    previous_edition,
    rolled_back_at,
    rolled_back_to,
    table_name,
    rows_added,
    rows_changed,
    rows_removed,
    new_versions,
    back_dated_rows,
    restated_periods
from {{ source('control', 'news') }}
