{{ config(enabled='kuali_security' in var('systems')) }}

with holders as (
    select
        accounts.fin_coa_cd,
        accounts.account_nbr,
        duties.principal_id,
        duties.duty,
        null::date as starts_on
    from {{ source('kuali_security', 'ca_account_t') }} as accounts
    cross join
        lateral (
            values
            (accounts.acct_fsc_ofc_uid, 'fiscal officer'),
            (accounts.acct_spvsr_unvl_id, 'account supervisor'),
            (accounts.acct_mgr_unvl_id, 'account manager')
        ) as duties (principal_id, duty)
    where not accounts._deleted

    union

    select
        fin_coa_cd,
        account_nbr,
        acct_dlgt_unvl_id as principal_id,
        'delegate' as duty,
        acct_dlgt_start_dt::date as starts_on
    from {{ source('kuali_security', 'ca_acct_delegate_t') }}
    where not _deleted and acct_dlgt_actv_cd = 'Y'
),

principals as (
    select * from {{ source('kuali_security', 'krim_prncpl_t') }}
    where not _deleted
)

select
    coalesce(principals.prncpl_nm, holders.principal_id) as username,
    'finance' as subject,
    'kuali' as source_system,
    'cost_collector' as scope,
    holders.fin_coa_cd || '-' || holders.account_nbr as code,
    holders.starts_on,
    'Kuali ' || holders.duty as reason
from holders
left join principals on holders.principal_id = principals.prncpl_id
where
    trim(holders.principal_id) <> ''
    and (
        principals.actv_ind = 'Y'
        or not exists (select listed.prncpl_id from principals as listed)
    )
