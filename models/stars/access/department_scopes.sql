{{
    config(
        unique_key=['code', 'source_system', 'department_key'],
        indexes=[{'columns': ['code']}],
    )
}}

-- Today's place governs every version of a department.
select
    versions.source_system,
    unnest(today.ancestor_codes) as code,
    versions.department_key
from {{ ref('dim_department') }} as versions
inner join {{ ref('dim_department') }} as today
    on versions.current_department_key = today.department_key
where versions.department_key > 0
