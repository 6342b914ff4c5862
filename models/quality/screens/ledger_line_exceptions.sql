{{
    config(
        enabled=has_subject('finance'),
        materialized='versioned',
        unique_key=['line_id', 'source_system'],
    )
}}

with exceptions as (
    {{ exceptions_to('finance', 'ledger_lines') }}
)

select
    source_system,
    line_id,
    document_number,
    _faults as faults,
    _is_held as is_held,
    _replaced as replaced,
    fiscal_year,
    fiscal_period,
    cost_collector_code,
    gl_account_code,
    measure,
    amount,
    {{ as_given('fiscal_year', 'integer') }} as given_fiscal_year,
    {{ as_given('fiscal_period', 'integer') }} as given_fiscal_period,
    {{ as_given('cost_collector_code', 'text') }} as given_cost_collector_code,
    {{ as_given('gl_account_code', 'text') }} as given_gl_account_code,
    {{ as_given('measure', 'text') }} as given_measure,
    {{ as_given('amount', 'numeric') }} as given_amount
from exceptions
