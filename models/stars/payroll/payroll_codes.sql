{{
    config(
        enabled=has_subject('payroll'),
        materialized='accumulated',
        unique_key=['code_system', 'dimension', 'code'],
    )
}}

{% set codes = {
    'cost_collector': 'cost_collector_code',
    'gl_account': 'gl_account_code',
    'program': 'program_code',
    'person': 'person_code',
} %}

{{ codes_in(ref('pay_lines'), dict(codes, fiscal_year='fiscal_year')) }}

union all

{{ codes_in(ref('funding_shares'), codes) }}
