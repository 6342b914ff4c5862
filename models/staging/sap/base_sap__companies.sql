{{ config(enabled='sap' in var('systems')) }}

select
    companies.bukrs,
    companies.butxt as company_name,
    companies.ktopl,
    upper(btrim(companies.waers)) as currency,
    {{ sap_amount_scale('decimals.currdec') }} as amount_scale
from {{ sap_rows('t001') }} as companies
left join {{ source('sap', 'tcurx') }} as decimals
    on companies.waers = decimals.currkey and not decimals._deleted
where companies.bukrs = any({{ text_array(var('sap_company_codes')) }})
