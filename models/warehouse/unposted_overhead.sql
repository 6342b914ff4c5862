{{ config(enabled=has_subject('finance'), meta={'access': 'secured'}) }}

select
    overhead.time_month_key,
    overhead.gl_account_key,
    overhead.cost_collector_key,
    collectors.current_cost_collector_key,
    overhead.audit_key,
    overhead.source_system,
    'Calculated' as line_type,
    overhead.calculated_amount
from {{ ref('fct_unposted_overhead') }} as overhead
inner join {{ ref('dim_cost_collector') }} as collectors
    on overhead.cost_collector_key = collectors.cost_collector_key
