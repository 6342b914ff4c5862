{{
    config(
        enabled=has_subject('spending'),
        materialized='versioned',
        unique_key=['line_id', 'source_system'],
    )
}}

{{ lines_that_differ(ref('spending_lines'), ref('fct_spending')) }}
