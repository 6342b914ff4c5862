{{
    config(
        enabled=has_subject('purchasing'),
        unique_key=['invoice_number', 'source_system', 'line_id'],
        indexes=[
            {'columns': ['cost_collector_key']},
            {'columns': ['vendor_key']},
            {'columns': ['order_number']},
        ],
        meta={'readers': 'finance', 'not_compared': ['audit_key']},
    )
}}

with lines as (
    {{ with_purchase_keys(ref('purchase_invoice_lines'), 'invoiced_on') }}
)

select
    {{ date_key_of('lines.invoiced_on') }} as date_key,
    {{ date_key_of('lines.due_on') }} as due_date_key,
    case when lines.is_paid then {{ date_key_of('lines.paid_on') }} else -1 end
        as paid_date_key,
    coalesce(
        nullif(
            {{ time_month_key_of('lines.fiscal_year', 'lines.fiscal_period') }},
            0
        ),
        {{ month_key_of('lines.invoiced_on') }}
    ) as time_month_key,
    lines.cost_collector_key,
    lines.gl_account_key,
    lines.vendor_key,
    lines.conversion_key,
    coalesce(audits.audit_key, 0) as audit_key,
    lines.as_of_date,
    lines.source_system,
    lines.line_id,
    lines.invoice_number,
    coalesce(lines.order_number, 'No order') as order_number,
    lines.order_line_id,
    lines.is_credit_memo,
    lines.is_paid,
    round(lines.amount * lines.factor, 2) as invoiced_amount,
    lines.original_currency,
    lines.amount as ledger_amount
from lines
{{ join_audit('lines', lacks_rate='lines.conversion_key = 0') }}
