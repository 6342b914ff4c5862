{{
    config(
        enabled=has_dimension('person'),
        unique_key=['person_code', 'source_system'],
        post_hook="select control.keep_confidential('{{ this }}')",
    )
}}

select
    people.source_system,
    people.person_code,
    coalesce(survivors.person_key, people.person_key) as person_key,
    people.person_key as own_person_key,
    people.is_confidential
from {{ ref('dim_person') }} as people
left join {{ ref('person_crosswalk') }} as duplicates
    on
        people.source_system = duplicates.source_system
        and people.person_code = duplicates.person_code
left join {{ ref('dim_person') }} as survivors
    on
        duplicates.same_as_system = survivors.source_system
        and duplicates.same_as_code = survivors.person_code
