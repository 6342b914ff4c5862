{{
    config(
        enabled=has_subject('spending'),
        materialized='versioned',
        unique_key=['line_id', 'source_system'],
        meta={'is_check': true},
    )
}}

{{ stale_when(ref('spending_changes')) }}
{{ stale_when(ref('fct_spending')) }}

{{ lines_that_differ(ref('spending_lines'), ref('fct_spending')) }}
