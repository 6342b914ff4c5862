{{
    config(
        enabled=has_subject('awards'),
        unique_key='gl_account_key',
        meta={'readers': 'everyone'},
    )
}}

select distinct accounts.gl_account_key
from {{ ref('overhead_rates') }} as rates
inner join {{ ref('dim_gl_account') }} as accounts
    on
        rates.source_system = accounts.source_system
        and rates.overhead_account_code = accounts.gl_account_code
