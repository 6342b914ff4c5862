{{ config(meta={'access': 'open'}) }}

select
    department_key,
    current_department_key,
    source_system,
    department_code,
    department_name,
    parent_department_code,
    parent_department_name,
    school_code,
    school_name,
    common_department_code,
    valid_from,
    valid_to,
    is_current,
    is_inferred,
    is_withdrawn
from {{ ref('dim_department') }}
