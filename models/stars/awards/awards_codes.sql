{{
    config(
        enabled=has_subject('awards'),
        materialized='accumulated',
        unique_key=['code_system', 'dimension', 'code'],
    )
}}

with named as (
    select
        source_system,
        line_id,
        sponsor_code,
        person_code,
        department_code,
        null as cost_collector_code
    from {{ ref('awards') }}
    union all
    select
        source_system,
        award_code as line_id,
        null as sponsor_code,
        null as person_code,
        null as department_code,
        cost_collector_code
    from {{ ref('award_collectors') }}
)

{{
    codes_in(
        'named',
        {
            'award': 'line_id',
            'sponsor': 'sponsor_code',
            'person': 'person_code',
            'department': 'department_code',
            'cost_collector': 'cost_collector_code',
        },
    )
}}
