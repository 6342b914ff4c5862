{{
    config(
        unique_key=['source_system', 'department_code', 'valid_from'],
        indexes=[{'columns': ['department_key']}],
        meta={'surrogate_key': 'department_key', 'readers': 'everyone'},
    )
}}

with departments as (
    select
        *,
        ancestor_names[cardinality(ancestor_names)] as department_name
    from {{ ref('department_ancestry') }}
),

used as (
    select
        source_system,
        department_code
    from {{ ref('cost_collector_history') }}
    union all
    select * from {{ codes_in_use('department') }}
),

versions as (
    {{
        dimension(
            'department',
            history='departments',
            used_in='used',
            type_1=['department_name'],
            type_2=['ancestor_codes', 'ancestor_names'],
        )
    }}
),

-- An inferred department is a tree of its own.
placed as (
    select
        department_key,
        current_department_key,
        source_system,
        department_code,
        coalesce(ancestor_codes, array[department_code]) as ancestor_codes,
        coalesce(
            ancestor_names,
            nullif(array[department_name], array[null])
        ) as ancestor_names,
        valid_from,
        valid_to,
        is_current,
        is_inferred,
        is_withdrawn,
        placeholder
    from versions
)

select
    placed.department_key,
    placed.current_department_key,
    placed.source_system,
    placed.department_code,
    {{ place_in_tree('placed') }},
    placed.ancestor_codes,
    placed.ancestor_names,
    placed.valid_from,
    placed.valid_to,
    placed.is_current,
    placed.is_inferred,
    placed.is_withdrawn
from placed
