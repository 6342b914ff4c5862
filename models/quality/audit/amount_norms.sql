{{
    config(
        enabled=has_subject('finance'),
        materialized='frozen',
        unique_key=['source_system', 'fiscal_year', 'gl_account_code', 'measure'],
    )
}}

{{ once_for_each(['source_system', 'fiscal_year'], ref('ledger_codes')) }}

with years as (
    select
        source_system,
        fiscal_year,
        gl_account_code,
        measure,
        count(amount) as peers,
        sum(amount::float) as total,
        sum(amount::float ^ 2) as squares
    from {{ ref('ledger_lines') }}
    group by 1, 2, 3, 4
),

pooled as (
    select
        years.source_system,
        years.fiscal_year + years_on as fiscal_year,
        years.gl_account_code,
        years.measure,
        sum(years.peers)::bigint as peers,
        sum(years.total) as total,
        sum(years.squares) as squares
    from years
    cross join generate_series(0, 1) as years_on
    group by 1, 2, 3, 4
)

select
    source_system,
    fiscal_year,
    gl_account_code,
    measure,
    peers,
    total / nullif(peers, 0) as mean,
    -- Too few peers, or peers that are all alike, set no bounds.
    case
        when peers >= 30 and squares - total ^ 2 / peers > squares * 1e-9
            then sqrt((squares - total ^ 2 / peers) / (peers - 1))
    end as standard_deviation
from pooled
