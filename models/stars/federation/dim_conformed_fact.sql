{{
    config(
        enabled=is_authority(),
        unique_key='measure',
        meta={'surrogate_key': 'conformed_fact_key'},
    )
}}

select
    null::integer as conformed_fact_key,
    measure,
    definition,
    unit,
    currency,
    false as is_withdrawn
from ({{ declared_facts() }}) as declared
