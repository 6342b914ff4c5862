{{
    config(
        unique_key=['check_name', 'source_system'],
        meta={'readers': 'everyone'},
    )
}}

with results as (
    select
        check_name,
        source_system,
        status
    from {{ ref('reconciled_differences') }}

    union all

    select distinct
        check_name,
        collectors.source_system,
        null as status
    from {{ ref('dim_cost_collector') }} as collectors
    cross join
        unnest(array[
            'star_equals_raw',
            'balances_equal_detail',
            'star_equals_summary_ledgers',
            'funds_balance'
        ]) as check_name
    where
        collectors.source_system = any({{ text_array(systems_of('finance')) }})
        and (check_name <> 'funds_balance' or collectors.fund_code is not null)
    {% for subject in star_subjects() %}
        union all
        select
            '{{ subject }}_reconciles' as check_name,
            unnest({{ text_array(systems_of(subject)) }}) as source_system,
            null as status
    {% endfor %}
)

select
    check_name,
    source_system,
    count(*) filter (where status = 'Held back or overridden')
        as differences_set_aside,
    count(*) filter (where status = 'Accepted') as differences_accepted
from results
group by check_name, source_system
