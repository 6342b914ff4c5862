{{ config(enabled=supplies('spending', 'spending')) }}

select
    line_id,
    date as spent_on,
    department as department_code,
    account as gl_account_code,
    supplier as vendor_code,
    amount
from {{ source('spending', 'transactions') }}
where not _deleted
