{{
    config(
        enabled=has_subject('purchasing'),
        materialized='versioned',
        unique_key=['invoice_number', 'source_system', 'record_key'],
        meta={'slice': ['invoice_number', 'source_system'], 'is_check': true},
    )
}}

{{ stale_when(ref('purchasing_changes')) }}
{{ stale_when(ref('fct_purchase_invoice_line')) }}

{{ purchase_differences('invoice', in_ledger='ledger_amount') }}
