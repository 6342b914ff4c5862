{{ config(enabled=has_subject('awards'), meta={'access': 'secured'}) }}

select
    bridge.award_key,
    bridge.sponsor_key,
    bridge.person_key,
    bridge.cost_collector_key,
    collectors.current_cost_collector_key,
    bridge.source_system,
    bridge.collector_count,
    bridge.is_lead,
    bridge.is_shared,
    bridge.has_spending
from {{ ref('award_bridge') }} as bridge
-- Not current_keys(), which a report would work out again for each award.
inner join {{ ref('dim_cost_collector') }} as collectors
    on bridge.cost_collector_key = collectors.cost_collector_key
