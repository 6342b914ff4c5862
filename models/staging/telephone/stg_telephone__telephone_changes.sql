{{ config(enabled=supplies('telephone', 'telephone')) }}

select
    charge_id as line_id,
    _tick
from {{ source('telephone', 'charges') }}
