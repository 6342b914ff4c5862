{{
    config(
        enabled=has_subject('purchasing'),
        unique_key=['order_number', 'source_system', 'line_id'],
        indexes=[
            {'columns': ['cost_collector_key']},
            {'columns': ['vendor_key']},
        ],
        meta={'readers': 'finance', 'not_compared': ['audit_key']},
    )
}}

with orders as (
    {{ with_purchase_keys(ref('purchase_order_lines'), 'ordered_on') }}
),

lines as (
    select
        orders.*,
        billed.*,
        case
            when orders.is_closed then 0
            when orders.amount < 0 then least(orders.amount - billed.drawn, 0)
            else greatest(orders.amount - billed.drawn, 0)
        end as still_open,
        orders.conversion_key = 0 or billed.has_unconverted as lacks_rate
    from orders
    -- Lateral, so that only the invoices of stale orders are read.
    cross join lateral (
        select
            min(invoices.date_key) as first_invoice_date_key,
            max(invoices.date_key) as last_invoice_date_key,
            max(invoices.paid_date_key) as last_paid_date_key,
            bool_and(invoices.is_paid) as is_all_paid,
            bool_or(invoices.conversion_key = 0) as has_unconverted,
            coalesce(sum(invoices.ledger_amount), 0) as drawn,
            sum(invoices.invoiced_amount) as invoiced,
            sum(invoices.invoiced_amount) filter (where invoices.is_paid)
                as paid
        from {{ ref('fct_purchase_invoice_line') }} as invoices
        where
            invoices.order_number = orders.order_number
            and invoices.source_system = orders.source_system
            and invoices.order_line_id = orders.line_id
    ) as billed
)

select
    {{ date_key_of('lines.ordered_on') }} as date_key,
    coalesce(lines.first_invoice_date_key, -1) as first_invoice_date_key,
    coalesce(lines.last_invoice_date_key, -1) as last_invoice_date_key,
    coalesce(lines.last_paid_date_key, -1) as last_paid_date_key,
    {{ month_key_of('lines.ordered_on') }} as time_month_key,
    lines.cost_collector_key,
    lines.gl_account_key,
    lines.vendor_key,
    lines.conversion_key,
    coalesce(audits.audit_key, 0) as audit_key,
    lines.as_of_date,
    lines.source_system,
    lines.line_id,
    lines.order_number,
    lines.item_number,
    lines.item_description,
    lines.commodity_code,
    lines.buyer_code,
    coalesce(lines.is_standing, false) as is_standing,
    coalesce(lines.is_encumbered, false) as is_encumbered,
    case
        when lines.still_open <> 0 then 'Open'
        when lines.is_all_paid then 'Paid'
        when not lines.is_all_paid then 'Invoiced'
        else 'Closed'
    end as order_status,
    round(lines.amount * lines.factor, 2) as ordered_amount,
    coalesce(lines.invoiced, 0.00) as invoiced_amount,
    coalesce(lines.paid, 0.00) as paid_amount,
    round(lines.still_open * lines.factor, 2) as open_amount,
    lines.original_currency,
    lines.amount as ledger_amount,
    round(lines.still_open, 2) as ledger_open_amount
from lines
{{ join_audit('lines', lacks_rate='lines.lacks_rate') }}
