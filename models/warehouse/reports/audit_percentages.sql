{{ config(enabled=has_subject('finance'), meta={'access': 'secured'}) }}

{% set shares = {
    'unknown': "audit.value_status = 'Unknown'",
    'impossible': "audit.value_status = 'Impossible'",
    'corrupted': "audit.value_status = 'Corrupted'",
    'not_yet_available': "audit.value_status = 'Not yet available'",
    'altered': "audit.altered_status <> 'Not altered'",
    'out_of_bounds': "audit.out_of_bounds_status like 'Beyond%'",
} %}
{% for system in var('subjects').finance if system in var('systems') %}
    {% do shares.update({
        'from_' ~ system: 'audit.source_system = ' ~ literal(system)
    }) %}
{% endfor %}

select
    months.fiscal_year,
    accounts.account_category,
    sum(balances.actual_amount) as actual_amount,
    {% for name, condition in shares.items() %}
        round(
            100 * coalesce(
                sum(balances.line_count) filter (where {{ condition }}), 0
            ) / sum(balances.line_count),
            2
        ) as percent_{{ name }},
    {% endfor %}
    sum(balances.line_count)::bigint as line_count
from {{ ref('financial_balance') }} as balances
inner join {{ ref('time_month') }} as months
    on balances.time_month_key = months.time_month_key
inner join {{ ref('gl_account') }} as accounts
    on balances.gl_account_key = accounts.gl_account_key
inner join {{ ref('audit') }} as audit on balances.audit_key = audit.audit_key
group by 1, 2
