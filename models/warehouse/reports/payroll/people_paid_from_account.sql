{{ config(enabled=has_subject('payroll'), meta={'access': 'secured'}) }}

with shares as (
    select
        funding.source_system,
        funding.current_cost_collector_key,
        accounts.gl_account_code,
        funding.person_key,
        funding.position_code,
        funding.job_suffix,
        daterange(funding.starts_on, funding.ends_on, '[]') as days,
        sum(funding.share_percent) as share_percent
    from {{ ref('job_funding') }} as funding
    inner join {{ ref('gl_account') }} as accounts
        on funding.gl_account_key = accounts.gl_account_key
    group by 1, 2, 3, 4, 5, 6, 7
),

-- A change to a job's other accounts does not end its share of this one.
spells as (
    select
        source_system,
        current_cost_collector_key,
        gl_account_code,
        person_key,
        position_code,
        job_suffix,
        share_percent,
        unnest(range_agg(days)) as days
    from shares
    group by 1, 2, 3, 4, 5, 6, 7
)

select
    spells.source_system,
    collectors.department_code,
    collectors.cost_collector_code,
    collectors.cost_collector_name,
    spells.gl_account_code,
    people.person_code,
    people.person_name,
    spells.position_code,
    spells.job_suffix,
    spells.share_percent,
    lower(spells.days) as starts_on,
    upper(spells.days) - 1 as ends_on
from spells
inner join {{ ref('cost_collector') }} as collectors
    on spells.current_cost_collector_key = collectors.cost_collector_key
inner join {{ ref('person') }} as people
    on spells.person_key = people.person_key
