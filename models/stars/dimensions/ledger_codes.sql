{{
    config(
        enabled=has_subject('finance'),
        materialized='accumulated',
        unique_key=[
            'source_system',
            'fiscal_year',
            'cost_collector_code',
            'gl_account_code',
            'program_code',
        ],
    )
}}

select
    source_system,
    line_id,
    document_number,
    fiscal_year,
    cost_collector_code,
    gl_account_code,
    program_code
from {{ ref('ledger_lines') }}
