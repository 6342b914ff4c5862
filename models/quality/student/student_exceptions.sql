{{
    config(
        enabled=has_subject('student'),
        materialized='versioned',
        unique_key=['line_id', 'source_system', 'contract'],
    )
}}

{{ exceptions_in('student', 'registrations') }}
union all
{{ exceptions_in('student', 'course_sections') }}
union all
{{ exceptions_in('student', 'term_enrolments') }}
union all
{{ exceptions_in('student', 'degrees') }}
