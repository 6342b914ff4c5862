{{ config(meta={'access': 'open'}) }}

select
    cost_collector_key,
    current_cost_collector_key,
    source_system,
    cost_collector_code,
    cost_collector_name,
    fund_code,
    fund_name,
    fund_type_code,
    fund_type,
    grant_code,
    is_active,
    department_code,
    department_name,
    parent_department_code,
    parent_department_name,
    school_code,
    school_name,
    common_department_code,
    array_to_string(ancestor_names, ' > ', 'Unknown') as department_path,
    valid_from,
    valid_to,
    is_current,
    is_inferred,
    is_withdrawn,
    department_key
from {{ ref('dim_cost_collector') }}
