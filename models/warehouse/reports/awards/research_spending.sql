{{ config(enabled=has_subject('awards'), meta={'access': 'secured'}) }}

select
    spending.source_system,
    months.fiscal_year,
    sponsors.sponsor_name,
    sponsors.sponsor_type,
    awards.award_purpose,
    collectors.fund_type,
    collectors.school_name,
    collectors.department_code,
    collectors.department_name,
    coalesce(
        sum(spending.spent_amount) filter (where not spending.is_overhead), 0
    ) as direct_spending,
    coalesce(sum(spending.spent_amount) filter (where spending.is_overhead), 0)
        as overhead_recovered,
    sum(spending.spent_amount) as total_spending
from {{ ref('award_spending') }} as spending
inner join {{ ref('time_month') }} as months
    on spending.time_month_key = months.time_month_key
inner join {{ ref('award') }} as awards on spending.award_key = awards.award_key
inner join {{ ref('sponsor') }} as sponsors
    on spending.sponsor_key = sponsors.sponsor_key
inner join {{ ref('cost_collector') }} as collectors
    on spending.current_cost_collector_key = collectors.cost_collector_key
group by 1, 2, 3, 4, 5, 6, 7, 8, 9
