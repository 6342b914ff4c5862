{{ config(enabled=has_subject('telephone')) }}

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

select
    source_system,
    record_key,
    difference,
    can_be_accepted
from {{ ref('telephone_line_differences') }}

union all

-- Charges may come before their invoice.
select
    source_system,
    'invoice ' || invoice_number as record_key,
    sum(amount) as difference,
    true as can_be_accepted
from both_sides
group by source_system, invoice_number
having bool_or(is_invoice) and sum(amount) <> 0
