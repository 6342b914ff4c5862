{{
    config(
        enabled=has_subject('payroll'),
        unique_key=['line_id', 'source_system'],
        indexes=[
            {'columns': ['cost_collector_key', 'time_month_key']},
            {'columns': ['person_key']},
            {'columns': ['document_number']},
            {'columns': ['paid_on']},
        ],
        meta={
            'readers': 'payroll',
            'not_compared': ['audit_key'],
            'personal': {'by': 'person_key', 'columns': ['earnings_code']},
        },
    )
}}

with pay as (
    select
        lines.*,
        coalesce(months.time_month_key, 0) as time_month_key,
        greatest(
            coalesce(lines.paid_on, months.end_date), {{ beginning_of_time() }}
        ) as as_of_date,
        {{ foreign_currency_of('lines.source_system') }} as original_currency
    from {{ ref('pay_lines') }} as lines
    left join {{ ref('dim_time_month') }} as months
        on
            lines.fiscal_year = months.fiscal_year
            and lines.fiscal_period = months.fiscal_period
)

select
    pay.time_month_key,
    {{ date_key_of('pay.paid_on') }} as date_key,
    coalesce(collectors.cost_collector_key, 0) as cost_collector_key,
    coalesce(accounts.gl_account_key, 0) as gl_account_key,
    case
        when pay.program_code is null then -1
        else coalesce(programs.program_key, 0)
    end as program_key,
    case
        when pay.person_code is null then -1
        else coalesce(people.person_key, 0)
    end as person_key,
    case
        when pay.original_currency is null then -1
        else coalesce(conversions.conversion_key, 0)
    end as conversion_key,
    coalesce(audits.audit_key, 0) as audit_key,
    pay.paid_on,
    pay.as_of_date,
    pay.source_system,
    pay.line_id,
    pay.document_number,
    {{ accounting_string('pay') }} as accounting_string,
    pay.position_code,
    pay.pay_type,
    pay.earnings_code,
    pay.is_adjustment,
    pay.measure,
    pay.hours,
    pay.amount as original_amount,
    case
        when pay.original_currency is null then pay.amount
        else round(pay.amount * conversions.factor, 2)
    end as amount
from pay
left join {{ ref('dim_cost_collector') }} as collectors
    on
        pay.source_system = collectors.source_system
        and pay.cost_collector_code = collectors.cost_collector_code
        and pay.as_of_date between collectors.valid_from and collectors.valid_to
left join {{ ref('dim_gl_account') }} as accounts
    on
        pay.source_system = accounts.source_system
        and pay.gl_account_code = accounts.gl_account_code
        and pay.as_of_date between accounts.valid_from and accounts.valid_to
left join {{ ref('dim_program') }} as programs
    on
        pay.source_system = programs.source_system
        and pay.program_code = programs.program_code
        and pay.as_of_date between programs.valid_from and programs.valid_to
left join {{ ref('person_keys') }} as people
    on
        pay.source_system = people.source_system
        and pay.person_code = people.person_code
left join {{ ref('dim_conversion') }} as conversions
    on
        pay.original_currency = conversions.unit
        and pay.as_of_date = conversions.day
        and conversions.common_unit = {{ literal(var('currency')) }}
        and not conversions.is_withdrawn
{{
    join_audit(
        'pay',
        lacks_rate='pay.original_currency is not null'
        ~ ' and conversions.conversion_key is null',
    )
}}
