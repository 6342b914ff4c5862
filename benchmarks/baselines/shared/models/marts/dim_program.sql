{{ config(indexes=[{'columns': ['program_code'], 'unique': true}]) }}

select
    {{ key_of(['program_code']) }} as program_key,
    program_code,
    program_name
from {{ ref('program_history') }}
where dbt_valid_to is null

union all

select
    -1 as program_key,
    null as program_code,
    'Not applicable' as program_name
