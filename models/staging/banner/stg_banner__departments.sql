{{ config(enabled='banner' in var('systems')) }}

select
    ftvorgn_coas_code || '-' || ftvorgn_orgn_code as department_code,
    ftvorgn_eff_date as effective_from,
    ftvorgn_title as department_name,
    ftvorgn_coas_code || '-' || ftvorgn_orgn_code_pred
        as parent_department_code
from {{ source('banner', 'ftvorgn') }}
where not _deleted
