{{
    config(
        enabled=has_subject('telephone'),
        materialized='versioned',
        unique_key=['line_id', 'source_system'],
    )
}}

{{ lines_that_differ(ref('telephone_charges'), ref('fct_telephone_charge')) }}
