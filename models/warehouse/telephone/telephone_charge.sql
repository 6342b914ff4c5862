{{ config(enabled=has_subject('telephone'), meta={'access': 'secured'}) }}

select
    charges.date_key,
    charges.time_month_key,
    charges.cost_collector_key,
    collectors.current_cost_collector_key,
    charges.person_key,
    charges.audit_key,
    charges.source_system,
    charges.line_id,
    charges.invoice_number,
    charges.charge_type,
    charges.extension,
    charges.number_called,
    charges.minutes,
    charges.amount as charge_amount
from {{ ref('fct_telephone_charge') }} as charges
left join
    {{ current_keys(ref('dim_cost_collector'), 'cost_collector') }}
        as collectors
    on charges.cost_collector_key = collectors.cost_collector_key
