{{ config(enabled=has_subject('finance'), meta={'access': 'secured'}) }}

select
    lines.time_month_key,
    lines.gl_account_key,
    lines.cost_collector_key,
    collectors.current_cost_collector_key,
    lines.program_key,
    lines.audit_key,
    lines.source_system,
    lines.line_id,
    lines.document_number,
    lines.document_type,
    lines.transaction_date,
    coalesce(lines.payroll_description, lines.description) as description,
    lines.activity_code,
    lines.location_code,
    lines.sub_collector_code,
    lines.sub_account_code,
    lines.balance_type_code,
    lines.object_type_code,
    lines.actual_amount,
    lines.budget_amount,
    lines.commitment_amount,
    lines.opening_actual_amount,
    lines.opening_commitment_amount,
    lines.inception_actual_amount,
    lines.inception_budget_amount,
    lines.base_budget_amount,
    lines.memo_amount,
    lines.original_currency,
    lines.original_amount,
    {{ date_key_of('lines.transaction_date') }} as date_key
from {{ ref('fct_financial_detail') }} as lines
left join
    {{ current_keys(ref('dim_cost_collector'), 'cost_collector') }}
        as collectors
    on lines.cost_collector_key = collectors.cost_collector_key
