{{ config(enabled='kuali' in var('systems')) }}

select
    fin_coa_cd || '-' || org_cd as department_code,
    {{ beginning_of_time() }} as effective_from,
    org_nm as department_name,
    nullif(
        rpts_to_fin_coa_cd || '-' || rpts_to_org_cd,
        fin_coa_cd || '-' || org_cd
    ) as parent_department_code
from {{ source('kuali', 'ca_org_t') }}
where not _deleted
