{{
    config(
        unique_key=['cost_collector_key', 'valid_from'],
        meta={'readers': 'everyone'},
    )
}}

select published.*
from {{ ref('conformed_rows') }} as released
cross join
    jsonb_to_record(released.attributes) as published (
        cost_collector_key integer,
        current_cost_collector_key integer,
        source_system text,
        cost_collector_code text,
        cost_collector_name text,
        fund_code text,
        fund_name text,
        fund_type_code text,
        fund_type text,
        grant_code text,
        is_active boolean,
        department_key integer,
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
where released.dimension = 'cost_collector'
