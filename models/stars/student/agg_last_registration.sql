{{
    config(
        enabled=has_subject('student'),
        unique_key='source_system',
        meta={'readers': 'everyone'},
    )
}}

select
    source_system,
    max(registered_on) as as_of_date
from {{ ref('fct_registration') }}
group by source_system
