{{
    config(
        unique_key='line_id',
        indexes=[
            {'columns': ['time_month_key']},
            {'columns': ['department_key']},
            {'columns': ['gl_account_key']},
        ],
        meta={'readers': 'finance'},
    )
}}

with lines as (
    select
        *,
        {{ literal(var('home_system')) }}::text as source_system,
        greatest(activity_date, {{ beginning_of_time() }}) as as_of_date
    from {{ ref('stg_activity__lines') }}
    where not _deleted
)

select
    coalesce(months.time_month_key, 0) as time_month_key,
    coalesce(lines.department_key, departments.department_key, 0)
        as department_key,
    coalesce(lines.gl_account_key, accounts.gl_account_key, 0)
        as gl_account_key,
    lines.source_system,
    lines.line_id,
    lines.activity_date,
    lines.as_of_date,
    lines.department_code,
    lines.gl_account_code,
    lines.measure,
    lines.amount,
    lines.currency
from lines
left join {{ ref('dim_time_month') }} as months
    on
        date_trunc('month', lines.activity_date::timestamp) = months.start_date
        and months.period_type = 'Month'
left join {{ ref('dim_department') }} as departments
    on
        lines.source_system = departments.source_system
        and lines.department_code = departments.department_code
        and lines.as_of_date
        between departments.valid_from and departments.valid_to
left join {{ ref('dim_gl_account') }} as accounts
    on
        lines.source_system = accounts.source_system
        and lines.gl_account_code = accounts.gl_account_code
