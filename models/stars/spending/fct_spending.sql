{{
    config(
        enabled=has_subject('spending'),
        unique_key=['line_id', 'source_system'],
        indexes=[
            {'columns': ['department_key']},
            {'columns': ['gl_account_key']},
            {'columns': ['vendor_key']},
        ],
        meta={'readers': 'finance', 'not_compared': ['audit_key']},
    )
}}

with lines as (
    select
        *,
        greatest(spent_on, {{ beginning_of_time() }}) as as_of_date
    from {{ ref('spending_lines') }}
)

select
    {{ date_key_of('lines.spent_on') }} as date_key,
    {{ month_key_of('lines.spent_on') }} as time_month_key,
    coalesce(departments.department_key, 0) as department_key,
    coalesce(accounts.gl_account_key, 0) as gl_account_key,
    coalesce(vendors.vendor_key, 0) as vendor_key,
    coalesce(audits.audit_key, 0) as audit_key,
    lines.as_of_date,
    lines.source_system,
    lines.line_id,
    lines.amount
from lines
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
left join {{ ref('dim_vendor') }} as vendors
    on
        lines.source_system = vendors.source_system
        and lines.vendor_code = vendors.vendor_code
{{ join_audit('lines') }}
