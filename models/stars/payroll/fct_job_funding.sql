{{
    config(
        enabled=has_subject('payroll'),
        unique_key=['line_id', 'source_system'],
        indexes=[
            {'columns': ['cost_collector_key']},
            {'columns': ['person_key']},
        ],
        meta={'readers': 'payroll', 'not_compared': ['audit_key']},
    )
}}

select
    coalesce(collectors.cost_collector_key, 0) as cost_collector_key,
    coalesce(accounts.gl_account_key, 0) as gl_account_key,
    case
        when shares.program_code is null then -1
        else coalesce(programs.program_key, 0)
    end as program_key,
    coalesce(people.person_key, 0) as person_key,
    coalesce(people.own_person_key, 0) as own_person_key,
    coalesce(audits.audit_key, 0) as audit_key,
    shares.source_system,
    shares.line_id,
    shares.position_code,
    shares.job_suffix,
    shares.starts_on,
    shares.ends_on,
    shares.share_percent
from {{ ref('funding_shares') }} as shares
left join {{ ref('dim_cost_collector') }} as collectors
    on
        shares.source_system = collectors.source_system
        and shares.cost_collector_code = collectors.cost_collector_code
        and shares.starts_on
        between collectors.valid_from and collectors.valid_to
left join {{ ref('dim_gl_account') }} as accounts
    on
        shares.source_system = accounts.source_system
        and shares.gl_account_code = accounts.gl_account_code
        and shares.starts_on between accounts.valid_from and accounts.valid_to
left join {{ ref('dim_program') }} as programs
    on
        shares.source_system = programs.source_system
        and shares.program_code = programs.program_code
        and shares.starts_on between programs.valid_from and programs.valid_to
left join {{ ref('person_keys') }} as people
    on
        shares.source_system = people.source_system
        and shares.person_code = people.person_code
{{ join_audit('shares') }}
