{{
    config(
        enabled=has_subject('awards'),
        unique_key=['line_id', 'source_system', 'cost_collector_key'],
        indexes=[{'columns': ['award_key']}],
        meta={'readers': 'finance'},
    )
}}

-- An award may have no collector, and a collector may name a missing award.
with links as (
    select
        awards.sponsor_code,
        awards.person_code,
        awards.department_code,
        awards.starts_on,
        listed.cost_collector_code,
        coalesce(awards.source_system, listed.source_system) as source_system,
        coalesce(awards.line_id, listed.award_code) as line_id,
        greatest(awards.starts_on, {{ beginning_of_time() }}) as as_of_date
    from {{ ref('awards') }} as awards
    full outer join {{ ref('award_collectors') }} as listed
        on
            awards.source_system = listed.source_system
            and awards.line_id = listed.award_code
)

select
    links.source_system,
    links.line_id,
    coalesce(awards.award_key, 0) as award_key,
    coalesce(sponsors.sponsor_key, 0) as sponsor_key,
    coalesce(people.person_key, 0) as person_key,
    case
        when links.cost_collector_code is null then -1
        else coalesce(collectors.cost_collector_key, 0)
    end as cost_collector_key,
    count(*) over (partition by links.source_system, links.line_id)
        as collector_count,
    row_number() over (
        partition by links.source_system, links.line_id
        order by
            (collectors.department_code = links.department_code) is true desc,
            links.cost_collector_code asc
    ) = 1 as is_lead,
    count(links.cost_collector_code) over (
        partition by links.source_system, links.cost_collector_code
    ) > 1 as is_shared,
    -- The ledger cannot tell a collector's awards apart, so the newest has all.
    links.cost_collector_code is not null and row_number() over (
        partition by links.source_system, links.cost_collector_code
        order by links.starts_on desc nulls last, links.line_id desc
    ) = 1 as has_spending
from links
left join {{ ref('dim_award') }} as awards
    on
        links.source_system = awards.source_system
        and links.line_id = awards.award_code
left join {{ ref('dim_sponsor') }} as sponsors
    on
        links.source_system = sponsors.source_system
        and links.sponsor_code = sponsors.sponsor_code
left join {{ ref('person_keys') }} as people
    on
        links.source_system = people.source_system
        and links.person_code = people.person_code
left join {{ ref('dim_cost_collector') }} as collectors
    on
        links.source_system = collectors.source_system
        and links.cost_collector_code = collectors.cost_collector_code
        and links.as_of_date
        between collectors.valid_from and collectors.valid_to
