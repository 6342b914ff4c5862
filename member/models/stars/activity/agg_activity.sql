{{
    config(
        unique_key=[
            'time_month_key',
            'department_key',
            'account_category',
            'source_system',
            'measure',
        ],
        meta={'readers': 'finance'},
    )
}}

select
    lines.time_month_key,
    lines.department_key,
    accounts.account_category,
    lines.source_system,
    lines.measure,
    sum(lines.amount) as amount
from {{ ref('fct_activity') }} as lines
left join {{ ref('dim_gl_account') }} as accounts
    on lines.gl_account_key = accounts.gl_account_key
group by 1, 2, 3, 4, 5
