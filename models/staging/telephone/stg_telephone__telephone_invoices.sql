{{ config(enabled=supplies('telephone', 'telephone')) }}

select
    invoice_number,
    amount
from {{ source('telephone', 'invoices') }}
where not _deleted
