{{ config(enabled=supplies('banner', 'student')) }}

select distinct on (scbcrse_subj_code, scbcrse_crse_numb)
    scbcrse_subj_code || '-' || scbcrse_crse_numb as course_code,
    {{ beginning_of_time() }} as effective_from,
    coalesce(scbcrse_title, scbcrse_subj_code || ' ' || scbcrse_crse_numb)
        as course_name,
    scbcrse_subj_code as subject_code,
    scbcrse_cipc_code as cip_code
from {{ source('banner', 'scbcrse') }}
where not _deleted
order by scbcrse_subj_code asc, scbcrse_crse_numb asc, scbcrse_eff_term desc
