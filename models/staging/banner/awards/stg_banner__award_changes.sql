{{ config(enabled=supplies('banner', 'awards')) }}

select
    frbgrnt_code as line_id,
    _tick
from {{ source('banner', 'frbgrnt') }}
