{{ config(enabled=supplies('banner', 'personnel')) }}

-- A deleted position would otherwise stay as last known, and vacant for ever.
select
    positions.nbbposn_posn as position_code,
    {{ beginning_of_time() }} as effective_from,
    positions.nbbposn_title as position_name,
    positions.nbbposn_pcls_code as position_class,
    case when positions._deleted then 'Deleted' else statuses.meaning end
        as position_status,
    positions.nbbposn_type = 'P' as is_pooled,
    positions.nbbposn_begin_date::date as opens_on,
    positions.nbbposn_end_date::date as closes_on
from {{ source('banner', 'nbbposn') }} as positions
left join {{ ref('banner_personnel_codes') }} as statuses
    on
        positions.nbbposn_status = statuses.code
        and statuses.kind = 'position_status'
