{{
    config(
        enabled=has_subject('personnel'),
        unique_key=['position_key', 'starts_on'],
        meta={'readers': 'personnel', 'not_compared': ['audit_key']},
    )
}}

-- A status has no date, so a position that is not active counts only if it says
-- when it closed.
with positions as (
    select
        position_key,
        source_system,
        coalesce(opens_on, {{ beginning_of_time() }}) as opens_on,
        coalesce(closes_on, {{ end_of_time() }}) as closes_on
    from {{ ref('dim_position') }}
    where
        not is_pooled
        and (position_status = 'Active' or closes_on is not null)
),

spells as (
    select
        positions.position_key,
        positions.source_system,
        unnest(
            multirange(daterange(positions.opens_on, positions.closes_on, '[]'))
            - coalesce((
                select range_agg(daterange(held.starts_on, held.ends_on, '[]'))
                from {{ ref('fct_appointment') }} as held
                where held.position_key = positions.position_key
            ), '{}')
        ) as days
    from positions
    where positions.opens_on <= positions.closes_on
)

select
    spells.position_key,
    -- A position has no department but its last holder's, or else its first's.
    coalesce((
        select held.department_key
        from {{ ref('fct_appointment') }} as held
        where held.position_key = spells.position_key
        order by
            held.starts_on > lower(spells.days) asc,
            abs(held.starts_on - lower(spells.days)) asc,
            held.line_id asc
        limit 1
    ), 0) as department_key,
    coalesce(audits.audit_key, 0) as audit_key,
    spells.source_system,
    lower(spells.days) as starts_on,
    upper(spells.days) - 1 as ends_on
from spells
left join {{ ref('dim_audit') }} as audits
    on
        spells.source_system = audits.source_system
        and upper_inf(audits.load_ticks)
        and audits.value_status = 'Normal'
        and audits.altered_status = 'Not altered'
        and audits.out_of_bounds_status = 'Not assessed'
