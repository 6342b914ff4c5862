{{ config(enabled=supplies('kuali', 'awards')) }}

with organisations as (
    select
        cgprpsl_nbr,
        min(fin_coa_cd || '-' || org_cd) as department_code
    from {{ source('kuali', 'cg_awd_org_t') }}
    where cgawd_prm_org_ind = 'Y' and row_actv_ind = 'Y' and not _deleted
    group by cgprpsl_nbr
),

directors as (
    select
        cgprpsl_nbr,
        min(person_unvl_id) as person_code
    from {{ source('kuali', 'cg_awd_prjdr_t') }}
    where cgawd_prmprjdr_ind = 'Y' and row_actv_ind = 'Y' and not _deleted
    group by cgprpsl_nbr
)

select
    awards.cgprpsl_nbr::text as line_id,
    coalesce(nullif(trim(awards.cgawd_proj_ttl), ''), 'Untitled') as award_name,
    nullif(trim(awards.cg_agency_awd_nbr), '') as sponsor_award_number,
    awards.cgawd_stat_cd as award_status,
    awards.cgawd_purpose_cd as award_purpose,
    awards.cgawd_beg_dt::date as starts_on,
    awards.cgawd_end_dt::date as ends_on,
    awards.cg_agency_nbr as sponsor_code,
    directors.person_code,
    organisations.department_code,
    awards.cgawd_tot_amt as amount,
    awards.cgawd_drct_cst_amt as direct_amount,
    awards.cgawd_indr_cst_amt as overhead_amount
from {{ source('kuali', 'cg_awd_t') }} as awards
left join organisations on awards.cgprpsl_nbr = organisations.cgprpsl_nbr
left join directors on awards.cgprpsl_nbr = directors.cgprpsl_nbr
where not awards._deleted
