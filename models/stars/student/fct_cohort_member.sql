{{
    config(
        enabled=has_subject('student'),
        unique_key=['person_key', 'source_system'],
        indexes=[{'columns': ['department_key']}],
        meta={'readers': 'student'},
    )
}}

-- The outcomes are kept with the entry, so that a department's readers see
-- them for students who have since moved to another.
select distinct on (entries.person_key, entries.source_system)
    entries.time_month_key,
    entries.department_key,
    entries.term_key,
    entries.academic_program_key,
    entries.person_key,
    entries.audit_key,
    entries.source_system,
    exists(
        select 1
        from {{ ref('fct_term_enrolment') }} as later
        inner join {{ ref('dim_term') }} as later_terms
            on later.term_key = later_terms.term_key
        where
            later.person_key = entries.person_key
            and later.source_system = entries.source_system
            and later_terms.is_fall
            and date_part('year', later_terms.start_date)
            = date_part('year', terms.start_date) + 1
    ) as returned_next_fall,
    (
        select min(degrees.awarded_on)
        from {{ ref('fct_degree') }} as degrees
        where
            degrees.person_key = entries.person_key
            and degrees.source_system = entries.source_system
            and degrees.is_undergraduate
            and degrees.awarded_on >= terms.start_date
    ) as graduated_on
from {{ ref('fct_term_enrolment') }} as entries
inner join {{ ref('dim_term') }} as terms on entries.term_key = terms.term_key
where
    terms.is_fall
    and entries.is_undergraduate
    and entries.is_first_time
    and entries.is_full_time
    and entries.is_degree_seeking
order by
    entries.person_key, entries.source_system, terms.start_date, entries.line_id
