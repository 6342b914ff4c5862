{{
    config(
        enabled=has_subject('personnel'),
        materialized='versioned',
        unique_key=['line_id', 'source_system', 'contract'],
    )
}}

{{ exceptions_in('personnel', 'appointments') }}
