{{ config(enabled=has_subject('awards'), meta={'access': 'secured'}) }}

-- noqa: disable=ST05
-- Each award is worked out by itself, so that a filter decides which are.
select
    awards.source_system,
    awards.award_code,
    awards.award_name,
    sponsors.sponsor_name,
    people.person_name as investigator_name,
    departments.department_code,
    awards.starts_on,
    awards.ends_on,
    latest.start_date as as_of_month,
    funding.funding_amount as funding,
    totals.spent,
    totals.committed,
    balance.available,
    totals.unposted_overhead,
    balance.available - totals.unposted_overhead as available_after_overhead,
    burn.monthly_burn_rate,
    case
        when
            balance.available is not null
            and burn.monthly_burn_rate > 0
            and coalesce(awards.ends_on >= latest.start_date, true)
            then latest.start_date + least(floor(
                greatest(balance.available, 0) * 365.25
                / (burn.monthly_burn_rate * 12)
            ), 36525)::integer
    end as run_out_date,
    totals.caveat
from {{ ref('award_funding') }} as funding
inner join {{ ref('award') }} as awards on funding.award_key = awards.award_key
inner join {{ ref('sponsor') }} as sponsors
    on funding.sponsor_key = sponsors.sponsor_key
inner join {{ ref('person') }} as people
    on funding.person_key = people.person_key
inner join {{ ref('department') }} as departments
    on funding.current_department_key = departments.department_key
left join {{ ref('ledger_period') }} as latest
    on funding.source_system = latest.source_system and latest.is_latest_month
cross join
    lateral (
        select
            greatest(
                latest.start_date
                - interval '1 month' * {{ var('burn_rate_months') }},
                -- The award's first whole month.
                date_trunc('month', (awards.starts_on - 1)::timestamp)
                + interval '1 month',
                latest.ledger_start_date
            )::date as burn_from
    ) as span
cross join
    lateral (
        select
            coalesce(sum(spending.spent), 0) as spent,
            coalesce(sum(spending.committed), 0) as committed,
            coalesce(sum(spending.burnt), 0) as burnt,
            coalesce(sum((
                select sum(overhead.calculated_amount)
                from {{ ref('unposted_overhead') }} as overhead
                where
                    links.has_spending
                    and overhead.current_cost_collector_key
                    = links.current_cost_collector_key
            )), 0) as unposted_overhead,
            case
                when count(*) < max(links.collector_count)
                    then 'Has collectors that you may not see'
                when bool_or(links.is_shared)
                    then 'Shares a collector with another award'
                when
                    awards.starts_on < latest.ledger_start_date
                    and bool_or(spending.has_earlier_years) is not true
                    then 'Began before the ledger'
            end as caveat
        from {{ ref('award_collector') }} as links
        cross join
            lateral (
                select
                    sum(ledger.since_inception_part) as spent,
                    sum(ledger.commitment_amount)
                    filter (where ledger.is_this_year) as committed,
                    sum(ledger.actual_amount) filter (
                        where
                        months.start_date >= span.burn_from
                        and months.start_date < latest.start_date
                    ) as burnt,
                    bool_or(ledger.inception_actual_amount <> 0)
                        as has_earlier_years
                from
                    {{
                        collector_ledger(
                            'links.current_cost_collector_key',
                            'links.source_system',
                            'latest.fiscal_year',
                        )
                    }} as ledger
                inner join {{ ref('gl_account') }} as accounts
                    on ledger.gl_account_key = accounts.gl_account_key
                inner join {{ ref('time_month') }} as months
                    on ledger.time_month_key = months.time_month_key
                where
                    links.has_spending
                    and accounts.account_category = 'Expense'
            ) as spending
        where links.award_key = funding.award_key
    ) as totals
cross join
    lateral (
        select
            case
                when totals.caveat is null
                    then
                        funding.funding_amount - totals.spent - totals.committed
            end as available
    ) as balance
cross join
    lateral (
        select
            case
                when span.burn_from < latest.start_date
                    then round(
                        totals.burnt
                        / round((latest.start_date - span.burn_from) / 30.44),
                        2
                    )
            end as monthly_burn_rate
    ) as burn
