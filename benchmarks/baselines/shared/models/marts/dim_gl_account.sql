{{
    config(indexes=[
        {'columns': ['gl_account_key'], 'unique': true},
        {'columns': ['gl_account_code'], 'unique': true},
    ])
}}

select
    {{ key_of(['gl_account_code']) }} as gl_account_key,
    gl_account_code,
    gl_account_name,
    account_category,
    account_group
from {{ ref('gl_account_history') }}
where dbt_valid_to is null
