{{ config(enabled=supplies('kuali', 'payroll')) }}

select
    balances.obj_id || '|' || cell.period_code as line_id,
    balances.obj_id as document_number,
    nullif(trim(balances.emplid, '- '), '') as person_code,
    nullif(trim(balances.position_nbr, '- '), '') as position_code,
    balances.univ_fiscal_yr as fiscal_year,
    measures.fiscal_period,
    balances.fin_coa_cd || '-' || balances.account_nbr as cost_collector_code,
    balances.fin_coa_cd || '-' || balances.fin_object_cd as gl_account_code,
    measures.measure,
    coalesce(cell.amount, 0) * coalesce(object_types.debit_sign, 1) as amount
from {{ source('kuali', 'ld_ldgr_bal_t') }} as balances
{{ join_kuali_cells('balances') }}
left join {{ ref('base_kuali__object_types') }} as object_types
    on balances.fin_obj_typ_cd = object_types.fin_obj_typ_cd
left join {{ ref('base_kuali__measures') }} as measures
    on
        balances.fin_balance_typ_cd = measures.fin_balance_typ_cd
        and cell.period_code = measures.univ_fiscal_prd_cd
where
    not balances._deleted
    -- Every balance has its opening row, so that an empty one is there too.
    and (cell.amount <> 0 or cell.period_code = 'BB')
    -- A budget may be in no month. Pay that is in none is a difference.
    and (cell.period_code <> 'AB' or measures.measure <> 'actual')
