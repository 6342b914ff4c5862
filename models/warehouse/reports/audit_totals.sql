{{ config(enabled=has_subject('finance'), meta={'access': 'secured'}) }}

with amounts as (
    select
        time_month_key,
        gl_account_key,
        audit_key,
        line_count,
        actual_amount,
        0 as calculated_amount
    from {{ ref('financial_balance') }}

    union all

    select
        time_month_key,
        gl_account_key,
        audit_key,
        1 as line_count,
        0 as actual_amount,
        calculated_amount
    from {{ ref('unposted_overhead') }}
),

totals as (
    select
        months.fiscal_year,
        accounts.account_category,
        amounts.audit_key,
        sum(amounts.line_count) as line_count,
        sum(amounts.actual_amount) as actual_amount,
        sum(amounts.calculated_amount) as calculated_amount
    from amounts
    inner join {{ ref('time_month') }} as months
        on amounts.time_month_key = months.time_month_key
    inner join {{ ref('gl_account') }} as accounts
        on amounts.gl_account_key = accounts.gl_account_key
    group by 1, 2, 3
)

select
    split.audit_attribute,
    split.audit_value,
    totals.fiscal_year,
    totals.account_category,
    sum(totals.line_count)::bigint as line_count,
    sum(totals.actual_amount) as actual_amount,
    sum(totals.calculated_amount) as calculated_amount
from totals
inner join {{ ref('audit') }} as audit on totals.audit_key = audit.audit_key
cross join
    lateral (
        values
        ('source_system', audit.source_system),
        ('extract_software', audit.extract_software),
        ('allocation_logic', audit.allocation_logic),
        ('value_status', audit.value_status),
        ('altered_status', audit.altered_status),
        ('out_of_bounds_status', audit.out_of_bounds_status)
    ) as split (audit_attribute, audit_value)
group by 1, 2, 3, 4
