{{
    config(
        enabled=has_subject('payroll'),
        materialized='versioned',
        unique_key=['line_id', 'source_system', 'contract'],
        meta={'slice': ['line_id', 'source_system']},
    )
}}

{{ stale_when(ref('payroll_changes')) }}

{{ exceptions_in('payroll', 'pay_lines') }}

union all

{{ exceptions_in('payroll', 'funding_shares') }}
