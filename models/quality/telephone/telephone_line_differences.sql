{{
    config(
        enabled=has_subject('telephone'),
        materialized='versioned',
        unique_key=['line_id', 'source_system'],
        meta={'is_check': true},
    )
}}

{{ stale_when(ref('telephone_changes')) }}
{{ stale_when(ref('fct_telephone_charge')) }}

{{ lines_that_differ(ref('telephone_charges'), ref('fct_telephone_charge')) }}
