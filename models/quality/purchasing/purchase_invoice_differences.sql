{{
    config(
        enabled=has_subject('purchasing'),
        materialized='versioned',
        unique_key=['invoice_number', 'source_system', 'record_key'],
    )
}}

{{ purchase_differences('invoice', in_ledger='ledger_amount') }}
