{{
    config(
        enabled=has_subject('payroll'),
        materialized='versioned',
        unique_key=['line_id', 'source_system'],
    )
}}

{{
    lines_that_differ(
        ref('pay_lines'), ref('fct_pay_distribution'), in_fact='original_amount'
    )
}}

union all

{{
    lines_that_differ(
        ref('funding_shares'), ref('fct_job_funding'), 'share_percent'
    )
}}
