{{
    config(
        enabled=has_subject('telephone'),
        materialized='versioned',
        unique_key=['invoice_number', 'source_system'],
    )
}}

with both_sides as (
    select
        source_system,
        invoice_number,
        amount,
        false as is_invoice
    from {{ ref('fct_telephone_charge') }}
    union all
    select
        source_system,
        invoice_number,
        -amount as amount,
        true as is_invoice
    from {{ ref('telephone_invoices') }}
)

-- Charges may come before their invoice.
select
    source_system,
    invoice_number,
    sum(amount) as difference
from both_sides
group by invoice_number, source_system
having bool_or(is_invoice) and sum(amount) <> 0
