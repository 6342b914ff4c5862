{{
    config(
        enabled=has_subject('purchasing'),
        materialized='versioned',
        unique_key=['order_number', 'source_system', 'record_key'],
        meta={'slice': ['order_number', 'source_system'], 'is_check': true},
    )
}}

{{ stale_when(ref('purchasing_changes')) }}
{{ stale_when(ref('fct_purchase_order_line')) }}

{{
    purchase_differences(
        'order', in_ledger='case when is_encumbered then ledger_open_amount end'
    )
}}
