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
                'columns': ['residency_code', 'sex', 'ethnicity'],
            },
        },
    )
}}

with enrolled as (
    select
        *,
        case
            when is_undergraduate
                then {{ var('full_time_hours').undergraduate }}
            else {{ var('full_time_hours').other }}
        end as full_time_hours,
        case
            when is_undergraduate
                then {{ var('fte_hours').undergraduate }}
            else {{ var('fte_hours').other }}
        end as fte_hours,
        greatest(term_start_date, {{ beginning_of_time() }}) as as_of_date
    from {{ ref('term_enrolments') }}
)

select
    {{ month_key_of('enrolled.term_start_date') }} as time_month_key,
    coalesce(departments.department_key, 0) as department_key,
    coalesce(terms.term_key, 0) as term_key,
    coalesce(programs.academic_program_key, 0) as academic_program_key,
    coalesce(people.person_key, 0) as person_key,
    coalesce(audits.audit_key, 0) as audit_key,
    enrolled.as_of_date,
    enrolled.source_system,
    enrolled.line_id,
    enrolled.term_code,
    enrolled.level_code,
    coalesce(enrolled.is_undergraduate, false) as is_undergraduate,
    coalesce(enrolled.is_degree_seeking, false) as is_degree_seeking,
    coalesce(enrolled.is_first_time, false) as is_first_time,
    enrolled.credit_hours >= enrolled.full_time_hours as is_full_time,
    enrolled.residency_code,
    enrolled.sex,
    enrolled.ethnicity,
    enrolled.credit_hours,
    round(enrolled.credit_hours / enrolled.fte_hours, 4) as fte
from enrolled
left join {{ ref('dim_department') }} as departments
    on
        enrolled.source_system = departments.source_system
        and enrolled.department_code = departments.department_code
        and enrolled.as_of_date
        between departments.valid_from and departments.valid_to
left join {{ ref('dim_term') }} as terms
    on
        enrolled.source_system = terms.source_system
        and enrolled.term_code = terms.term_code
left join {{ ref('dim_academic_program') }} as programs
    on
        enrolled.source_system = programs.source_system
        and enrolled.academic_program_code = programs.academic_program_code
left join {{ ref('person_keys') }} as people
    on
        enrolled.source_system = people.source_system
        and enrolled.person_code = people.person_code
{{ join_audit('enrolled') }}
