{{
    config(
        enabled=has_subject('purchasing'),
        materialized='versioned',
        unique_key=['order_number', 'source_system', 'record_key'],
    )
}}

{{
    purchase_differences(
        'order', in_ledger='case when is_encumbered then ledger_open_amount end'
    )
}}
