{{
    config(
        enabled=has_subject('student'),
        materialized='accumulated',
        unique_key=['code_system', 'dimension', 'code'],
    )
}}

{{
    codes_in(
        ref('registrations'),
        {
            'term': 'term_code',
            'course': 'course_code',
            'department': 'department_code',
            'person': 'person_code',
            'fiscal_year': fiscal_year_of('term_start_date'),
        },
    )
}}
union all
{{
    codes_in(
        ref('course_sections'),
        {
            'term': 'term_code',
            'course': 'course_code',
            'department': 'department_code',
            'fiscal_year': fiscal_year_of('term_start_date'),
        },
    )
}}
union all
{{
    codes_in(
        ref('term_enrolments'),
        {
            'term': 'term_code',
            'academic_program': 'academic_program_code',
            'department': 'department_code',
            'person': 'person_code',
            'fiscal_year': fiscal_year_of('term_start_date'),
        },
    )
}}
union all
{{
    codes_in(
        ref('degrees'),
        {
            'term': 'term_code',
            'academic_program': 'academic_program_code',
            'department': 'department_code',
            'person': 'person_code',
            'fiscal_year': fiscal_year_of('awarded_on'),
        },
    )
}}
