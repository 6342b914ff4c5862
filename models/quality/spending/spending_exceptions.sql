{{
    config(
        enabled=has_subject('spending'),
        materialized='versioned',
        unique_key=['line_id', 'source_system', 'contract'],
        meta={'slice': ['line_id', 'source_system']},
    )
}}

{{ stale_when(ref('spending_changes')) }}

{{ exceptions_in('spending', 'spending_lines') }}
