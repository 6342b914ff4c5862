{{
    config(
        enabled=has_subject('student'),
        materialized='versioned',
        unique_key=['line_id', 'source_system', 'record_key'],
    )
}}

{{
    lines_that_differ(
        ref('registrations'), ref('fct_registration'), 'requested_hours'
    )
}}
union all
{{
    lines_that_differ(
        ref('course_sections'), ref('fct_course_section'), 'seats_taken'
    )
}}
union all
{{
    lines_that_differ(
        ref('term_enrolments'), ref('fct_term_enrolment'), 'credit_hours'
    )
}}
union all
{{
    lines_that_differ(
        ref('degrees'), ref('fct_degree'), '1'
    )
}}
