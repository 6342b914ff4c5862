{{
    config(
        enabled=has_subject('telephone'),
        materialized='versioned',
        unique_key=['line_id', 'source_system', 'contract'],
    )
}}

{{ exceptions_in('telephone', 'telephone_charges') }}
