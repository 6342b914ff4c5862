{{ config(enabled=has_subject('awards'), meta={'access': 'secured'}) }}

-- noqa: disable=ST05
select
    links.source_system,
    people.person_name as investigator_name,
    people.login,
    links.person_key,
    awards.award_code,
    awards.award_name,
    awards.ends_on,
    collectors.cost_collector_code,
    latest.fiscal_year,
    totals.unspent_brought_forward,
    totals.budget,
    totals.spent,
    totals.committed,
    totals.unspent_brought_forward + totals.budget
    - totals.spent - totals.committed as available
from {{ ref('award_collector') }} as links
inner join {{ ref('award') }} as awards on links.award_key = awards.award_key
inner join {{ ref('person') }} as people on links.person_key = people.person_key
inner join {{ ref('cost_collector') }} as collectors
    on links.current_cost_collector_key = collectors.cost_collector_key
inner join {{ ref('ledger_period') }} as latest
    on links.source_system = latest.source_system and latest.is_latest_month
cross join
    lateral (
        select
            coalesce(sum(ledger.unspent_amount), 0) as unspent_brought_forward,
            coalesce(sum(ledger.budget_amount), 0) as budget,
            coalesce(sum(ledger.actual_amount), 0) as spent,
            coalesce(sum(ledger.commitment_amount), 0) as committed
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
        where ledger.is_this_year and accounts.account_category = 'Expense'
    ) as totals
where links.has_spending and coalesce(awards.ends_on >= latest.start_date, true)
