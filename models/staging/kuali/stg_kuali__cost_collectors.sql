{{ config(enabled='kuali' in var('systems')) }}

select
    accounts.fin_coa_cd || '-' || accounts.account_nbr as cost_collector_code,
    {{ beginning_of_time() }} as effective_from,
    accounts.account_nm as cost_collector_name,
    accounts.fin_coa_cd || '-' || accounts.org_cd as department_code,
    accounts.sub_fund_grp_cd as fund_type_code,
    sub_funds.sub_fund_grp_desc as fund_type,
    coalesce(accounts.acct_closed_ind, 'N') <> 'Y' as is_active
from {{ source('kuali', 'ca_account_t') }} as accounts
left join {{ source('kuali', 'ca_sub_fund_grp_t') }} as sub_funds
    on
        accounts.sub_fund_grp_cd = sub_funds.sub_fund_grp_cd
        and not sub_funds._deleted
where not accounts._deleted
