{{
    config(indexes=[
        {'columns': ['cost_collector_key'], 'unique': true},
        {'columns': ['cost_collector_code', 'valid_from'], 'unique': true},
    ])
}}

with collectors as (
    {{ versions(ref('cost_collector_history'), 'cost_collector_code') }}
),

placed as (
    select
        collectors.cost_collector_code,
        collectors.fund_code,
        collectors.fund_name,
        collectors.fund_type_code,
        collectors.fund_type,
        collectors.grant_code,
        collectors.is_active,
        collectors.department_code,
        departments.department_key,
        departments.department_name,
        departments.school_code,
        departments.school_name,
        greatest(collectors.valid_from, departments.valid_from) as valid_from,
        least(collectors.valid_to, departments.valid_to) as valid_to
    from collectors
    left join {{ ref('dim_department') }} as departments
        on
            collectors.department_code = departments.department_code
            and collectors.valid_from <= departments.valid_to
            and collectors.valid_to >= departments.valid_from
)

select
    *,
    {{ key_of(['cost_collector_code', 'valid_from']) }} as cost_collector_key
from placed
