{{
    config(
        enabled=has_subject('finance'),
        unique_key=['line_id', 'source_system', 'time_month_key'],
        indexes=[
            {'columns': ['cost_collector_key', 'time_month_key']},
            {'columns': ['gl_account_key']},
            {'columns': ['time_month_key']},
        ],
        meta={
            'readers': 'finance',
            'masks': [{
                'where': 'is_payroll',
                'unless_granted': 'payroll',
                'hide': ['document_number', 'payroll_description'],
                'scramble': ['line_id'],
            }],
            'partition_by_fiscal_year': true,
            'not_compared': ['audit_key'],
        },
    )
}}

with dated as (
    select
        ledger.*,
        coalesce(months.time_month_key, 0) as time_month_key,
        greatest(
            coalesce(ledger.transaction_date, months.end_date),
            {{ beginning_of_time() }}
        ) as as_of_date,
        {{ foreign_currency_of('ledger.source_system') }} as original_currency
    from {{ ref('ledger_lines') }} as ledger
    left join {{ ref('dim_time_month') }} as months
        on
            ledger.fiscal_year = months.fiscal_year
            and ledger.fiscal_period = months.fiscal_period
),

lines as (
    select
        dated.*,
        conversions.conversion_key,
        case
            when dated.original_currency is null then dated.amount
            else round(dated.amount * conversions.factor, 2)
        end as common_amount,
        abs(dated.amount::float - norms.mean) / norms.standard_deviation
            as deviations
    from dated
    left join {{ ref('dim_conversion') }} as conversions
        on
            dated.original_currency = conversions.unit
            and dated.as_of_date = conversions.day
            and conversions.common_unit = {{ literal(var('currency')) }}
            and not conversions.is_withdrawn
    left join {{ ref('amount_norms') }} as norms
        on
            dated.source_system = norms.source_system
            and dated.fiscal_year = norms.fiscal_year
            and dated.gl_account_code = norms.gl_account_code
            and dated.measure = norms.measure
)

select
    lines.time_month_key,
    coalesce(collectors.cost_collector_key, 0) as cost_collector_key,
    coalesce(accounts.gl_account_key, 0) as gl_account_key,
    case
        when lines.program_code is null then -1
        else coalesce(programs.program_key, 0)
    end as program_key,
    case
        when lines.original_currency is null then -1
        else coalesce(lines.conversion_key, 0)
    end as conversion_key,
    coalesce(audits.audit_key, 0) as audit_key,
    lines.transaction_date,
    lines.as_of_date,
    lines.source_system,
    lines.line_id,
    lines.document_number,
    lines.document_type,
    coalesce(lines.is_payroll, false) as is_payroll,
    case when lines.is_payroll then 'Payroll' else lines.description end
        as description,
    case when lines.is_payroll then lines.description end
        as payroll_description,
    lines.activity_code,
    lines.location_code,
    lines.sub_collector_code,
    lines.sub_account_code,
    lines.balance_type_code,
    lines.object_type_code,
    {% for measure in ledger_measures() %}
        case
            when lines.measure = '{{ measure }}' then lines.common_amount
            else 0.00
        end as {{ measure }}_amount,
    {% endfor %}
    lines.measure,
    lines.original_currency,
    case when lines.original_currency is not null then lines.amount end
        as original_amount
from lines
left join {{ ref('dim_cost_collector') }} as collectors
    on
        lines.source_system = collectors.source_system
        and lines.cost_collector_code = collectors.cost_collector_code
        and lines.as_of_date
        between collectors.valid_from and collectors.valid_to
left join {{ ref('dim_gl_account') }} as accounts
    on
        lines.source_system = accounts.source_system
        and lines.gl_account_code = accounts.gl_account_code
        and lines.as_of_date between accounts.valid_from and accounts.valid_to
left join {{ ref('dim_program') }} as programs
    on
        lines.source_system = programs.source_system
        and lines.program_code = programs.program_code
        and lines.as_of_date between programs.valid_from and programs.valid_to
left join {{ ref('dim_audit') }} as audits
    on
        lines.source_system = audits.source_system
        and upper_inf(audits.load_ticks)
        -- Three separate tests would have the planner hash the whole ledger.
        and audits.value_status
        || audits.altered_status
        || audits.out_of_bounds_status
        = case
            when
                lines.original_currency is not null
                and lines.conversion_key is null
                then 'Not yet available'
            else lines._value_status
        end
        || case
            when lines._is_overridden then 'Overridden' else 'Not altered'
        end
        || case
            when lines.deviations <= 2 then 'Within 2 standard deviations'
            when lines.deviations <= 3 then 'Beyond 2 standard deviations'
            when lines.deviations <= 4 then 'Beyond 3 standard deviations'
            when lines.deviations > 4 then 'Beyond 4 standard deviations'
            else 'Not assessed'
        end
