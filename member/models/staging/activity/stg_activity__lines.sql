select
    line_id,
    date as activity_date,
    department as department_code,
    account as gl_account_code,
    null::integer as department_key,
    null::integer as gl_account_key,
    measure,
    amount,
    currency,
    _deleted
from {{ source('activity', 'lines') }}

union all

select
    line_id,
    date as activity_date,
    null as department_code,
    null as gl_account_code,
    department_key,
    gl_account_key,
    measure,
    amount,
    currency,
    _deleted
from {{ source('activity', 'keyed_lines') }}
