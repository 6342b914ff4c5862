{{ config(meta={'access': 'open'}) }}

select
    editions.edition,
    editions.name as edition_name,
    editions.published_at,
    editions.status,
    editions.edition = published.edition as is_published,
    named.schema_name
from {{ source('control', 'editions') }} as editions
cross join {{ source('control', 'published') }} as published
left join {{ source('control', 'edition_schemas') }} as named
    on editions.edition = named.edition
