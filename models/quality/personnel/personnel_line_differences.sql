{{
    config(
        enabled=has_subject('personnel'),
        materialized='versioned',
        unique_key=['line_id', 'source_system'],
    )
}}

{{ lines_that_differ(ref('appointments'), ref('fct_appointment'), 'fte') }}
