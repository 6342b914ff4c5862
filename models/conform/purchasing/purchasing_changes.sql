{{ config(enabled=has_subject('purchasing')) }}

-- A rule finds a slice by the name of its column.
select
    *,
    document_number as order_number,
    document_number as invoice_number
from ({{ union_of_systems('purchasing') }}) as changes
