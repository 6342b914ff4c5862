{{ config(enabled=has_subject('purchasing'), meta={'access': 'secured'}) }}

select
    lines.date_key,
    lines.due_date_key,
    lines.paid_date_key,
    lines.time_month_key,
    lines.cost_collector_key,
    latest.current_cost_collector_key,
    lines.gl_account_key,
    lines.vendor_key,
    lines.audit_key,
    lines.source_system,
    lines.line_id,
    lines.invoice_number,
    lines.order_number,
    lines.order_line_id,
    lines.is_credit_memo,
    lines.is_paid,
    lines.invoiced_amount,
    case when lines.is_paid then lines.invoiced_amount else 0.00 end
        as paid_amount,
    lines.original_currency,
    case when lines.original_currency is not null then lines.ledger_amount end
        as original_amount
from {{ ref('fct_purchase_invoice_line') }} as lines
left join
    {{ current_keys(ref('dim_cost_collector'), 'cost_collector') }} as latest
    on lines.cost_collector_key = latest.cost_collector_key
