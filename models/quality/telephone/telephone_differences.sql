{{ config(enabled=has_subject('telephone')) }}

select
    source_system,
    record_key,
    difference,
    can_be_accepted
from {{ ref('telephone_line_differences') }}

union all

select
    source_system,
    'invoice ' || invoice_number as record_key,
    difference,
    true as can_be_accepted
from {{ ref('telephone_invoice_differences') }}
