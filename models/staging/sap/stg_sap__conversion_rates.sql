{{ config(enabled=supplies('sap', 'rates')) }}

{% set wanted = text_array([var('currency')] + var('common_units')) %}

with quotes as (
    select
        fcurr,
        tcurr,
        ukurs,
        {{ sap_inverted_date('gdatu') }} as starts_on
    from {{ sap_rows('tcurr') }} as live
    where kurst = {{ literal(var('sap_rate_type')) }} and ukurs <> 0
),

-- A pair that is kept both ways need not agree, and SAP takes the direct one.
usable as (
    select
        quotes.*,
        lead(quotes.starts_on) over (
            partition by quotes.fcurr, quotes.tcurr order by quotes.starts_on
        ) as next_starts_on
    from quotes
    where
        quotes.tcurr = any({{ wanted }})
        or (
            quotes.fcurr = any({{ wanted }})
            and (quotes.tcurr, quotes.fcurr) not in (
                select
                    direct.fcurr,
                    direct.tcurr
                from quotes as direct
            )
        )
)

select distinct on (usable.fcurr, usable.tcurr, usable.starts_on)
    usable.starts_on,
    coalesce(
        usable.next_starts_on,
        usable.starts_on + {{ var('sap_last_rate_days') }}
    ) - 1 as ends_on,
    usable.fcurr as base_unit,
    usable.tcurr as unit,
    trim_scale(
        case when usable.ukurs < 0 then -1 / usable.ukurs else usable.ukurs end
        * ratios.tfact / ratios.ffact
    ) as rate
from usable
inner join {{ sap_rows('tcurf') }} as ratios
    on
        usable.fcurr = ratios.fcurr
        and usable.tcurr = ratios.tcurr
        and usable.starts_on >= {{ sap_inverted_date('ratios.gdatu') }}
where
    ratios.kurst = {{ literal(var('sap_rate_type')) }}
    and ratios.ffact > 0
    and ratios.tfact > 0
order by usable.fcurr, usable.tcurr, usable.starts_on, ratios.gdatu
