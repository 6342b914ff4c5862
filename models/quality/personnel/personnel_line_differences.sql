{{
    config(
        enabled=has_subject('personnel'),
        materialized='versioned',
        unique_key=['line_id', 'source_system'],
        meta={'is_check': true},
    )
}}

{{ stale_when(ref('personnel_changes')) }}
{{ stale_when(ref('fct_appointment')) }}

{{ lines_that_differ(ref('appointments'), ref('fct_appointment'), 'fte') }}
