{{
    config(
        enabled=has_subject('purchasing'),
        materialized='accumulated',
        unique_key=['code_system', 'dimension', 'code'],
    )
}}

with lines as (
    select
        source_system,
        order_number as line_id,
        cost_collector_code,
        gl_account_code,
        vendor_code,
        ordered_on as dated,
        null::integer as fiscal_year
    from {{ ref('purchase_order_lines') }}
    union all
    select
        source_system,
        invoice_number as line_id,
        cost_collector_code,
        gl_account_code,
        vendor_code,
        invoiced_on as dated,
        fiscal_year
    from {{ ref('purchase_invoice_lines') }}
),

codes as (
    {{
        codes_in('lines', {
            'cost_collector': 'cost_collector_code',
            'gl_account': 'gl_account_code',
            'vendor': 'vendor_code',
            'fiscal_year': ['fiscal_year', fiscal_year_of('dated')],
        })
    }}
)

select
    source_system,
    line_id as document_number,
    code_system,
    dimension,
    code
from codes
