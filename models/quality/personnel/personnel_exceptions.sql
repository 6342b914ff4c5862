{{
    config(
        enabled=has_subject('personnel'),
        materialized='versioned',
        unique_key=['line_id', 'source_system', 'contract'],
        meta={'slice': ['line_id', 'source_system']},
    )
}}

{{ stale_when(ref('personnel_changes')) }}

{{ exceptions_in('personnel', 'appointments') }}
