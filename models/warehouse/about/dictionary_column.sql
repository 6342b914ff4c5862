{{ config(meta={'access': 'open'}) }}

select
    table_name,
    column_name,
    position as column_number,
    data_type,
    meaning,
    coalesce(nullif(row_access, 'open') || '; ' || marks, marks, row_access)
        as sensitivity,
    masking is not null as is_masked,
    is_personal
from {{ source('control', 'dictionary_columns') }}
