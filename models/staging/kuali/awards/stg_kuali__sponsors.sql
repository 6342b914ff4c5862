{{ config(enabled=supplies('kuali', 'awards')) }}

select
    cg_agency_nbr as sponsor_code,
    {{ beginning_of_time() }} as effective_from,
    cg_agency_full_nm as sponsor_name,
    cg_agency_typ_cd as sponsor_type
from {{ source('kuali', 'cg_agency_t') }}
where not _deleted
