{{
    config(
        enabled=has_subject('spending'),
        materialized='versioned',
        unique_key=['line_id', 'source_system', 'contract'],
    )
}}

{{ exceptions_in('spending', 'spending_lines') }}
