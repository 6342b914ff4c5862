{{ config(enabled='banner' in var('systems')) }}

select
    chart_code || '-' || account_code as gl_account_code,
    effective_from,
    account_name as gl_account_name,
    case
        when internal_type_code = '10' then 'Asset'
        when internal_type_code = '20' then 'Liability'
        when internal_type_code = '30' then 'Control'
        when internal_type_code in ('40', '90', '95') then 'Fund balance'
        when internal_type_code = '50' then 'Revenue'
        when internal_type_code in ('60', '70') then 'Expense'
        when internal_type_code = '80' then 'Transfer'
    end as account_category,
    account_type_name as account_group
from {{ ref('base_banner__accounts') }}
