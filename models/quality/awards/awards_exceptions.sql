{{
    config(
        enabled=has_subject('awards'),
        materialized='versioned',
        unique_key=['line_id', 'source_system', 'contract'],
        meta={'slice': ['line_id', 'source_system']},
    )
}}

{{ stale_when(ref('award_changes')) }}

{{ exceptions_in('awards', 'awards') }}
