{{
    config(
        enabled=has_subject('awards'),
        unique_key=['line_id', 'source_system'],
        indexes=[{'columns': ['award_key']}],
        meta={'readers': 'finance', 'not_compared': ['audit_key']},
    )
}}

{% set amounts = [
    'amount', 'direct_amount', 'overhead_amount', 'maximum_amount',
] %}

with awards as (
    select
        *,
        greatest(starts_on, {{ beginning_of_time() }}) as as_of_date,
        {{ foreign_currency_of('source_system') }} as original_currency
    from {{ ref('awards') }}
)

select
    {{ date_key_of('awards.starts_on') }} as date_key,
    coalesce(leads.award_key, 0) as award_key,
    coalesce(leads.sponsor_key, 0) as sponsor_key,
    coalesce(leads.person_key, 0) as person_key,
    coalesce(leads.cost_collector_key, 0) as cost_collector_key,
    coalesce(departments.department_key, 0) as department_key,
    case
        when awards.original_currency is null then -1
        else coalesce(conversions.conversion_key, 0)
    end as conversion_key,
    coalesce(audits.audit_key, 0) as audit_key,
    awards.as_of_date,
    awards.source_system,
    awards.line_id,
    {% for name in amounts %}
        case
            when awards.original_currency is null then awards.{{ name }}
            else round(awards.{{ name }} * conversions.factor, 2)
        end as {{ name }},
    {% endfor %}
    awards.amount as original_amount
from awards
left join {{ ref('award_bridge') }} as leads
    on
        awards.source_system = leads.source_system
        and awards.line_id = leads.line_id
        and leads.is_lead
left join {{ ref('dim_department') }} as departments
    on
        awards.source_system = departments.source_system
        and awards.department_code = departments.department_code
        and awards.as_of_date
        between departments.valid_from and departments.valid_to
left join {{ ref('dim_conversion') }} as conversions
    on
        awards.original_currency = conversions.unit
        and awards.as_of_date = conversions.day
        and conversions.common_unit = {{ literal(var('currency')) }}
        and not conversions.is_withdrawn
{{ join_audit('awards') }}
