{{ config(enabled='kuali' in var('systems')) }}

with labour_objects as (
    select distinct
        fin_coa_cd,
        fin_object_cd
    from {{ source('kuali', 'ld_labor_obj_t') }}
    where not _deleted
)

select
    entries.line_id,
    entries.fdoc_nbr as document_number,
    entries.fdoc_typ_cd as document_type,
    entries.univ_fiscal_yr as fiscal_year,
    measures.fiscal_period,
    entries.transaction_dt::date as transaction_date,
    entries.fin_coa_cd || '-' || entries.account_nbr as cost_collector_code,
    entries.fin_coa_cd || '-' || entries.fin_object_cd as gl_account_code,
    nullif(entries.sub_acct_nbr, '-----') as sub_collector_code,
    nullif(entries.fin_sub_obj_cd, '---') as sub_account_code,
    entries.fin_balance_typ_cd as balance_type_code,
    entries.fin_obj_typ_cd as object_type_code,
    entries.trn_ldgr_entr_desc as description,
    labour_objects.fin_object_cd is not null
    or entries.fdoc_typ_cd ~ {{ literal(var('kuali_payroll_documents')) }}
        as is_payroll,
    measures.measure,
    entries.trn_ldgr_entr_amt * case entries.trn_debit_crdt_cd
        when 'D' then 1
        when 'C' then -1
        else coalesce(object_types.debit_sign, 1)
    end as amount
from {{ ref('base_kuali__entries') }} as entries
left join {{ ref('base_kuali__object_types') }} as object_types
    on entries.fin_obj_typ_cd = object_types.fin_obj_typ_cd
left join {{ ref('base_kuali__measures') }} as measures
    on
        entries.fin_balance_typ_cd = measures.fin_balance_typ_cd
        and entries.univ_fiscal_prd_cd = measures.univ_fiscal_prd_cd
left join labour_objects
    on
        entries.fin_coa_cd = labour_objects.fin_coa_cd
        and entries.fin_object_cd = labour_objects.fin_object_cd
where not entries._deleted
