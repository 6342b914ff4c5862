{{ config(enabled='kuali' in var('systems')) }}

select
    balances.univ_fiscal_yr as fiscal_year,
    measures.fiscal_period,
    balances.fin_coa_cd || '-' || balances.account_nbr as cost_collector_code,
    balances.fin_coa_cd || '-' || balances.fin_object_cd as gl_account_code,
    -- A balance type that the seed lacks then shows as a difference.
    coalesce(measures.measure, 'unmapped ' || balances.fin_balance_typ_cd)
        as measure,
    cell.amount * coalesce(object_types.debit_sign, 1) as amount
from {{ source('kuali', 'gl_balance_t') }} as balances
{{ join_kuali_cells('balances') }}
left join {{ ref('base_kuali__object_types') }} as object_types
    on balances.fin_obj_typ_cd = object_types.fin_obj_typ_cd
left join {{ ref('base_kuali__measures') }} as measures
    on
        balances.fin_balance_typ_cd = measures.fin_balance_typ_cd
        and cell.period_code = measures.univ_fiscal_prd_cd
where not balances._deleted and cell.amount <> 0
