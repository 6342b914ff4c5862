{{ config(enabled=has_subject('finance'), meta={'access': 'secured'}) }}

select
    lines.source_system,
    collectors.department_code,
    collectors.cost_collector_code,
    months.fiscal_year,
    months.fiscal_period,
    accounts.account_category,
    accounts.gl_account_code,
    lines.transaction_date,
    lines.document_type,
    lines.document_number,
    lines.line_id,
    lines.description,
    lines.budget_amount,
    lines.actual_amount,
    lines.opening_commitment_amount + lines.commitment_amount
        as committed_amount,
    lines.opening_actual_amount + lines.inception_actual_amount
        as brought_forward_amount
from {{ ref('financial_detail') }} as lines
inner join {{ ref('cost_collector') }} as collectors
    on lines.current_cost_collector_key = collectors.cost_collector_key
inner join {{ ref('time_month') }} as months
    on lines.time_month_key = months.time_month_key
inner join {{ ref('gl_account') }} as accounts
    on lines.gl_account_key = accounts.gl_account_key
