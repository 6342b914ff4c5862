{{
    config(
        unique_key=['department_key', 'valid_from'],
        meta={'readers': 'everyone'},
    )
}}

select published.*
from {{ ref('conformed_rows') }} as released
cross join
    jsonb_to_record(released.attributes) as published (
        department_key integer,
        current_department_key integer,
        source_system text,
        department_code text,
        department_name text,
        parent_department_code text,
        parent_department_name text,
        school_code text,
        school_name text,
        common_department_code text,
        ancestor_codes text[],
        ancestor_names text[],
        valid_from date,
        valid_to date,
        is_current boolean,
        is_inferred boolean,
        is_withdrawn boolean
    )
where released.dimension = 'department'
