{{ config(materialized='table') }}

with accounts as ({{ newest('ftvacct') }}),

account_types as ({{ newest('ftvatyp') }})

select
    accounts.ftvacct_coas_code as chart_code,
    accounts.ftvacct_acct_code as account_code,
    accounts.ftvacct_coas_code || '-' || accounts.ftvacct_acct_code
        as gl_account_code,
    accounts.ftvacct_title as gl_account_name,
    account_types.ftvatyp_title as account_group,
    case
        when account_types.ftvatyp_internal_atyp_code = '10' then 'Asset'
        when account_types.ftvatyp_internal_atyp_code = '20' then 'Liability'
        when account_types.ftvatyp_internal_atyp_code = '30' then 'Control'
        when account_types.ftvatyp_internal_atyp_code = '50' then 'Revenue'
        when account_types.ftvatyp_internal_atyp_code = '80' then 'Transfer'
        when account_types.ftvatyp_internal_atyp_code in ('60', '70')
            then 'Expense'
        else 'Fund balance'
    end as account_category,
    case accounts.ftvacct_normal_bal when 'C' then -1 else 1 end as debit_sign
from accounts
left join account_types
    on
        accounts.ftvacct_coas_code = account_types.ftvatyp_coas_code
        and accounts.ftvacct_atyp_code = account_types.ftvatyp_atyp_code
