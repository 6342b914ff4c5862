{{ config(enabled=has_subject('payroll'), meta={'access': 'secured'}) }}

select
    pay.time_month_key,
    pay.date_key,
    pay.cost_collector_key,
    collectors.current_cost_collector_key,
    pay.gl_account_key,
    pay.program_key,
    pay.person_key,
    pay.audit_key,
    pay.source_system,
    pay.line_id,
    pay.document_number,
    pay.position_code,
    pay.pay_type,
    pay.earnings_code,
    pay.is_adjustment,
    pay.measure,
    case when pay.measure = 'actual' then pay.hours end as hours_paid,
    case when pay.measure = 'actual' then pay.amount else 0.00 end
        as pay_amount,
    case when pay.measure = 'unposted' then pay.amount else 0.00 end
        as unposted_pay_amount,
    case when pay.measure = 'commitment' then pay.amount else 0.00 end
        as committed_pay_amount,
    case
        when pay.measure in ('actual', 'unposted', 'commitment') then 0.00
        else pay.amount
    end as other_amount
from {{ ref('fct_pay_distribution') }} as pay
left join
    {{ current_keys(ref('dim_cost_collector'), 'cost_collector') }}
        as collectors
    on pay.cost_collector_key = collectors.cost_collector_key
