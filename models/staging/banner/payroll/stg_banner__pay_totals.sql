{{ config(enabled=supplies('banner', 'payroll')) }}

select
    document_number,
    transaction_date as paid_on,
    cost_collector_code,
    gl_account_code,
    program_code,
    activity_code,
    location_code,
    amount
from {{ ref('stg_banner__ledger_lines') }}
where
    measure = 'actual'
    and balance_type_code like 'O-%'
    and document_type in (
        select rules.rule_class from {{ ref('banner_pay_rules') }} as rules
        where rules.measure = 'actual'
    )
