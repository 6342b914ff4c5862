{{
    config(
        enabled=has_subject('student'),
        unique_key=['line_id', 'source_system'],
        indexes=[
            {'columns': ['department_key']},
            {'columns': ['person_key']},
        ],
        meta={'readers': 'student', 'not_compared': ['audit_key']},
    )
}}

with degrees as (
    select
        *,
        greatest(awarded_on, {{ beginning_of_time() }}) as as_of_date
    from {{ ref('degrees') }}
)

select
    {{ date_key_of('degrees.awarded_on') }} as date_key,
    {{ month_key_of('degrees.awarded_on') }} as time_month_key,
    coalesce(departments.department_key, 0) as department_key,
    coalesce(terms.term_key, 0) as term_key,
    coalesce(programs.academic_program_key, 0) as academic_program_key,
    coalesce(people.person_key, 0) as person_key,
    coalesce(audits.audit_key, 0) as audit_key,
    degrees.as_of_date,
    degrees.source_system,
    degrees.line_id,
    degrees.level_code,
    coalesce(degrees.is_undergraduate, false) as is_undergraduate,
    degrees.awarded_on
from degrees
left join {{ ref('dim_department') }} as departments
    on
        degrees.source_system = departments.source_system
        and degrees.department_code = departments.department_code
        and degrees.as_of_date
        between departments.valid_from and departments.valid_to
left join {{ ref('dim_term') }} as terms
    on
        degrees.source_system = terms.source_system
        and degrees.term_code = terms.term_code
left join {{ ref('dim_academic_program') }} as programs
    on
        degrees.source_system = programs.source_system
        and degrees.academic_program_code = programs.academic_program_code
left join {{ ref('person_keys') }} as people
    on
        degrees.source_system = people.source_system
        and degrees.person_code = people.person_code
{{ join_audit('degrees') }}
