{{ config(enabled='banner' in var('systems')) }}

with account_types as (
    select distinct on (ftvatyp_coas_code, ftvatyp_atyp_code) *
    from {{ source('banner', 'ftvatyp') }}
    where not _deleted
    order by
        ftvatyp_coas_code asc, ftvatyp_atyp_code asc, ftvatyp_eff_date desc
)

select
    accounts.ftvacct_coas_code as chart_code,
    accounts.ftvacct_acct_code as account_code,
    accounts.ftvacct_eff_date as effective_from,
    accounts.ftvacct_title as account_name,
    account_types.ftvatyp_title as account_type_name,
    account_types.ftvatyp_internal_atyp_code as internal_type_code,
    case accounts.ftvacct_normal_bal when 'C' then -1 else 1 end as debit_sign,
    -- A window would stop the ledger being read in parallel. Without coalesce,
    -- the planner would expect one account, and loop over them for each line.
    coalesce((
        accounts.ftvacct_coas_code,
        accounts.ftvacct_acct_code,
        accounts.ftvacct_eff_date
    ) in (
        select
            versions.ftvacct_coas_code,
            versions.ftvacct_acct_code,
            max(versions.ftvacct_eff_date) as effective_from
        from {{ source('banner', 'ftvacct') }} as versions
        where not versions._deleted
        group by versions.ftvacct_coas_code, versions.ftvacct_acct_code
    ), false) as is_newest
from {{ source('banner', 'ftvacct') }} as accounts
left join account_types
    on
        accounts.ftvacct_coas_code = account_types.ftvatyp_coas_code
        and accounts.ftvacct_atyp_code = account_types.ftvatyp_atyp_code
where not accounts._deleted
