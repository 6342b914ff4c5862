{{ config(enabled=has_subject('student'), meta={'access': 'secured'}) }}

select
    enrolled.source_system,
    terms.term_code,
    terms.term_name,
    departments.department_code,
    departments.department_name,
    enrolled.level_code,
    programs.academic_program_code,
    programs.academic_program_name,
    enrolled.residency_code,
    enrolled.sex,
    enrolled.ethnicity,
    count(distinct enrolled.person_key) as headcount,
    count(distinct enrolled.person_key) filter (where enrolled.is_full_time)
        as full_time_headcount,
    sum(enrolled.fte) as fte
from {{ ref('term_enrolment') }} as enrolled
inner join {{ ref('term') }} as terms on enrolled.term_key = terms.term_key
inner join {{ ref('department') }} as departments
    on enrolled.current_department_key = departments.department_key
inner join {{ ref('academic_program') }} as programs
    on enrolled.academic_program_key = programs.academic_program_key
group by 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
