{{ config(enabled=supplies('banner', 'student')) }}

{% set codes = var('banner_student_codes') %}

select
    stvterm_code as term_code,
    {{ beginning_of_time() }} as effective_from,
    coalesce(stvterm_desc, stvterm_code) as term_name,
    stvterm_acyr_code as academic_year,
    stvterm_start_date::date as start_date,
    stvterm_end_date::date as end_date
from {{ source('banner', 'stvterm') }}
where
    not _deleted
    and stvterm_code <> all({{ text_array(codes.sentinel_terms) }})
