{{ config(enabled=supplies('kuali', 'payroll')) }}

select
    balances.obj_id as document_number,
    balances.fin_coa_cd || '-' || balances.account_nbr as cost_collector_code,
    balances.fin_coa_cd || '-' || balances.fin_object_cd as gl_account_code,
    balances.acln_annl_bal_amt * coalesce(object_types.debit_sign, 1) as amount
from {{ source('kuali', 'ld_ldgr_bal_t') }} as balances
inner join {{ ref('kuali_balance_types') }} as types
    on balances.fin_balance_typ_cd = types.balance_type
left join {{ ref('base_kuali__object_types') }} as object_types
    on balances.fin_obj_typ_cd = object_types.fin_obj_typ_cd
where not balances._deleted and types.measure = 'actual'
