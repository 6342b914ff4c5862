{{ config(enabled='kuali' in var('systems')) }}

select
    fin_obj_typ_cd,
    case fin_objtyp_dbcr_cd when 'C' then -1 else 1 end as debit_sign,
    case acctg_ctgry_cd
        when 'AS' then 'Asset'
        when 'LI' then 'Liability'
        when 'FB' then 'Fund balance'
        when 'IN' then 'Revenue'
        when 'EX' then 'Expense'
    end as account_category
from {{ source('kuali', 'ca_obj_type_t') }}
where not _deleted
