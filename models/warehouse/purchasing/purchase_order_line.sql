{{ config(enabled=has_subject('purchasing'), meta={'access': 'secured'}) }}

select
    lines.date_key,
    lines.first_invoice_date_key,
    lines.last_invoice_date_key,
    lines.last_paid_date_key,
    lines.time_month_key,
    lines.cost_collector_key,
    latest.current_cost_collector_key,
    lines.gl_account_key,
    lines.vendor_key,
    lines.audit_key,
    lines.source_system,
    lines.line_id,
    lines.order_number,
    lines.item_number,
    lines.item_description,
    lines.commodity_code,
    lines.buyer_code,
    lines.is_standing,
    lines.order_status,
    lines.ordered_amount,
    lines.invoiced_amount,
    lines.paid_amount,
    lines.open_amount,
    lines.original_currency,
    case when lines.original_currency is not null then lines.ledger_amount end
        as original_amount
from {{ ref('fct_purchase_order_line') }} as lines
left join
    {{ current_keys(ref('dim_cost_collector'), 'cost_collector') }} as latest
    on lines.cost_collector_key = latest.cost_collector_key
