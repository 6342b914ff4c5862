{{ config(enabled=supplies('spending', 'spending')) }}

select
    line_id,
    _tick
from {{ source('spending', 'transactions') }}
