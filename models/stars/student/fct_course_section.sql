{{
    config(
        enabled=has_subject('student'),
        unique_key=['line_id', 'source_system'],
        indexes=[
            {'columns': ['department_key']},
            {'columns': ['term_key']},
            {'columns': ['term_code']},
        ],
        meta={'readers': 'student', 'not_compared': ['audit_key']},
    )
}}

with sections as (
    select
        *,
        greatest(term_start_date, {{ beginning_of_time() }}) as as_of_date
    from {{ ref('course_sections') }}
)

select
    {{ month_key_of('sections.term_start_date') }} as time_month_key,
    coalesce(departments.department_key, 0) as department_key,
    coalesce(terms.term_key, 0) as term_key,
    coalesce(courses.course_key, 0) as course_key,
    coalesce(audits.audit_key, 0) as audit_key,
    sections.as_of_date,
    sections.source_system,
    sections.line_id,
    sections.term_code,
    sections.section_code,
    sections.section_title,
    sections.is_cancelled,
    sections.seats,
    sections.seats_taken
from sections
left join {{ ref('dim_department') }} as departments
    on
        sections.source_system = departments.source_system
        and sections.department_code = departments.department_code
        and sections.as_of_date
        between departments.valid_from and departments.valid_to
left join {{ ref('dim_term') }} as terms
    on
        sections.source_system = terms.source_system
        and sections.term_code = terms.term_code
left join {{ ref('dim_course') }} as courses
    on
        sections.source_system = courses.source_system
        and sections.course_code = courses.course_code
{{ join_audit('sections') }}
