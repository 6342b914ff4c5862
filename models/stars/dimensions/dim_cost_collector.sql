{{
    config(
        unique_key=['source_system', 'cost_collector_code', 'valid_from'],
        indexes=[
            {'columns': ['cost_collector_key']},
            {'columns': ['current_cost_collector_key']},
        ],
        meta={'surrogate_key': 'cost_collector_key', 'readers': 'everyone'},
    )
}}

with collectors as (
    {{ timeline(ref('cost_collector_history'), 'cost_collector_code') }}
),

-- A change anywhere above a collector splits its timeline too.
placed as (
    select
        collectors.source_system,
        collectors.cost_collector_code,
        collectors.cost_collector_name,
        collectors.fund_code,
        collectors.fund_name,
        collectors.fund_type_code,
        collectors.fund_type,
        collectors.grant_code,
        collectors.is_active,
        collectors.department_code,
        coalesce(
            ancestry.ancestor_codes,
            array_remove(array[collectors.department_code], null)
        ) as ancestor_codes,
        ancestry.ancestor_names,
        greatest(collectors.valid_from, ancestry.valid_from) as valid_from,
        least(collectors.valid_to, ancestry.valid_to) as valid_to
    from collectors
    left join {{ ref('department_ancestry') }} as ancestry
        on
            collectors.source_system = ancestry.source_system
            and collectors.department_code = ancestry.department_code
            and collectors.valid_from <= ancestry.valid_to
            and collectors.valid_to >= ancestry.valid_from
),

versions as (
    {{
        dimension(
            'cost_collector',
            history='placed',
            used_in=codes_in_use('cost_collector'),
            type_1=[
                'cost_collector_name',
                'fund_code',
                'fund_name',
                'grant_code',
                'is_active',
            ],
            type_2=[
                'fund_type_code',
                'fund_type',
                'department_code',
                'ancestor_codes',
                'ancestor_names',
            ],
        )
    }}
)

select
    versions.cost_collector_key,
    versions.current_cost_collector_key,
    versions.source_system,
    versions.cost_collector_code,
    coalesce(versions.cost_collector_name, versions.placeholder)
        as cost_collector_name,
    versions.fund_code,
    versions.fund_name,
    versions.fund_type_code,
    coalesce({{ labelled('fund_type') }}, versions.placeholder) as fund_type,
    versions.grant_code,
    versions.is_active,
    versions.department_code,
    {{ place_in_tree('versions') }},
    versions.ancestor_codes,
    versions.ancestor_names,
    versions.valid_from,
    versions.valid_to,
    versions.is_current,
    versions.is_inferred,
    versions.is_withdrawn,
    case
        when cardinality(versions.ancestor_codes) = 0 then -1
        else coalesce(
            departments.department_key, least(versions.cost_collector_key, 0)
        )
    end as department_key
from versions
left join
    lateral (
        select found.department_key from {{ ref('dim_department') }} as found
        where
            found.source_system = versions.source_system
            and found.department_code = versions.department_code
            and versions.valid_from between found.valid_from and found.valid_to
    ) as departments
    on true
