{{ config(enabled='sap' in var('systems')) }}

select
    companies.bukrs,
    companies.butxt as company_name,
    companies.ktopl,
    upper(btrim(companies.waers)) as currency,
    -- SAP stores every amount with two decimals, whatever its currency has.
    {% if var('sap_extract_has_true_decimals') %}
        1
    {% else %}
        coalesce(('1e' || 2 - decimals.currdec)::numeric, 1)
    {% endif %} as amount_scale,
    companies._tick
from {{ sap_rows('t001') }} as companies
left join {{ source('sap', 'tcurx') }} as decimals
    on companies.waers = decimals.currkey and not decimals._deleted
where companies.bukrs = any({{ text_array(var('sap_company_codes')) }})
