{{
    config(
        unique_key=['check_name', 'source_system', 'record_key'],
        meta={'readers': 'finance', 'lifts_masks': ['record_key']},
    )
}}

-- Only star_equals_raw names a ledger line, which may be pay. Such a difference
-- cannot be accepted, so it stops publishing and no reader sees it.
select
    differences.check_name,
    differences.source_system,
    differences.record_key,
    coalesce(collectors.cost_collector_key, 0) as cost_collector_key,
    differences.difference,
    differences.amount_set_aside,
    case
        when differences.difference + differences.amount_set_aside = 0
            then 'Held back or overridden'
        when accepted.amount is not null then 'Accepted'
        else 'Unexplained'
    end as status,
    accepted.reason,
    accepted.author as accepted_by
from {{ ref('all_differences') }} as differences
left join {{ ref('dim_cost_collector') }} as collectors
    on
        differences.source_system = collectors.source_system
        and differences.cost_collector_code = collectors.cost_collector_code
        and collectors.is_current
left join {{ ref('accepted_differences') }} as accepted
    on
        differences.can_be_accepted
        and differences.check_name = accepted.check_name
        and differences.source_system = accepted.source_system
        and differences.record_key = accepted.record_key
        and differences.difference = accepted.amount
