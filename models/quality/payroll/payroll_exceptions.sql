{{
    config(
        enabled=has_subject('payroll'),
        materialized='versioned',
        unique_key=['line_id', 'source_system', 'contract'],
    )
}}

{{ exceptions_in('payroll', 'pay_lines') }}

union all

{{ exceptions_in('payroll', 'funding_shares') }}
