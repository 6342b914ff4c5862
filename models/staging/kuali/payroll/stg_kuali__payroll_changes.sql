{{ config(enabled=supplies('kuali', 'payroll')) }}

with periods as (
    select distinct univ_fiscal_prd_cd as period_code
    from {{ ref('base_kuali__measures') }}
)

select
    balances.obj_id || '|' || periods.period_code as line_id,
    balances.obj_id as document_number,
    balances._tick
from {{ source('kuali', 'ld_ldgr_bal_t') }} as balances
cross join periods
