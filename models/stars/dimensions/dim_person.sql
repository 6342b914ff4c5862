{{
    config(
        enabled=has_dimension('person'),
        unique_key=['source_system', 'person_code', 'valid_from'],
        indexes=[{'columns': ['person_key']}],
        meta={
            'surrogate_key': 'person_key',
            'readers': 'everyone',
            'masks': [
                {
                    'where': 'person_key in (table control.confidential_people)',
                    'unless_granted': [],
                    'hide': ['person_name', 'login'],
                },
                {
                    'where': out_of_sight('person_key'),
                    'unless_granted': [],
                    'hide':
                        ['person_name', 'login', 'person_code', 'campus_id'],
                },
                {
                    'unless_granted':
                        ['personnel', 'payroll', 'student', 'telephone'],
                    'hide': ['person_code', 'campus_id'],
                },
            ],
            'personal': {
                'by': 'person_code',
                'columns': ['person_name', 'login', 'campus_id'],
            },
        },
    )
}}

with spans as (
    {{ timeline(ref('person_history'), 'person_code') }}
),

-- The last flag that the source stated holds while it states none.
flags as (
    select distinct on (source_system, person_code)
        source_system,
        person_code,
        is_confidential
    from {{ ref('person_history') }}
    where is_confidential or is_flag_stated is not false
    order by source_system asc, person_code asc, dbt_valid_from desc
),

people as (
    select
        spans.*,
        coalesce(flags.is_confidential, false) as is_withheld
    from spans
    left join flags
        on
            spans.source_system = flags.source_system
            and spans.person_code = flags.person_code
),

used as (
    select
        same_as_system as source_system,
        same_as_code as person_code
    from {{ ref('person_crosswalk') }}
    union all
    select * from {{ codes_in_use('person') }}
),

versions as (
    {{
        dimension(
            'person',
            history='people',
            used_in='used',
            type_1=['person_name', 'login', 'campus_id', 'is_withheld'],
        )
    }}
)

select
    person_key,
    source_system,
    person_code,
    case when person_key is null then person_name else placeholder end
        as person_name,
    login,
    campus_id,
    coalesce(is_withheld, false) as is_confidential,
    (source_system, person_code) in (
        select
            duplicates.source_system,
            duplicates.person_code
        from {{ ref('person_crosswalk') }} as duplicates
    ) as is_merged,
    valid_from,
    valid_to,
    person_key is null and is_withheld is null as is_inferred,
    is_withdrawn
from versions
