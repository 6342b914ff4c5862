{{
    config(
        enabled=has_subject('payroll'),
        materialized='versioned',
        unique_key=['line_id', 'source_system'],
        meta={'is_check': true},
    )
}}

{{ stale_when(ref('payroll_changes')) }}
{{ stale_when(ref('fct_pay_distribution')) }}
{{ stale_when(ref('fct_job_funding')) }}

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
