{{ config(enabled=has_subject('student'), meta={'access': 'secured'}) }}

select
    degrees.source_system,
    months.fiscal_year,
    departments.department_code,
    departments.department_name,
    degrees.level_code,
    programs.academic_program_code,
    programs.academic_program_name,
    programs.cip_code,
    count(*) as degrees,
    count(distinct degrees.person_key) as graduates
from {{ ref('degree') }} as degrees
inner join {{ ref('time_month') }} as months
    on degrees.time_month_key = months.time_month_key
inner join {{ ref('department') }} as departments
    on degrees.current_department_key = departments.department_key
inner join {{ ref('academic_program') }} as programs
    on degrees.academic_program_key = programs.academic_program_key
group by 1, 2, 3, 4, 5, 6, 7, 8
