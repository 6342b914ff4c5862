{{ config(enabled=supplies('banner', 'student')) }}

-- Terms and statuses seldom change, and have no rule.
with sections as not materialized (
    select
        ssbsect_term_code as term_code,
        ssbsect_crn as crn,
        _tick
    from {{ source('banner', 'ssbsect') }}
    union all
    select
        offered.ssbsect_term_code as term_code,
        offered.ssbsect_crn as crn,
        courses._tick
    from {{ source('banner', 'scbcrse') }} as courses
    inner join {{ source('banner', 'ssbsect') }} as offered
        on
            courses.scbcrse_subj_code = offered.ssbsect_subj_code
            and courses.scbcrse_crse_numb = offered.ssbsect_crse_numb
),

students as not materialized (
    select
        sgbstdn_pidm as pidm,
        _tick
    from {{ source('banner', 'sgbstdn') }}
    union all
    select
        spbpers_pidm as pidm,
        _tick
    from {{ source('banner', 'spbpers') }}
),

taken as not materialized (
    select
        sfrstcr_term_code as term_code,
        sfrstcr_pidm as pidm,
        sfrstcr_crn as crn,
        sfrstcr_term_code || '|' || sfrstcr_pidm::text as enrolment_id,
        _tick
    from {{ source('banner', 'sfrstcr') }}
),

degrees as not materialized (
    select
        shrdgmr_pidm as pidm,
        shrdgmr_pidm::text || '|' || shrdgmr_seq_no::text as line_id,
        _tick
    from {{ source('banner', 'shrdgmr') }}
)

select
    unnest(array[enrolment_id, enrolment_id || '|' || crn]) as line_id,
    term_code,
    _tick
from taken

union all

select
    term_code || '|' || crn as line_id,
    term_code,
    _tick
from sections

union all

select
    taken.enrolment_id || '|' || taken.crn as line_id,
    taken.term_code,
    sections._tick
from sections
inner join taken
    on sections.term_code = taken.term_code and sections.crn = taken.crn

union all

select
    taken.enrolment_id as line_id,
    taken.term_code,
    students._tick
from students
inner join taken on students.pidm = taken.pidm

union all

-- A degree's line_id may equal another fact's, so it must be found the same
-- way: by its first part.
select
    line_id,
    pidm::text as term_code,
    _tick
from degrees

union all

select
    degrees.line_id,
    degrees.pidm::text as term_code,
    students._tick
from students
inner join degrees on students.pidm = degrees.pidm
