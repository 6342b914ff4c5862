{{
    config(
        unique_key=['code', 'scope', 'source_system', 'cost_collector_key'],
        indexes=[{'columns': ['code']}, {'columns': ['cost_collector_key']}],
    )
}}

-- Today's place governs every version of a collector.
with collectors as (
    select
        versions.cost_collector_key,
        versions.source_system,
        versions.cost_collector_code,
        today.ancestor_codes,
        today.fund_code,
        -- Charts may share a type's code, so it takes its fund's chart.
        concat(substring(today.fund_code from '^[^-]*-'), today.fund_type_code)
            as fund_type_code
    from {{ ref('dim_cost_collector') }} as versions
    inner join {{ ref('dim_cost_collector') }} as today
        on versions.current_cost_collector_key = today.cost_collector_key
)

select
    collectors.source_system,
    scopes.scope,
    scopes.code,
    collectors.cost_collector_key
from collectors
cross join
    lateral (
        values
        ('cost_collector', collectors.cost_collector_code),
        ('fund', collectors.fund_code),
        ('fund_type', collectors.fund_type_code)
    ) as scopes (scope, code)
where scopes.code <> ''

union all

select
    source_system,
    'department' as scope,
    unnest(ancestor_codes) as code,
    cost_collector_key
from collectors
