{{
    config(
        enabled=has_subject('telephone'),
        materialized='versioned',
        unique_key=['line_id', 'source_system', 'contract'],
        meta={'slice': ['line_id', 'source_system']},
    )
}}

{{ stale_when(ref('telephone_changes')) }}

{{ exceptions_in('telephone', 'telephone_charges') }}
