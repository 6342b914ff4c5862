{{ config(enabled=has_subject('awards'), meta={'access': 'secured'}) }}

select
    funding.date_key,
    funding.award_key,
    funding.sponsor_key,
    funding.person_key,
    funding.cost_collector_key,
    versions.current_cost_collector_key,
    funding.department_key,
    departments.current_department_key,
    funding.audit_key,
    funding.source_system,
    funding.amount as funding_amount,
    funding.direct_amount as direct_funding_amount,
    funding.overhead_amount as overhead_funding_amount,
    funding.maximum_amount as maximum_funding_amount
from {{ ref('fct_award_funding') }} as funding
left join
    {{ current_keys(ref('dim_cost_collector'), 'cost_collector') }} as versions
    on funding.cost_collector_key = versions.cost_collector_key
left join {{ current_keys(ref('dim_department'), 'department') }} as departments
    on funding.department_key = departments.department_key
