{{
    config(
        enabled=has_subject('telephone'),
        unique_key=['line_id', 'source_system'],
        indexes=[
            {'columns': ['cost_collector_key']},
            {'columns': ['person_key']},
            {'columns': ['invoice_number']},
        ],
        meta={
            'readers': 'telephone',
            'not_compared': ['audit_key'],
            'personal': {
                'by': 'person_key', 'columns': ['extension', 'number_called'],
            },
        },
    )
}}

with charges as (
    select
        *,
        greatest(charged_on, {{ beginning_of_time() }}) as as_of_date
    from {{ ref('telephone_charges') }}
)

select
    {{ date_key_of('charges.charged_on') }} as date_key,
    {{ month_key_of('charges.charged_on') }} as time_month_key,
    coalesce(collectors.cost_collector_key, 0) as cost_collector_key,
    case
        when charges.person_code is null then -1
        else coalesce(people.person_key, 0)
    end as person_key,
    coalesce(audits.audit_key, 0) as audit_key,
    charges.as_of_date,
    charges.source_system,
    charges.line_id,
    charges.invoice_number,
    charges.charge_type,
    charges.extension,
    charges.number_called,
    charges.minutes,
    charges.amount
from charges
left join {{ ref('dim_cost_collector') }} as collectors
    on
        collectors.source_system = {{ literal(var('home_system')) }}
        and charges.cost_collector_code = collectors.cost_collector_code
        and charges.as_of_date
        between collectors.valid_from and collectors.valid_to
left join {{ ref('person_keys') }} as people
    on
        people.source_system = {{ literal(var('home_system')) }}
        and charges.person_code = people.person_code
{{ join_audit('charges') }}
