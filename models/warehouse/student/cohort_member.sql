{{ config(enabled=has_subject('student'), meta={'access': 'secured'}) }}

select
    members.time_month_key,
    members.department_key,
    departments.current_department_key,
    members.term_key,
    members.academic_program_key,
    members.person_key,
    members.audit_key,
    members.source_system,
    members.returned_next_fall,
    members.graduated_on
from {{ ref('fct_cohort_member') }} as members
left join {{ current_keys(ref('dim_department'), 'department') }} as departments
    on members.department_key = departments.department_key
