{{ config(unique_key='gl_account_key', meta={'readers': 'everyone'}) }}

select published.*
from {{ ref('conformed_rows') }} as released
cross join
    jsonb_to_record(released.attributes) as published (
        gl_account_key integer,
        source_system text,
        gl_account_code text,
        gl_account_name text,
        account_category text,
        account_group text,
        prior_account_group text,
        is_inferred boolean
    )
where released.dimension = 'gl_account'
