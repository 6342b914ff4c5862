{{
    config(
        enabled=has_subject('personnel'),
        unique_key=['line_id', 'source_system'],
        indexes=[
            {'columns': ['department_key']},
            {'columns': ['person_key']},
            {'columns': ['position_key']},
        ],
        meta={
            'readers': 'personnel',
            'masks': [{
                'unless_granted': 'payroll',
                'hide': ['annual_salary', 'hourly_rate'],
            }],
            'not_compared': ['audit_key'],
            'personal': {
                'by': 'person_key',
                'columns': ['job_title', 'employee_class', 'first_hired_on'],
            },
        },
    )
}}

select
    coalesce(departments.department_key, 0) as department_key,
    coalesce(people.person_key, 0) as person_key,
    coalesce(positions.position_key, 0) as position_key,
    coalesce(audits.audit_key, 0) as audit_key,
    terms.source_system,
    terms.line_id,
    terms.job_id,
    terms.job_suffix,
    terms.department_code,
    terms.starts_on,
    terms.ends_on,
    coalesce(terms.appointment_status, 'Unknown') as appointment_status,
    coalesce(terms.job_type, 'Unknown') as job_type,
    terms.job_title,
    terms.employee_class,
    terms.first_hired_on,
    terms.fte,
    terms.annual_salary,
    terms.hourly_rate
from {{ ref('appointments') }} as terms
left join {{ ref('dim_department') }} as departments
    on
        terms.source_system = departments.source_system
        and terms.department_code = departments.department_code
        and terms.starts_on
        between departments.valid_from and departments.valid_to
left join {{ ref('person_keys') }} as people
    on
        terms.source_system = people.source_system
        and terms.person_code = people.person_code
left join {{ ref('dim_position') }} as positions
    on
        terms.source_system = positions.source_system
        and terms.position_code = positions.position_code
{{ join_audit('terms') }}
