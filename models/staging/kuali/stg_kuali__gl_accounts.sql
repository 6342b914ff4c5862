{{ config(enabled='kuali' in var('systems')) }}

with candidates as (
    select
        fin_coa_cd,
        fin_object_cd,
        univ_fiscal_yr,
        fin_obj_cd_nm,
        fin_obj_level_cd,
        fin_obj_typ_cd,
        true as is_declared
    from {{ source('kuali', 'ca_object_code_t') }}
    where not _deleted

    union all

    -- An object code with no record still has a type on its balances.
    select
        fin_coa_cd,
        fin_object_cd,
        univ_fiscal_yr,
        null as fin_obj_cd_nm,
        null as fin_obj_level_cd,
        fin_obj_typ_cd,
        false as is_declared
    from {{ source('kuali', 'gl_balance_t') }}
    where not _deleted
    group by fin_coa_cd, fin_object_cd, univ_fiscal_yr, fin_obj_typ_cd
),

objects as (
    select distinct on (fin_coa_cd, fin_object_cd) *
    from candidates
    order by
        fin_coa_cd asc,
        fin_object_cd asc,
        is_declared desc,
        univ_fiscal_yr desc,
        fin_obj_typ_cd asc
)

select
    objects.fin_coa_cd || '-' || objects.fin_object_cd as gl_account_code,
    {{ beginning_of_time() }} as effective_from,
    objects.fin_obj_cd_nm as gl_account_name,
    object_types.account_category,
    levels.fin_obj_level_nm as account_group
from objects
left join {{ ref('base_kuali__object_types') }} as object_types
    on objects.fin_obj_typ_cd = object_types.fin_obj_typ_cd
left join {{ source('kuali', 'ca_obj_level_t') }} as levels
    on
        objects.fin_coa_cd = levels.fin_coa_cd
        and objects.fin_obj_level_cd = levels.fin_obj_level_cd
        and not levels._deleted
