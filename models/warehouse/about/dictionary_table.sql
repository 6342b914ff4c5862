{{ config(meta={'access': 'open'}) }}

select
    table_name,
    meaning,
    grain,
    array_to_string(systems, ', ') as source_systems,
    source_tables,
    sensitivity,
    owner,
    last_loaded_at,
    corrections
from {{ source('control', 'dictionary_tables') }}
