{{ config(enabled=supplies('banner', 'awards')) }}

select
    frbgrnt_code as line_id,
    frbgrnt_title as award_name,
    frbgrnt_sponsor_id as sponsor_award_number,
    frbgrnt_status_code as award_status,
    frbgrnt_project_start_date::date as starts_on,
    frbgrnt_project_end_date::date as ends_on,
    frbgrnt_agency_pidm::text as sponsor_code,
    frbgrnt_pi_pidm::text as person_code,
    frbgrnt_coas_code || '-' || frbgrnt_orgn_code_resp_office
        as department_code,
    frbgrnt_cum_funding_amt as amount,
    frbgrnt_max_funding_amt as maximum_amount
from {{ source('banner', 'frbgrnt') }}
where not _deleted
