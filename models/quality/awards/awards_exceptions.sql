{{
    config(
        enabled=has_subject('awards'),
        materialized='versioned',
        unique_key=['line_id', 'source_system', 'contract'],
    )
}}

{{ exceptions_in('awards', 'awards') }}
