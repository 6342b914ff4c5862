{{ config(enabled=has_subject('payroll'), meta={'access': 'secured'}) }}

select
    shares.cost_collector_key,
    collectors.current_cost_collector_key,
    shares.gl_account_key,
    shares.program_key,
    shares.person_key,
    shares.audit_key,
    shares.source_system,
    shares.line_id,
    shares.position_code,
    shares.job_suffix,
    shares.starts_on,
    shares.ends_on,
    shares.share_percent
from {{ ref('fct_job_funding') }} as shares
left join
    {{ current_keys(ref('dim_cost_collector'), 'cost_collector') }}
        as collectors
    on shares.cost_collector_key = collectors.cost_collector_key
