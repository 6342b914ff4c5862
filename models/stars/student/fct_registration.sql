{{
    config(
        enabled=has_subject('student'),
        unique_key=['line_id', 'source_system'],
        indexes=[
            {'columns': ['department_key']},
            {'columns': ['term_key']},
            {'columns': ['term_code']},
            {'columns': ['person_key']},
        ],
        meta={
            'readers': 'student',
            'not_compared': ['audit_key'],
            'personal': {
                'by': 'person_key',
                'columns': ['grade', 'is_dfw_grade'],
            },
        },
    )
}}

with taken as (
    select
        *,
        greatest(term_start_date, {{ beginning_of_time() }}) as as_of_date
    from {{ ref('registrations') }}
)

select
    {{ month_key_of('taken.term_start_date') }} as time_month_key,
    coalesce(departments.department_key, 0) as department_key,
    coalesce(terms.term_key, 0) as term_key,
    coalesce(courses.course_key, 0) as course_key,
    coalesce(people.person_key, 0) as person_key,
    coalesce(audits.audit_key, 0) as audit_key,
    taken.as_of_date,
    taken.source_system,
    taken.line_id,
    taken.term_code,
    taken.section_code,
    taken.registration_status,
    coalesce(taken.is_enrolled, false) as is_enrolled,
    coalesce(taken.is_withdrawal, false) as is_withdrawal,
    taken.registered_on,
    taken.left_on,
    taken.grade,
    taken.is_dfw_grade,
    taken.requested_hours,
    case
        when taken.is_enrolled then coalesce(taken.requested_hours, 0) else 0
    end as credit_hours
from taken
left join {{ ref('dim_department') }} as departments
    on
        taken.source_system = departments.source_system
        and taken.department_code = departments.department_code
        and taken.as_of_date
        between departments.valid_from and departments.valid_to
left join {{ ref('dim_term') }} as terms
    on
        taken.source_system = terms.source_system
        and taken.term_code = terms.term_code
left join {{ ref('dim_course') }} as courses
    on
        taken.source_system = courses.source_system
        and taken.course_code = courses.course_code
left join {{ ref('person_keys') }} as people
    on
        taken.source_system = people.source_system
        and taken.person_code = people.person_code
{{ join_audit('taken') }}
